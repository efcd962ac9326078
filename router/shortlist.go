package router

import (
	"cmp"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// A coarse vector is a quarter of the size of the exact one, and good enough to shortlist by.
type coarse struct {
	row   []int8
	scale float32
}

// coarsen lays the rows side by side in memory, where a scan reads them fastest.
func coarsen(vectors [][]float32) []coarse {
	if len(vectors) == 0 {
		return nil
	}
	size := len(vectors[0])
	rows := make([]int8, size*len(vectors))
	all := make([]coarse, len(vectors))
	for i, vector := range vectors {
		all[i] = coarse{rows[i*size:][:size], f32.MaxAbs(vector) / 127}
		i8.Quantize(all[i].row, vector, all[i].scale, 0)
	}
	return all
}

// shortlist returns, in order, the slots that are among the best n for any probe by their coarse scores.
func (v *view) shortlist(probes []*scorer, n int) []int32 {
	vectors := make([][]float32, len(probes))
	for i, p := range probes {
		vectors[i] = p.vector
	}
	queries := coarsen(vectors)
	best := make([]leaders, len(probes))
	for i := range best {
		best[i] = leaders{view: v, list: make([]leader, 0, n)}
	}

	// Each block of rows is fetched from memory once, for all the probes.
	var dots [64]int32
	for start := 0; start < len(v.visible); start += len(dots) {
		end := min(start+len(dots), len(v.visible))
		scales := v.scales[start:end]
		for i, query := range queries {
			i8.DotProductBatch(dots[:], v.rows[start:end], query.row)
			words, best, scale := probes[i].words, &best[i], query.scale*v.spread.gain
			for j, slot := range v.visible[start:end] {
				if score := float32(dots[j])*scales[j]*scale + wordWeight*words[slot]; best.admits(score) {
					best.add(leader{slot, score})
				}
			}
		}
	}

	var slots []int32
	for _, b := range best {
		for _, l := range b.list {
			slots = append(slots, l.slot)
		}
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

type leader struct {
	slot  int32
	score float32
}

// leaders keeps the best scores seen, in order, as many as its list has room for.
type leaders struct {
	view *view
	list []leader
}

func (l *leaders) admits(score float32) bool {
	return len(l.list) < cap(l.list) || score >= l.list[len(l.list)-1].score
}

func (l *leaders) add(next leader) {
	at, _ := slices.BinarySearchFunc(l.list, next, l.view.compare)
	if at < cap(l.list) {
		l.list = slices.Insert(l.list[:min(len(l.list), cap(l.list)-1)], at, next)
	}
}

// compare puts the better of two first. Names break ties, since slots differ between restarts.
func (v *view) compare(a, b leader) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(v.entries[a.slot].tool.Name, v.entries[b.slot].tool.Name)
}
