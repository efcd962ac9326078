package router

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"toolcrib/catalog"
)

// A view is the part of an index that a request may see. Word statistics come from the view alone,
// so a hidden tool cannot be sensed through the scores of the others.
type view struct {
	*index
	visible []int32   // slots
	damping []float32 // by slot: BM25's length term, or zero if the slot is hidden
	tokens  int

	namespaces sync.Map // what namespacesFrom has found, by word
}

func (ix *index) newView(visible func(*catalog.Tool) bool) *view {
	v := &view{index: ix, damping: make([]float32, len(ix.entries))}
	var length float64
	for slot, e := range ix.entries {
		if e != nil && visible(e.tool) {
			v.visible = append(v.visible, int32(slot))
			v.tokens += e.tokens
			v.damping[slot] = e.length
			length += float64(e.length)
		}
	}
	mean := float32(max(length/float64(len(v.visible)), 1))
	for _, slot := range v.visible {
		v.damping[slot] = bm25K1 * (1 - bm25B + bm25B*v.damping[slot]/mean)
	}
	return v
}

func (v *view) shows(slot int32) bool { return v.damping[slot] != 0 }

// A viewCache spares the requests that share a scope and a filter a pass over every tool.
type viewCache struct {
	mu    sync.Mutex
	views map[[sha256.Size]byte]*view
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

	v = ix.newView(func(t *catalog.Tool) bool { return scope.Sees(t) && ix.snapshot.Excludes(filter, t) == "" })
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
