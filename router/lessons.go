package router

import (
	"cmp"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"

	"toolcrib/catalog"
)

const (
	neighbours  = 10  // the nearest past requests, which vote for their tools
	voteWeight  = 0.3 // of an identical request
	ownWeight   = 3   // a tool's own vector counts as this many requests
	mostLessons = 12  // and all its requests together as no more than this many
	// A vector that has moved toward requests is nearer to all of them, even to those for other
	// tools. Taking this off keeps tools without feedback level.
	drift = 0.15
)

// lessons are what feedback says about one request.
type lessons struct {
	memory  *memory
	toolset string    // the asking key's
	request []float32 // a unit vector
	whole   *scorer
	votes   map[string]float32 // by tool
	moved   []float32          // scratch
}

// bonus is a tool's votes, and what it gains when its vector is moved toward the requests that it served.
func (l *lessons) bonus(e *entry) float32 {
	served, count := l.served(e), 0
	for _, s := range served {
		count += s.count
	}
	if count == 0 {
		return 0
	}
	weight := float32(min(count, mostLessons))
	f32.Scale(l.moved, e.vector, ownWeight)
	for _, s := range served {
		f32.AddScaled(l.moved, weight/float32(count), s.vector)
	}
	f32.Normalize(l.moved, l.moved)
	before := l.whole.closeness(f32.DotProduct(l.request, e.vector), e.coarse)
	after := l.whole.closeness(f32.DotProduct(l.request, l.moved), coarsen([][]float32{l.moved})[0])
	return l.votes[e.tool.Name] + l.whole.spread.gain*(after-before) - drift*weight/(ownWeight+weight)
}

// heeds reports whether feedback that was given in a toolset counts for this request. One team's
// does not for another's, which could otherwise steer it, or test guesses at its requests.
func (l *lessons) heeds(toolset string) bool {
	return toolset == l.toolset || toolset == catalog.AllTools || l.toolset == catalog.AllTools
}

func (l *lessons) served(e *entry) []sum {
	if l == nil {
		return nil
	}
	l.memory.RLock()
	defer l.memory.RUnlock()
	return slices.DeleteFunc(slices.Clone(l.memory.sums[e.tool.Name]), func(s sum) bool { return !l.heeds(s.toolset) })
}

// request returns the ranking's gist as a unit vector.
func (r *ranking) request() []float32 {
	vector := make([]float32, len(r.gist.vector))
	f32.Normalize(vector, r.gist.vector)
	return vector
}

// learn rescores the list by feedback. Tools without any cannot earn a bonus, so each is kept
// within twice its place in the list: the best tool stays in the first two, the fifth in the first ten.
func (r *ranking) learn(k int, toolset string) {
	if r.gist.vector == nil || r.Feedback() == 0 {
		return
	}
	unlearned := r.best(k)
	r.lessons = &lessons{memory: r.memory, toolset: toolset, request: r.request(), whole: r.whole, votes: map[string]float32{}, moved: make([]float32, r.size)}
	voters := r.nearestPieces(r.lessons)
	for _, v := range voters {
		r.lessons.votes[v.tool] += voteWeight * float32(math.Exp(float64(3*r.spread.gain*(v.cosine-1))))
	}
	for i, c := range r.list {
		r.list[i].feedback = r.lessons.bonus(r.entries[c.slot])
		r.list[i].score += r.list[i].feedback
	}
	for _, v := range voters {
		r.include(r.index.slots[v.tool])
	}
	r.sort()

	for place, c := range unlearned {
		if len(r.lessons.served(r.entries[c.slot])) == 0 && 2*place+1 < len(r.list) {
			if at := r.list[2*place+1]; r.include(c.slot).score < at.score {
				r.raise(c.slot, (at.score+r.list[2*place].score)/2, "it has no feedback yet")
				r.sort()
			}
		}
	}
}

type voter struct {
	*piece
	cosine float32
}

// nearestPieces returns the past requests for visible tools that are most like this one.
func (v *view) nearestPieces(l *lessons) []voter {
	m, query := v.memory, coarsen([][]float32{l.request})[0]
	m.RLock()
	defer m.RUnlock()
	nearest, floor := make([]voter, 0, neighbours+1), float32(-2)
	var dots [256]int32
	for start := 0; start < len(m.all); start += len(dots) {
		end := min(start+len(dots), len(m.all))
		i8.DotProductBatch(dots[:], m.rows[start:end], query.row)
		for i, scale := range m.scales[start:end] {
			cosine := float32(dots[i]) * scale * query.scale
			if cosine <= floor {
				continue
			}
			if _, visible := v.slotOf(m.all[start+i].tool); visible && l.heeds(m.all[start+i].toolset) {
				at, _ := slices.BinarySearchFunc(nearest, cosine, func(v voter, c float32) int { return cmp.Compare(c, v.cosine) })
				if nearest = slices.Insert(nearest, at, voter{m.all[start+i], cosine}); len(nearest) > neighbours {
					nearest, floor = nearest[:neighbours], nearest[neighbours-1].cosine
				}
			}
		}
	}
	return nearest
}
