package router

import "math"

const (
	bm25K1 = 1.2
	bm25B  = 0.75
	// pairWeight is what two words count for being neighbours in both texts, beside their own weights.
	pairWeight = 0.5
)

// A posting says how often a term occurs in the tool at a slot. For a pair of terms, a name
// or the like, only its presence matters, and the count is zero.
type posting struct {
	slot  int32
	count float32
}

// addBM25 adds each visible tool's BM25 score for the terms to scores, which is indexed by slot.
func (v *view) addBM25(scores []float32, terms []term) {
	for _, term := range terms {
		postings := v.postings[term.text]
		if postings == nil {
			continue
		}
		weight := term.weight * v.idf(postings)
		for _, p := range postings {
			switch damping := v.damping[p.slot]; {
			case damping == 0:
			case p.count == 0:
				scores[p.slot] += weight
			default:
				scores[p.slot] += weight * (bm25K1 + 1) * p.count / (p.count + damping)
			}
		}
	}
}

func (v *view) idf(postings []posting) float32 {
	holders := len(postings)
	if len(v.visible) < len(v.entries) {
		for _, p := range postings {
			if !v.shows(p.slot) {
				holders--
			}
		}
	}
	return float32(math.Log(1 + (float64(len(v.visible)-holders)+0.5)/(float64(holders)+0.5)))
}
