package router

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"sync"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

// An index serves one snapshot of the catalog.
//
// A tool sits in a numbered slot. A new or changed tool takes the next slot and its old one is
// emptied, so an index only appends to the arrays that it shares with the one before it, beyond
// where that one's readers look.
type index struct {
	snapshot *catalog.Snapshot
	entries  []*entry             // by slot; nil once emptied
	slots    map[string]int32     // by tool name
	postings map[string][]posting // by term; may name emptied slots
	size     int                  // of the vectors; zero until there is one

	views viewCache
}

// An entry is a tool as the index holds it.
type entry struct {
	tool   *catalog.Tool
	vector []float32
	coarse coarse
	length float32 // the weighted number of terms
	tokens int

	declared sync.Map // declaration to json.RawMessage, filled on first use
}

func emptyIndex() *index {
	return &index{slots: map[string]int32{}, postings: map[string][]posting{}}
}

// Update implements [catalog.Index]. It reads only the tools that changed.
func (r *Router) Update(ctx context.Context, s *catalog.Snapshot) error {
	old := r.index.Load()
	if emptied := len(old.entries) - len(old.slots); emptied > len(old.slots) {
		old = emptyIndex()
	}
	next := &index{
		snapshot: s,
		entries:  make([]*entry, len(old.entries)),
		slots:    make(map[string]int32, len(old.slots)),
		postings: old.postings,
		size:     old.size,
	}
	var tools []*catalog.Tool
	for t := range s.Served() {
		if slot, ok := old.slots[t.Name]; ok && old.entries[slot].tool == t {
			next.entries[slot], next.slots[t.Name] = old.entries[slot], slot
		} else {
			tools = append(tools, t)
		}
	}
	if len(tools) > 0 {
		if err := r.add(ctx, next, tools); err != nil {
			return err
		}
	}
	r.index.Store(next)
	return nil
}

func (r *Router) add(ctx context.Context, ix *index, tools []*catalog.Tool) error {
	documents := make([]document, len(tools))
	for i, t := range tools {
		documents[i] = documentOf(t)
	}

	// Words and vectors take about as long as each other.
	var lengths []float32
	var indexing sync.WaitGroup
	indexing.Go(func() { lengths = ix.post(documents) })
	vectors, err := r.vectorsOf(ctx, documents, nil)
	indexing.Wait()
	if err != nil {
		return err
	}

	ix.size = len(vectors[0])
	for i, c := range coarsen(vectors) {
		ix.slots[tools[i].Name] = int32(len(ix.entries))
		ix.entries = append(ix.entries, &entry{tool: tools[i], vector: vectors[i], coarse: c, length: lengths[i], tokens: tools[i].Current.Tokens()})
	}
	return nil
}

// post adds the terms of documents that are about to take the next slots, and returns their lengths.
func (ix *index) post(documents []document) []float32 {
	ix.postings = maps.Clone(ix.postings)
	lengths := make([]float32, len(documents))
	a := analyzer{}
	for i, d := range documents {
		for term, count := range d.termCounts(a) {
			ix.postings[term] = append(ix.postings[term], posting{int32(len(ix.entries) + i), count})
			lengths[i] += count
		}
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

type declaration struct {
	format schema.Format
	effect catalog.Effect
}

// declare returns a version of the tool as a provider wants it, and its size in tokens.
func (e *entry) declare(v *catalog.Version, d declaration) (json.RawMessage, int) {
	if v != e.tool.Current {
		return v.Declare(d.format, d.effect), v.Tokens()
	}
	declared, ok := e.declared.Load(d)
	if !ok {
		declared, _ = e.declared.LoadOrStore(d, v.Declare(d.format, d.effect))
	}
	return declared.(json.RawMessage), e.tokens
}
