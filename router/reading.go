package router

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/tphakala/simd/f32"
	"golang.org/x/sync/errgroup"

	"toolcrib/router/encoder"
)

// A probe is text in the form that is compared with tools. Scores are linear in both of its parts,
// so a weighted sum of probes scores as the weighted sum of their scores.
type probe struct {
	vector  []float32 // nil when the encoder is down
	mass    float32   // how many unit vectors it is the sum of
	terms   []term
	phrases phrases // of one message or clause; they are not summed
}

// phrases are the coarse vectors of the few words around each token.
type phrases struct {
	rows   [][]int8
	scales []float32
}

func (e *encoding) phrasesIn(span encoder.Span) (p phrases) {
	for i, offset := range e.offsets {
		if offset >= span.Start && offset < span.End {
			p.rows, p.scales = append(p.rows, e.phrases[i].row), append(p.scales, e.phrases[i].scale)
		}
	}
	return p
}

type term struct {
	text   string
	weight float32
}

func (p *probe) add(other probe, weight float32) {
	if p.vector == nil && other.vector != nil {
		p.vector = make([]float32, len(other.vector))
	}
	f32.AddScaled(p.vector, weight, other.vector)
	p.mass += weight * other.mass
	for _, t := range other.terms {
		p.terms = append(p.terms, term{t.text, weight * t.weight})
	}
}

// A reading is a talk as probes.
type reading struct {
	talk
	whole    probe   // the last message
	clauses  []probe // its parts, if it has several
	history  probe   // the mean of the earlier messages, the later ones counting more
	words    int     // how many distinct ones the last message has
	degraded bool    // the encoder failed, so the probes hold words alone
}

// read encodes a talk. For [Cosine], it reads only the meaning of the last message.
func (ix *index) read(ctx context.Context, t talk, ranking Ranking) (*reading, error) {
	var parts []encoder.Span
	if ranking == Cosine {
		t.earlier, t.called = nil, ""
	} else {
		parts = clauses(t.last)
	}
	last, earlier, err := ix.encodeTalk(ctx, t, ranking != Cosine)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	rd := &reading{talk: t, degraded: err != nil}
	if rd.degraded {
		ix.warnings.Do(func() { slog.Warn("selecting by words alone", "error", err) })
		last, earlier = &encoding{parts: make([][]float32, len(parts))}, make([][]float32, len(t.earlier))
	}

	a := analyzer{}
	probeOf := func(text string, vector []float32) probe {
		p := probe{vector: vector}
		if !rd.degraded {
			p.mass = 1
		}
		if rd.degraded || ranking != Cosine {
			p.terms = a.distinct(text)
		}
		return p
	}
	rd.whole = probeOf(t.last, last.whole)
	for _, t := range rd.whole.terms {
		if t.weight == 1 {
			rd.words++
		}
	}
	rd.whole.phrases = last.phrasesIn(encoder.Span{End: len(t.last)})
	for i, span := range parts {
		rd.clauses = append(rd.clauses, probeOf(t.last[span.Start:span.End], last.parts[i]))
		rd.clauses[i].phrases = last.phrasesIn(span)
	}
	const decay = 0.7
	weights := make([]float32, len(t.earlier))
	for i, w := 0, float32(1); i < len(weights); i, w = i+1, w*decay {
		weights[i] = w
	}
	for i, text := range t.earlier {
		rd.history.add(probeOf(text, earlier[i]), weights[i]/f32.Sum(weights))
	}
	return rd, nil
}

// encodeTalk encodes the messages at once, since an endpoint takes a round trip for each.
func (ix *index) encodeTalk(ctx context.Context, t talk, detailed bool) (last *encoding, earlier [][]float32, err error) {
	earlier = make([][]float32, len(t.earlier))
	var group errgroup.Group
	for i, text := range t.earlier {
		group.Go(func() error {
			e, err := ix.encode(ctx, text, false)
			if err == nil {
				earlier[i] = e.whole
			}
			return err
		})
	}
	last, err = ix.encode(ctx, t.last, detailed)
	if err := cmp.Or(err, group.Wait()); err != nil {
		return nil, nil, err
	}
	return last, earlier, ix.checkDimension(last.whole)
}

// distinct returns a text's terms, and then its pairs of neighbouring terms, each once.
func (a analyzer) distinct(text string) []term {
	var terms []term
	seen := map[string]bool{}
	add := func(text string, weight float32) {
		if !seen[text] {
			seen[text] = true
			terms = append(terms, term{text, weight})
		}
	}
	for text := range a.terms(text) {
		add(text, 1)
	}
	for pair := range a.pairs(text) {
		add(pair, pairWeight)
	}
	return terms
}
