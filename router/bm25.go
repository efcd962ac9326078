package router

import (
	"math"
	"slices"
	"sync"
)

const (
	bm25K1 = 1.2
	bm25B  = 0.75
	// pairWeight is what two words count for being neighbours in both texts, beside their own weights.
	pairWeight = 0.5
)

// wordScores holds spare buffers of a score for each slot, which would otherwise be most of a
// selection's garbage.
var wordScores = sync.Pool{New: func() any { return new([]float32) }}

// bm25 returns each visible tool's score for the terms, by slot. It lasts until the search is closed.
func (s *search) bm25(terms []term) []float32 {
	buffer := wordScores.Get().(*[]float32)
	scores := slices.Grow((*buffer)[:0], len(s.entries))[:len(s.entries)]
	clear(scores)
	*buffer, s.lent = scores, append(s.lent, buffer)
	slope := bm25K1 * bm25B / float32(max(s.length/float64(len(s.visible)), 1))
	for _, term := range terms {
		postings := s.postings.of(term.text)
		if len(postings) == 0 {
			continue
		}
		weight := term.weight * s.idf(postings)
		for _, p := range postings {
			switch length := s.lengths[p.slot]; {
			case length == 0:
			case p.count == 0:
				scores[p.slot] += weight
			default:
				scores[p.slot] += weight * (bm25K1 + 1) * p.count / (p.count + bm25K1*(1-bm25B) + slope*length)
			}
		}
	}
	return scores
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
