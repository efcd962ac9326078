package router

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

const (
	// wordWeight is what a point of BM25 adds to a cosine. The raw score calibrates itself, since
	// a weak match adds little; rescaling it or fusing by rank loses that.
	wordWeight = 0.02
	// topicBonus goes to the tools beside the one that a conversation called last.
	topicBonus = 0.1
	// endBonus favours the first and last sentence of a paste over its body.
	endBonus = 0.1
	// spare is how many more tools than asked for are scored exactly, for each probe.
	spare = 15
)

// A candidate is a tool with its exact score, and the parts of that score.
type candidate struct {
	leader
	cosine                                           float32
	meaning, words, clauses, history, feedback, lift float32
	liftedFor                                        string
	named                                            naming
}

// A scorer scores the tools of a view against one probe.
type scorer struct {
	*search
	probe
	words []float32 // by slot: BM25 scores
	top   float32   // the best score of any tool
}

func (s *search) scorer(p probe) *scorer { return &scorer{search: s, probe: p, words: s.bm25(p.terms)} }

func (s *scorer) match(slot int32) candidate {
	c := candidate{words: wordWeight * s.words[slot]}
	if s.vector != nil {
		tool := s.point(slot)
		c.cosine = f32.DotProduct(s.vector, tool.vector)
		c.meaning = s.spread.gain*s.phrases.closeness(c.cosine, &tool.coarse) + s.spread.offset*s.mass
	}
	c.leader = leader{slot, c.meaning + c.words}
	return c
}

func (s *scorer) score(slot int32) float32 { return s.match(slot).score }

// A ranking orders the tools of a view for one reading.
type ranking struct {
	*search
	whole    *scorer
	clauses  []*scorer
	ends     []*scorer
	scorers  []*scorer   // all by which tools were shortlisted
	history  *scorer     // already weighted; nil if there is none
	gist     probe       // the last message with as much of the history as it needs
	topic    string      // the namespace of the tool that was called last
	learning *learning   // nil until feedback is applied
	list     []candidate // best first
}

// rank returns a ranking that lists at least the best k tools.
func (s *search) rank(rd *reading, k int) *ranking {
	r := &ranking{search: s, whole: s.scorer(rd.whole), gist: rd.whole}
	for _, p := range rd.clauses {
		r.clauses = append(r.clauses, s.scorer(p))
	}
	for _, p := range rd.ends {
		r.ends = append(r.ends, s.scorer(p))
	}
	if len(rd.ends) > 0 {
		r.gist = probe{}
		r.gist.add(rd.ends[0], 0.5)
		r.gist.add(rd.ends[1], 0.5)
	}
	r.scorers = slices.Concat([]*scorer{r.whole}, r.clauses, r.ends)
	if len(rd.whole.terms) > 0 {
		for _, slot := range s.inNamedNamespaces(rd.last) {
			for _, p := range r.scorers {
				p.words[slot] += namespaceBonus / wordWeight
			}
		}
	}
	slots := s.shortlist(r.scorers, k+spare)
	for _, p := range r.scorers {
		for _, slot := range slots {
			p.top = max(p.top, p.score(slot))
		}
	}
	if len(rd.earlier) > 0 {
		var history, gist probe
		history.add(rd.history, historyWeight(r.whole.top, rd.whole.words()))
		gist.add(r.gist, 1)
		gist.add(history, 1)
		r.history, r.gist = s.scorer(history), gist
		r.scorers = append(r.scorers, s.scorer(gist))
		slots = append(slots, s.shortlist(r.scorers[len(r.scorers)-1:], k+spare)...)
	}
	if slots := s.called(rd.called); len(slots) == 1 {
		r.topic = s.entries[slots[0]].tool.Namespace
	}
	r.list = make([]candidate, 0, len(slots)+spare)
	for _, slot := range distinct(slots) {
		r.list = append(r.list, r.score(slot))
	}
	r.sort()
	return r
}

// historyWeight lets history count only as far as the last message needs it: much when that is
// short and matches nothing well, like "yes, do it", and little when it stands on its own.
func historyWeight(top float32, terms int) float32 {
	const plain, short = 0.7, 6.0
	brevity := min(1, short/float32(max(terms, 1)))
	return 1.5 * min(max(2*(plain-top)/plain, 0.05), 1) * brevity * brevity
}

func (r *ranking) sort() {
	slices.SortFunc(r.list, func(a, b candidate) int { return r.compare(a.leader, b.leader) })
}

// byParts returns a tool's score for a message, given its score for the whole of it.
func (r *ranking) byParts(slot int32, whole float32) float32 {
	best := float32(math.Inf(-1))
	switch {
	case len(r.ends) > 0: // a paste, of which any one part may be the request
		for _, s := range r.clauses {
			best = max(best, s.score(slot))
		}
		return max(best, whole, r.ends[0].score(slot)+endBonus, r.ends[1].score(slot)+endBonus)
	case len(r.clauses) > 0:
		// A tool that serves one clause well matters even if the others have nothing to do with it.
		// Taking off half of a clause's top score gives a weakly matched clause its turn as well.
		for _, s := range r.clauses {
			best = max(best, s.score(slot)-s.top/2)
		}
		return (whole + best) / 2
	}
	return whole
}

// score scores a tool for the reading.
func (r *ranking) score(slot int32) candidate {
	c := r.whole.match(slot)
	c.clauses = r.byParts(slot, c.score) - c.score
	if r.history != nil {
		c.history = r.history.match(slot).score
	}
	if r.entries[slot].tool.Namespace == r.topic {
		c.history += topicBonus
	}
	c.feedback = r.bonus(slot)
	c.score += c.clauses + c.history + c.feedback
	return c
}

// include lists a tool, if it is not yet listed, and returns it. The caller must sort again.
func (r *ranking) include(slot int32) *candidate {
	i := slices.IndexFunc(r.list, func(c candidate) bool { return c.slot == slot })
	if i < 0 {
		i, r.list = len(r.list), append(r.list, r.score(slot))
	}
	return &r.list[i]
}

// includeAll is include with one trip to the database, if that has the vectors.
func (r *ranking) includeAll(slots []int32) {
	if r.whole.vector != nil && len(slots) > 0 {
		r.load(slots...)
	}
	for _, slot := range slots {
		r.include(slot)
	}
}

// best returns a copy of the first n.
func (r *ranking) best(n int) []candidate { return slices.Clone(r.list[:min(n, len(r.list))]) }

// justAbove is what a lift adds to put one tool ahead of another.
const justAbove = 1e-4

// raise lifts a tool to a score, unless it has more. The caller must sort again.
func (r *ranking) raise(slot int32, score float32, reason string) {
	if c := r.include(slot); score > c.score {
		c.lift, c.score, c.liftedFor = c.lift+score-c.score, score, reason
	}
}

// liftReplacements puts the replacement of each deprecated tool among the best k just ahead of it.
func (r *ranking) liftReplacements(k int) {
	for _, c := range r.best(k) {
		t := r.entries[c.slot].tool
		if slot, ok := r.slotOf(t.Replacement); ok {
			r.raise(slot, c.score+justAbove, "it replaces "+t.Name)
		}
	}
	r.sort()
}
