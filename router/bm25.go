package router

import "math"

const (
	bm25K1 = 1.2
	bm25B  = 0.75
)

// A posting says how often a term occurs in the tool at a slot.
type posting struct {
	slot  int32
	count float32
}

// addBM25 adds each visible tool's BM25 score for distinct terms to scores, which is indexed by slot.
func (v *view) addBM25(scores []float32, terms []string) {
	for _, term := range terms {
		postings := v.postings[term]
		weight := v.idf(postings) * (bm25K1 + 1)
		for _, p := range postings {
			if damping := v.damping[p.slot]; damping != 0 {
				scores[p.slot] += weight * p.count / (p.count + damping)
			}
		}
	}
}

func (v *view) idf(postings []posting) float32 {
	holders := len(postings)
	if len(v.slots) < len(v.entries) {
		for _, p := range postings {
			if !v.shows(p.slot) {
				holders--
			}
		}
	}
	return float32(math.Log(1 + (float64(len(v.slots)-holders)+0.5)/(float64(holders)+0.5)))
}
