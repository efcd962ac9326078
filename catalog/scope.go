package catalog

import (
	"iter"
	"slices"
	"strings"
)

// A Filter picks tools. A tool must pass each list that is not empty, by matching any of its entries.
type Filter struct {
	Namespaces []string `json:"namespaces,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	Names      []string `json:"names,omitempty"`
	Effects    []Effect `json:"effects,omitempty" enum:"read,write,destructive"`
}

// Passes reports whether a tool passes the filter.
func (f *Filter) Passes(t *Tool) bool {
	return (len(f.Namespaces) == 0 || slices.Contains(f.Namespaces, t.Namespace)) &&
		(len(f.Names) == 0 || slices.Contains(f.Names, t.Name)) &&
		(len(f.Effects) == 0 || slices.Contains(f.Effects, t.Current.Effect)) &&
		(len(f.Tags) == 0 || slices.ContainsFunc(t.Tags, func(tag string) bool { return slices.Contains(f.Tags, tag) }))
}

// Tool returns a tool by name.
func (s *Snapshot) Tool(name string) (*Tool, error) {
	if t := s.tools.rows[name]; t != nil && s.serves(t) {
		return t, nil
	}
	return nil, errNoTool(name)
}

// Tools yields the tools whose names come after the given one, in order.
func (s *Snapshot) Tools(after string) iter.Seq[*Tool] {
	sorted := s.tools.sorted()
	start, _ := slices.BinarySearchFunc(sorted, after+"\x00", func(t *Tool, name string) int { return strings.Compare(t.Name, name) })
	return func(yield func(*Tool) bool) {
		for _, t := range sorted[start:] {
			if s.serves(t) && !yield(t) {
				return
			}
		}
	}
}
