package router

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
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
	entries  []*entry             // by slot; nil once emptied
	slots    map[string]int32     // by tool name
	postings map[string][]posting // by term; may name emptied slots
	size     int                  // of the vectors; zero until there is one
	spread   spread

	views viewCache
}

// An entry is a tool as the index holds it.
type entry struct {
	tool   *catalog.Tool
	vector []float32
	coarse coarse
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
	old := r.index.Load()
	if emptied := len(old.entries) - len(old.slots); emptied > len(old.slots) || old.space != space {
		old = &index{postings: map[string][]posting{}}
	} else if old.snapshot == s {
		return old, nil
	}
	next := &index{
		space: space, router: r, snapshot: s, postings: old.postings, size: old.size, spread: old.spread,
		entries: make([]*entry, len(old.entries)), slots: make(map[string]int32, len(old.slots)),
	}
	var tools []*catalog.Tool
	for t := range s.Served() {
		if slot, ok := old.slots[t.Name]; ok && old.entries[slot].tool == t {
			next.entries[slot], next.slots[t.Name] = old.entries[slot], slot
		} else {
			tools = append(tools, t)
		}
	}
	if len(tools) == 0 {
		if current := r.index.Load(); current.snapshot != nil && current.space != space {
			_, err = space.measureSpread(ctx) // nothing else would show that the new encoder works
		}
		return next, err
	}
	return next, next.add(ctx, tools, progress)
}

// Serve implements [catalog.Prepared].
func (ix *index) Serve() { ix.router.index.Store(ix) }

func (ix *index) add(ctx context.Context, tools []*catalog.Tool, progress catalog.Progress) (err error) {
	documents := make([]document, len(tools))
	for i, t := range tools {
		documents[i] = documentOf(t)
	}

	// At a restart, words and vectors take about as long as each other.
	var lengths []float32
	var indexing sync.WaitGroup
	indexing.Go(func() { lengths = ix.post(tools, documents) })
	vectors, err := ix.vectorsOf(ctx, documents, progress)
	indexing.Wait()
	if err == nil && ix.size == 0 {
		ix.size = len(vectors[0])
		ix.spread, err = ix.measureSpread(ctx)
	}
	if err != nil {
		return err
	}
	for i, c := range coarsen(vectors) {
		ix.slots[tools[i].Name] = int32(len(ix.entries))
		ix.entries = append(ix.entries, &entry{
			tool: tools[i], vector: vectors[i], coarse: c, length: lengths[i], tokens: tools[i].Current.Tokens(), needs: documents[i].needs,
		})
	}
	return nil
}

// post adds the terms of tools that are about to take the next slots, and returns their lengths.
func (ix *index) post(tools []*catalog.Tool, documents []document) []float32 {
	added, lengths := map[string][]posting{}, make([]float32, len(documents))
	a := analyzer{}
	for i, d := range documents {
		slot := int32(len(ix.entries) + i)
		for term, count := range d.termCounts(a) {
			added[term] = append(added[term], posting{slot, count})
			lengths[i] += count
		}
		for _, term := range slices.Concat(d.pairs(a), nameTerms(tools[i]), namespaceTerms(tools[i].Namespace), finderTerms(tools[i])) {
			added[term] = append(added[term], posting{slot: slot})
		}
	}
	ix.postings = maps.Clone(ix.postings)
	for term, postings := range added {
		ix.postings[term] = slices.Concat(ix.postings[term], postings)
	}
	return lengths
}

// checkDimension catches an endpoint that has put another model behind the same name.
func (ix *index) checkDimension(vector []float32) error {
	if ix.size != 0 && len(vector) != ix.size {
		return fmt.Errorf("the encoder now gives vectors of %d numbers, but the stored ones have %d", len(vector), ix.size)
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
