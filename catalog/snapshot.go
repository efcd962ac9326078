package catalog

import (
	"iter"
	"maps"
	"slices"
	"sync"
	"weak"

	"toolcrib/internal/seal"
)

// A Snapshot is the catalog at one revision. Neither it nor any record in it ever changes, and a
// record that a write left alone is the same pointer in the next snapshot.
type Snapshot struct {
	Revision int64

	sources    table[Source]
	tools      table[Tool]
	toolsets   table[Toolset]
	keys       table[Key]
	checks     table[Check]
	encoders   table[Encoder]
	keysByHash map[string]*Key
	history    *history
	box        *seal.Box

	parent  weak.Pointer[Snapshot] // the one before, unless a whole source has been switched on or off
	written []*Tool                // since then
}

func emptySnapshot(storage Storage, box *seal.Box) *Snapshot {
	return &Snapshot{
		sources:  newTable(map[string]*Source{}),
		tools:    newTable(map[string]*Tool{}),
		toolsets: newTable(map[string]*Toolset{AllTools: allTools}),
		keys:     newTable(map[string]*Key{}),
		checks:   newTable(map[string]*Check{}),
		encoders: newTable(map[string]*Encoder{}),
		box:      box,
		history:  newHistory(storage),
	}
}

func (s *Snapshot) with(c *Change) *Snapshot {
	next := *s
	next.Revision, next.parent, next.written = c.Revision, weak.Make(s), c.Tools
	if slices.ContainsFunc(c.Sources, func(source *Source) bool {
		old := s.sources.rows[source.Name]
		return old != nil && old.Policy.On() != source.Policy.On()
	}) {
		next.parent = weak.Pointer[Snapshot]{}
	}
	next.sources = s.sources.with(c.Sources, func(s *Source) string { return s.Name })
	next.tools = s.tools.with(c.Tools, func(t *Tool) string { return t.Name })
	next.toolsets = s.toolsets.with(c.Toolsets, func(t *Toolset) string { return t.Name })
	next.keys = s.keys.with(c.Keys, func(k *Key) string { return k.ID })
	next.checks = s.checks.with(c.Checks, func(c *Check) string { return c.ID })
	next.encoders = s.encoders.with(c.Encoders, func(e *Encoder) string { return e.Name })
	if len(c.Keys) > 0 {
		next.keysByHash = make(map[string]*Key, len(next.keys.rows))
		for _, k := range next.keys.rows {
			next.keysByHash[k.Hash] = k
			for hash := range k.Former {
				next.keysByHash[hash] = k
			}
		}
	}
	return &next
}

// Served yields the tools that can be selected, in no order.
func (s *Snapshot) Served() iter.Seq[*Tool] {
	return func(yield func(*Tool) bool) {
		for _, t := range s.tools.rows {
			if s.Serves(t) && !yield(t) {
				return
			}
		}
	}
}

// ToolsSince yields every tool that has changed, or been switched on or off, since another
// snapshot, which may be nil. It may yield others too, each once. A write can overtake a preview,
// so the other may be the later one: a tool that only it has is yielded as deleted.
func (s *Snapshot) ToolsSince(other *Snapshot) iter.Seq[*Tool] {
	changed := map[string]*Tool{}
	switch {
	case other != nil && other == s.parent.Value():
		for _, t := range s.written {
			changed[t.Name] = t
		}
	case other != nil && other.Revision >= s.Revision:
		for name := range other.tools.rows {
			changed[name] = &Tool{Name: name, Deleted: true}
		}
		maps.Copy(changed, s.tools.rows)
	default:
		changed = s.tools.rows
	}
	return maps.Values(changed)
}

// A table is an immutable set of records, sorted only when someone lists it.
type table[T any] struct {
	rows   map[string]*T
	sorted func() []*T
}

func newTable[T any](rows map[string]*T) table[T] {
	return table[T]{rows, sync.OnceValue(func() []*T {
		sorted := make([]*T, 0, len(rows))
		for _, name := range slices.Sorted(maps.Keys(rows)) {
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
	for _, row := range changed {
		rows[name(row)] = row
	}
	return newTable(rows)
}
