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
	// spare is how many more tools than asked for are scored exactly, for each probe.
	spare = 30
)

// A candidate is a tool with its exact score, and the parts of that score.
type candidate struct {
	leader
	cosine, words, clauses float32
}

// A ranking scores the tools of a view for one request. Its first probe is the whole request, and
// the others are its clauses.
type ranking struct {
	*view
	probes []probe
	words  [][]float32 // by probe and slot: BM25 scores
	tops   []float32   // by probe: the best score of any tool
	list   []candidate // best first
}

// rank returns a ranking that lists at least the best k tools.
func (v *view) rank(probes []probe, k int) *ranking {
	r := &ranking{view: v, probes: probes, words: make([][]float32, len(probes)), tops: make([]float32, len(probes))}
	for i, p := range probes {
		r.words[i] = make([]float32, len(v.entries))
		v.addBM25(r.words[i], p.terms)
	}
	slots := v.shortlist(probes, r.words, k+spare)
	for i := range probes {
		for _, slot := range slots {
			r.tops[i] = max(r.tops[i], r.match(i, slot).score)
		}
	}
	for _, slot := range slots {
		r.list = append(r.list, r.score(slot))
	}
	r.sort()
	return r
}

func (r *ranking) sort() {
	slices.SortFunc(r.list, func(a, b candidate) int { return r.compare(a.leader, b.leader) })
}

// match scores a tool for one probe.
func (r *ranking) match(probe int, slot int32) candidate {
	cosine, words := f32.DotProduct(r.probes[probe].vector, r.entries[slot].vector), wordWeight*r.words[probe][slot]
	return candidate{leader: leader{slot, cosine + words}, cosine: cosine, words: words}
}

// score scores a tool for the request. A tool that serves one clause well matters even if the
// others have nothing to do with it, and taking off half of a clause's top score gives a weakly
// matched clause its turn as well.
func (r *ranking) score(slot int32) candidate {
	c := r.match(0, slot)
	if len(r.probes) > 1 {
		best := float32(math.Inf(-1))
		for i := 1; i < len(r.probes); i++ {
			best = max(best, r.match(i, slot).score-r.tops[i]/2)
		}
		c.clauses = (best - c.score) / 2
		c.score += c.clauses
	}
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

// liftReplacements puts the replacement of each deprecated tool among the best k just ahead of it.
func (r *ranking) liftReplacements(k int) {
	for _, c := range slices.Clone(r.list[:min(k, len(r.list))]) {
		if slot, ok := r.index.slots[r.entries[c.slot].tool.Replacement]; ok && r.shows(slot) {
			replacement := r.include(slot)
			replacement.score = max(replacement.score, c.score+1e-4)
		}
	}
	r.sort()
}
