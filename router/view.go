package router

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"toolcrib/catalog"
)

// A view is the part of an index that a request may see. Word statistics come from the view alone,
// so a hidden tool cannot be sensed through the scores of the others.
type view struct {
	*index
	scope  catalog.Scope
	filter catalog.Filter

	visible []int32   // slots, in order
	lengths []float32 // by slot: the entry's length, or zero if it is hidden
	length  float64   // of them all
	tokens  int

	namespaces sync.Map // what namespacesFrom has found, by word
}

func (v *view) shows(slot int32) bool { return v.lengths[slot] != 0 }

// fill looks at the slots that the view does not cover yet.
func (v *view) fill() *view {
	v.lengths = slices.Grow(v.lengths, len(v.entries)-len(v.lengths))
	for _, e := range v.entries[len(v.lengths):] {
		var length float32
		if e != nil && v.scope.Sees(e.tool) && v.snapshot.Excludes(&v.filter, e.tool) == "" {
			length = max(e.length, 0.5)
			v.visible, v.length, v.tokens = append(v.visible, int32(len(v.lengths))), v.length+float64(length), v.tokens+e.tokens
		}
		v.lengths = append(v.lengths, length)
	}
	return v
}

// in returns the view in a later index with the same slots, or nil if its rules have changed.
func (v *view) in(ix *index) *view {
	scope, same := v.scope.In(ix.snapshot)
	if !same {
		return nil
	}
	next := &view{index: ix, scope: scope, filter: v.filter, lengths: slices.Clone(v.lengths), length: v.length, tokens: v.tokens}
	next.visible = slices.DeleteFunc(slices.Clone(v.visible), func(slot int32) bool {
		if ix.entries[slot] != nil {
			return false
		}
		next.lengths[slot], next.length, next.tokens = 0, next.length-float64(v.lengths[slot]), next.tokens-v.entries[slot].tokens
		return true
	})
	return next.fill()
}

// A viewCache spares the requests that share a scope and a filter a pass over every tool.
type viewCache struct {
	mu    sync.Mutex
	views map[[sha256.Size]byte]*view
}

// inherit takes over the views of the index before, so that no selection pays for a write.
func (ix *index) inherit(before *viewCache) {
	before.mu.Lock()
	views := maps.Clone(before.views)
	before.mu.Unlock()
	for id, v := range views {
		if views[id] = v.in(ix); views[id] == nil {
			delete(views, id)
		}
	}
	ix.views.views = views
}

func (ix *index) view(scope catalog.Scope, filter *catalog.Filter) *view {
	const maxViews = 32
	id := sha256.Sum256(fmt.Appendf(nil, "%q %q", scope.ID(), *filter))
	c := ix.views
	c.mu.Lock()
	v := c.views[id]
	c.mu.Unlock()
	if v != nil {
		return v
	}

	v = (&view{index: ix, scope: scope, filter: *filter}).fill()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.views == nil || len(c.views) >= maxViews {
		c.views = map[[sha256.Size]byte]*view{}
	}
	c.views[id] = v
	return v
}

// slotOf finds a visible tool by name.
func (v *view) slotOf(name string) (int32, bool) {
	slot, ok := v.slots[name]
	return slot, ok && v.shows(slot)
}
