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
	nearby       = 20  // the lessons nearest on the whole, which are the only ones searched
	neighbours   = 10  // the nearest past requests, which vote for their tools
	voteWeight   = 0.3 // of an identical request
	ownWeight    = 3   // a tool's own vector counts as this many requests
	mostRequests = 12  // and all its requests together as no more than this many
	// A vector that has moved toward requests is nearer to all of them, even to those for other
	// tools. Taking this off keeps tools without feedback level.
	drift = 0.15
)

// learning is what feedback says about one request.
type learning struct {
	memory  *memory
	toolset string    // the asking key's
	request []float32 // a unit vector
	gain    float32
	votes   map[string]float32 // by tool
	moved   []float32          // scratch
}

// bonus is a tool's votes, and what it gains when its vector is moved toward the requests that it served.
func (r *ranking) bonus(slot int32) float32 {
	l, e := r.learning, r.entries[slot]
	served, count := l.served(e), 0
	for _, s := range served {
		count += len(s.rows)
	}
	if count == 0 {
		return 0
	}
	own, weight := r.point(slot).vector, float32(min(count, mostRequests))
	f32.Scale(l.moved, own, ownWeight)
	for _, s := range served {
		f32.AddScaled(l.moved, weight/float32(count), s.sum)
	}
	f32.Normalize(l.moved, l.moved)
	gained := l.gain * (f32.DotProduct(l.request, l.moved) - f32.DotProduct(l.request, own))
	return l.votes[e.tool.Name] + gained - drift*weight/(ownWeight+weight)
}

// heeds reports whether feedback that was given in a toolset counts for this request. One team's
// does not for another's, which could otherwise steer it, or test guesses at its requests.
func (l *learning) heeds(toolset string) bool {
	return toolset == l.toolset || toolset == catalog.AllTools || l.toolset == catalog.AllTools
}

func (l *learning) served(e *entry) []*lesson {
	if l == nil {
		return nil
	}
	l.memory.RLock()
	defer l.memory.RUnlock()
	return slices.DeleteFunc(slices.Clone(l.memory.lessons[e.tool.Name]), func(s *lesson) bool { return !l.heeds(s.toolset) })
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
	r.learning = &learning{memory: r.memory, toolset: toolset, request: r.request(), gain: r.spread.gain, votes: map[string]float32{}, moved: make([]float32, r.spread.size)}
	query := coarsen(r.learning.request)
	near := r.nearestLessons(query)
	for _, v := range nearestRequests(query, near) {
		r.learning.votes[v.tool] += voteWeight * float32(math.Exp(float64(3*r.spread.gain*(v.cosine-1))))
	}
	for i, c := range r.list {
		r.list[i].feedback = r.bonus(c.slot)
		r.list[i].score += r.list[i].feedback
	}
	var taught []int32
	for _, v := range near {
		taught = append(taught, r.slots[v.tool])
	}
	r.includeAll(taught)
	r.sort()

	for place, c := range unlearned {
		if len(r.learning.served(r.entries[c.slot])) == 0 && 2*place+1 < len(r.list) {
			if at := r.list[2*place+1]; r.include(c.slot).score < at.score {
				r.raise(c.slot, (at.score+r.list[2*place].score)/2, "it has no feedback yet")
				r.sort()
			}
		}
	}
}

// A likeness is how near a lesson, or one of its requests, is to the request at hand.
type likeness struct {
	*lesson
	cosine float32
}

// keep inserts l among the nearest, of which it keeps n.
func keep(nearest []likeness, n int, l likeness) []likeness {
	at, _ := slices.BinarySearchFunc(nearest, l, func(a, b likeness) int {
		return cmp.Or(cmp.Compare(b.cosine, a.cosine), cmp.Compare(a.tool, b.tool), cmp.Compare(a.toolset, b.toolset))
	})
	return slices.Insert(nearest, at, l)[:min(len(nearest)+1, n)]
}

func (r *ranking) nearestLessons(query coarse) (nearest []likeness) {
	r.memory.RLock()
	defer r.memory.RUnlock()
	for _, lessons := range r.memory.lessons {
		for _, l := range lessons {
			cosine := float32(i8.DotProduct(l.direction.row, query.row)) * l.direction.scale * query.scale
			if len(nearest) == nearby && cosine < nearest[nearby-1].cosine {
				continue
			}
			if _, visible := r.slotOf(l.tool); visible && r.learning.heeds(l.toolset) {
				nearest = keep(nearest, nearby, likeness{l, cosine})
			}
		}
	}
	return nearest
}

func nearestRequests(query coarse, lessons []likeness) (nearest []likeness) {
	var dots [maxPiecesPerTool]int32
	for _, l := range lessons {
		i8.DotProductBatch(dots[:], l.rows, query.row)
		for i, scale := range l.scales {
			if cosine := float32(dots[i]) * scale * query.scale; len(nearest) < neighbours || cosine > nearest[neighbours-1].cosine {
				nearest = keep(nearest, neighbours, likeness{l.lesson, cosine})
			}
		}
	}
	return nearest
}
