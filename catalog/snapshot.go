package catalog

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Snapshot is the catalog at one revision. Neither it nor any record in it ever changes, and a
// record that a write left alone is the same pointer in the next snapshot.
type Snapshot struct {
	Revision int64

	sources table[Source]
	tools   table[Tool]
	keys    table[Key] // by hash
}

func emptySnapshot() *Snapshot {
	return &Snapshot{sources: newTable[Source](nil), tools: newTable[Tool](nil), keys: newTable[Key](nil)}
}

func (s *Snapshot) with(c *Change) *Snapshot {
	return &Snapshot{
		Revision: c.Revision,
		sources:  s.sources.with(c.Sources, func(s *Source) string { return s.Name }),
		tools:    s.tools.with(c.Tools, func(t *Tool) string { return t.Name }),
		keys:     s.keys.with(c.Keys, func(k *Key) string { return k.Hash }),
	}
}

// Sources returns every source, by name.
func (s *Snapshot) Sources() []*Source { return s.sources.sorted() }

// Served yields the tools that can be selected, in no order.
func (s *Snapshot) Served() iter.Seq[*Tool] {
	return func(yield func(*Tool) bool) {
		for _, t := range s.tools.rows {
			if s.serves(t) && !yield(t) {
				return
			}
		}
	}
}

func (s *Snapshot) serves(t *Tool) bool { return !t.Deleted }

// A table is an immutable set of records, sorted only when someone lists it.
type table[T any] struct {
	rows   map[string]*T
	sorted func() []*T
}

func newTable[T any](rows map[string]*T) table[T] {
	return table[T]{rows, sync.OnceValue(func() []*T {
		sorted := make([]*T, 0, len(rows))
		for _, name := range slices.SortedFunc(maps.Keys(rows), strings.Compare) {
			sorted = append(sorted, rows[name])
		}
		return sorted
	})}
}

func (t table[T]) with(changed []*T, name func(*T) string) table[T] {
	if len(changed) == 0 {
		return t
	}
	rows := maps.Clone(t.rows)
	if rows == nil {
		rows = make(map[string]*T, len(changed))
	}
	for _, row := range changed {
		rows[name(row)] = row
	}
	return newTable(rows)
}
