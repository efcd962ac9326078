package router

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"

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
	ends     []probe // its first and last sentence, if it is a paste
	degraded bool    // the probes hold words alone
}

// read encodes a talk. For [Cosine], it reads only the meaning of the last message.
func (ix *index) read(ctx context.Context, t talk, ranking Ranking) (*reading, error) {
	texts, depths := []string{t.last}, []depth{exact}
	if ranking == Cosine {
		t.earlier, t.called = nil, ""
	} else {
		texts = append(texts, ends(t.last)...)
		depths = slices.Repeat([]depth{detailed}, len(texts))
	}
	texts, depths = append(texts, t.earlier...), append(depths, slices.Repeat([]depth{skimmed}, len(t.earlier))...)
	var encodings []*encoder.Encoding
	var err error
	if ranking != wordsAlone {
		encodings, err = ix.encodeAll(ctx, texts, depths)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		ix.warnWordsAlone(err)
	}
	rd := &reading{talk: t, degraded: err != nil || ranking == wordsAlone}
	if rd.degraded {
		encodings = slices.Repeat([]*encoder.Encoding{{Parts: make([][]float32, maxClauses)}}, len(texts))
	} else if ranking == Cosine {
		rd.whole = probe{vector: encodings[0].Whole, mass: 1}
		return rd, nil
	}

	a, phrases := analyzer{}, make([]*phraseTable, len(texts))
	for i, e := range encodings {
		phrases[i] = &phraseTable{Phrases: e.Phrases}
	}
	probeOf := func(i int, span encoder.Span, vector []float32) probe {
		return probe{vector, float32(min(len(vector), 1)), a.distinct(texts[i][span.Start:span.End]), phrases[i].in(span)}
	}
	probes := make([]probe, len(texts))
	for i, text := range texts {
		probes[i] = probeOf(i, encoder.Span{End: len(text)}, encodings[i].Whole)
	}
	firstEarlier := len(texts) - len(t.earlier)
	rd.whole, rd.ends, rd.history = probes[0], probes[1:firstEarlier], decayingMean(probes[firstEarlier:])
	for i, span := range clauses(t.last) {
		rd.clauses = append(rd.clauses, probeOf(0, span, encodings[0].Parts[i]))
	}
	return rd, nil
}

func (s *space) warnWordsAlone(cause error) {
	s.warnings.Do(func() { slog.Warn("selecting by words alone", "error", cause) })
}

func decayingMean(probes []probe) (mean probe) {
	const decay = 0.7
	weights := make([]float32, len(probes))
	for i, w := 0, float32(1); i < len(weights); i, w = i+1, w*decay {
		weights[i] = w
	}
	for i, p := range probes {
		mean.add(p, weights[i]/f32.Sum(weights))
	}
	return mean
}

// encodeAll encodes texts at once, since an endpoint takes a round trip for each.
func (ix *index) encodeAll(ctx context.Context, texts []string, depths []depth) ([]*encoder.Encoding, error) {
	encodings := make([]*encoder.Encoding, len(texts))
	encode := func(i int) (err error) {
		if encodings[i], err = ix.encode(ctx, texts[i], depths[i]); err != nil {
			return err
		}
		if err = ix.checkDimension(encodings[i].Whole); err != nil {
			ix.requests.InvalidateAll() // or the fault would outlast its cause
		}
		return err
	}
	var group errgroup.Group
	for i := 1; i < len(texts); i++ {
		group.Go(func() error { return encode(i) })
	}
	return encodings, cmp.Or(encode(0), group.Wait())
}

// distinct returns a text's terms, and then its pairs of neighbouring terms, each once. Those of a
// paste count for less, or their number alone would decide.
func (a analyzer) distinct(text string) []term {
	usual := min(len(text)/3, 256)
	terms, seen := make([]term, 0, usual), make(map[string]bool, usual)
	add := func(text string, weight float32) {
		if !seen[text] {
			seen[text] = true
			terms = append(terms, term{text, weight})
		}
	}
	for text := range a.terms(text) {
		add(text, 1)
	}
	if len(text) > pasteBytes {
		const long = 30 // terms in a long request
		for i := range terms {
			terms[i].weight = min(1, long/float32(len(terms)))
		}
		return terms
	}
	for pair := range pairs(a.terms(text)) {
		add(pair, pairWeight)
	}
	return terms
}

// words counts the distinct terms that are not pairs.
func (p *probe) words() (n int) {
	for _, t := range p.terms {
		if !strings.Contains(t.text, " ") {
			n++
		}
	}
	return n
}
