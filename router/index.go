package router

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"toolcrib/catalog"
)

// An index serves one snapshot of the catalog.
//
// A tool sits in a numbered slot. A new or changed tool takes the next slot and its old one is
// emptied, so an index shares with the one before it every entry and list that did not change.
type index struct {
	*space
	router   *Router
	snapshot *catalog.Snapshot
	entries  []*entry         // by slot; nil once emptied
	slots    map[string]int32 // by tool name
	postings *postings
	vectors  vectors
	spread   spread // zero until there is a tool

	views *viewCache
}

func (r *Router) emptyIndex(s *space) *index {
	ix := &index{space: s, router: r, slots: map[string]int32{}, postings: new(postings), vectors: scan{}, views: new(viewCache)}
	if r.options.Search != nil {
		ix.vectors = remote{VectorSearch: r.options.Search, slots: new(postings)}
	}
	return ix
}

// An entry is a tool as the index holds it.
type entry struct {
	tool   *catalog.Tool
	length float32 // the weighted number of terms
	tokens int
	needs  []string

	declared sync.Map // catalog.Declaration to json.RawMessage, filled on first use
}

// Prepare implements [catalog.Index]. It reads only the tools that differ from those being served.
func (r *Router) Prepare(ctx context.Context, s *catalog.Snapshot, progress catalog.Progress) (catalog.Prepared, error) {
	space, err := r.spaceOf(ctx, s)
	if err != nil {
		return nil, err
	}
	served := r.index.Load()
	if served.snapshot == s {
		return served, nil
	}
	old := served
	if emptied := len(old.entries) - len(old.slots); emptied > len(old.slots) || old.space != space {
		old = r.emptyIndex(space)
	}
	next := new(*old)
	next.snapshot, next.entries, next.slots, next.views = s, slices.Clone(old.entries), maps.Clone(old.slots), new(viewCache)
	var added []*catalog.Tool
	for t := range s.ToolsSince(old.snapshot) {
		slot, had := old.slots[t.Name]
		if had && old.entries[slot].tool == t && s.Serves(t) {
			continue
		} else if had {
			next.entries[slot] = nil
			delete(next.slots, t.Name)
		}
		if s.Serves(t) {
			added = append(added, t)
		}
	}
	// Even with no tools, measuring a new encoder shows that it works.
	if next.spread.size == 0 && (len(added) > 0 || served.snapshot != nil && served.space != space) {
		if next.spread, err = space.measureSpread(ctx); err != nil {
			return nil, err
		}
	}
	if len(added) > 0 {
		if err := next.add(ctx, added, progress); err != nil {
			return nil, err
		}
	}
	next.inherit(old.views)
	return next, nil
}

// Serve implements [catalog.Prepared].
func (ix *index) Serve() { ix.router.index.Store(ix) }

func (ix *index) add(ctx context.Context, tools []*catalog.Tool, progress catalog.Progress) error {
	// A key usually sees whole namespaces, and a scan skips the stretches that it does not see.
	slices.SortFunc(tools, func(a, b *catalog.Tool) int { return strings.Compare(a.Namespace, b.Namespace) })
	documents := make([]document, len(tools))
	for i, t := range tools {
		documents[i] = documentOf(t)
	}

	// At a restart, words and vectors take about as long as each other.
	var indexing sync.WaitGroup
	defer indexing.Wait()
	indexing.Go(func() { ix.post(tools, documents) })
	hashes, err := ix.embedMissing(ctx, documents, progress)
	if err == nil {
		ix.vectors, err = ix.vectors.with(ctx, ix, hashes)
	}
	return err
}

// post gives tools the next slots, and adds their terms.
func (ix *index) post(tools []*catalog.Tool, documents []document) {
	added, a := new(postings), analyzer{}
	for i, t := range tools {
		d, slot := documents[i], int32(len(ix.entries))
		e := &entry{tool: t, tokens: t.Current.Tokens(), needs: d.needs}
		ix.entries, ix.slots[t.Name] = append(ix.entries, e), slot
		for term, count := range d.termCounts(a) {
			added.add(term, slot, count)
			e.length += count
		}
		for _, term := range slices.Concat(d.pairs(a), nameTerms(t), namespaceTerms(t.Namespace), finderTerms(t)) {
			added.add(term, slot, 0)
		}
	}
	ix.postings = ix.postings.with(added)
}

// checkDimension catches an endpoint that has put another model behind the same name.
func (ix *index) checkDimension(vector []float32) error {
	if size := ix.spread.size; size != 0 && len(vector) != size {
		return fmt.Errorf("the encoder now gives vectors of %d numbers, but the stored ones have %d", len(vector), size)
	}
	return nil
}

// declare returns a version of the tool as a provider wants it.
func (e *entry) declare(v *catalog.Version, d catalog.Declaration) json.RawMessage {
	if v != e.tool.Current {
		return v.Declare(d)
	}
	declared, ok := e.declared.Load(d)
	if !ok {
		declared, _ = e.declared.LoadOrStore(d, v.Declare(d))
	}
	return declared.(json.RawMessage)
}
