package router

import (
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
	cosine, words float32
}

// rank returns at least the best k tools, and those in also, best first. The first probe is the
// whole request, and the others are its clauses.
func (v *view) rank(probes []probe, k int, also []int32) []candidate {
	words := make([][]float32, len(probes))
	for i, p := range probes {
		words[i] = make([]float32, len(v.entries))
		v.addBM25(words[i], p.terms)
	}
	slots := v.shortlist(probes, words, k+spare)
	for _, slot := range also {
		if !slices.Contains(slots, slot) {
			slots = append(slots, slot)
		}
	}

	score := func(i int) []candidate {
		scored := make([]candidate, len(slots))
		for j, slot := range slots {
			cosine, words := f32.DotProduct(probes[i].vector, v.entries[slot].vector), wordWeight*words[i][slot]
			scored[j] = candidate{leader{slot, cosine + words}, cosine, words}
		}
		return scored
	}
	ranked := score(0)

	// A tool that serves one clause well matters even if the others have nothing to do with it.
	// Taking off half of a clause's top score gives a weakly matched clause its turn as well.
	if len(probes) > 1 && len(slots) > 0 {
		best := slices.Repeat([]float32{-2}, len(slots))
		for i := 1; i < len(probes); i++ {
			clause := score(i)
			top := slices.MaxFunc(clause, func(a, b candidate) int { return v.compare(b.leader, a.leader) }).score
			for j, c := range clause {
				best[j] = max(best[j], c.score-top/2)
			}
		}
		for j := range ranked {
			ranked[j].score = (ranked[j].score + best[j]) / 2
		}
	}
	slices.SortFunc(ranked, func(a, b candidate) int { return v.compare(a.leader, b.leader) })
	return ranked
}
