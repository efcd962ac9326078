package router

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// vectors are those of an index's tools: a [scan] in memory, or a [remote] search in the database.
// A value never changes.
type vectors interface {
	// with adds the stored vectors of these hashes, in the next slots.
	with(ctx context.Context, ix *index, hashes []string) (vectors, error)
	// at returns the vectors in some slots.
	at(ctx context.Context, ix *index, slots []int32) ([][]float32, error)
	// shortlist returns visible slots among which are, or very nearly, the best n for each probe.
	shortlist(ctx context.Context, v *view, probes []*scorer, n int) ([]int32, error)
}

// A search is one request's use of a view. If the database fails it, it goes on with vectors of
// zeros, and keeps the error for its owner to check at the end.
type search struct {
	*view
	ctx    context.Context
	points map[int32]*point
	lent   []*[]float32 // by wordScores
	err    error
}

// A point is a tool's vector.
type point struct {
	vector []float32
	coarse
}

// A coarse vector is a quarter of the size of the exact one, and good enough to compare with many.
type coarse struct {
	row   []int8
	scale float32
}

func coarsen(vector []float32) coarse {
	c := coarse{make([]int8, len(vector)), f32.MaxAbs(vector) / 127}
	i8.Quantize(c.row, vector, c.scale, 0)
	return c
}

// search starts a search, which the caller must close.
func (v *view) search(ctx context.Context) *search {
	return &search{view: v, ctx: ctx, points: make(map[int32]*point, 128)}
}

func (s *search) close() {
	for _, words := range s.lent {
		wordScores.Put(words)
	}
}

// load fetches several points at once.
func (s *search) load(slots ...int32) {
	slots = slices.DeleteFunc(slices.Clone(slots), func(slot int32) bool { return s.points[slot] != nil })
	var vectors [][]float32
	if s.err == nil {
		vectors, s.err = s.vectors.at(s.ctx, s.index, slots)
	}
	if s.err != nil {
		vectors = slices.Repeat([][]float32{make([]float32, s.spread.size)}, len(slots))
	}
	for i, slot := range slots {
		s.points[slot] = &point{vectors[i], coarsen(vectors[i])}
	}
}

func (s *search) point(slot int32) *point {
	if p := s.points[slot]; p != nil {
		return p
	}
	s.load(slot)
	return s.points[slot]
}

// shortlist returns the slots that are worth scoring exactly to find the best n for each probe.
func (s *search) shortlist(probes []*scorer, n int) (slots []int32) {
	switch {
	case probes[0].vector == nil:
		return distinct(s.bestByWords(probes, n))
	case s.err != nil || len(s.visible) == 0:
		return nil
	}
	slots, s.err = s.vectors.shortlist(s.ctx, s.view, probes, n)
	slots = distinct(slots)
	s.load(slots...)
	return slots
}

func (v *view) bestByWords(probes []*scorer, n int) (slots []int32) {
	for _, p := range probes {
		best := v.leaders(n)
		best.consider(0, p.words)
		slots = best.appendSlots(slots)
	}
	return slots
}

func distinct(slots []int32) []int32 {
	slices.Sort(slots)
	return slices.Compact(slots)
}

type leader struct {
	slot  int32
	score float32
}

// leaders keeps the best visible tools seen, in order, as many as its list has room for.
type leaders struct {
	view  *view
	list  []leader
	floor float32 // what a tool must at least score to join them
}

func (v *view) leaders(n int) *leaders {
	return &leaders{v, make([]leader, 0, n), -math.MaxFloat32}
}

// consider takes in the scores of the slots from first on.
func (l *leaders) consider(first int32, scores []float32) {
	for run := range slices.Chunk(scores, 64) {
		if f32.Max(run) >= l.floor {
			for i, score := range run {
				if slot := first + int32(i); score >= l.floor && l.view.shows(slot) {
					l.add(leader{slot, score})
				}
			}
		}
		first += int32(len(run))
	}
}

func (l *leaders) add(next leader) {
	at := len(l.list)
	for at > 0 && (next.score > l.list[at-1].score || next.score == l.list[at-1].score && l.view.compare(next, l.list[at-1]) < 0) {
		at--
	}
	if n := cap(l.list); at < n {
		if l.list = slices.Insert(l.list[:min(len(l.list), n-1)], at, next); len(l.list) == n {
			l.floor = l.list[n-1].score
		}
	}
}

func (l *leaders) appendSlots(slots []int32) []int32 {
	for _, best := range l.list {
		slots = append(slots, best.slot)
	}
	return slots
}

// compare puts the better of two first. Names break ties, since slots differ between restarts.
func (v *view) compare(a, b leader) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(v.entries[a.slot].tool.Name, v.entries[b.slot].tool.Name)
}
