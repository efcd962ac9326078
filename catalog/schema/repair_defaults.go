package schema

import (
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"toolcrib/catalog/schema/tree"
)

// applyDefaults fills in the defaults of absent properties. It takes the verdict on the arguments
// as they are, and returns the verdict on what they become.
func (e *engine) applyDefaults(arguments *tree.Node, before error) error {
	filled := arguments.Clone()
	if !e.fill(e.root, filled, nil) {
		return before
	}
	after := e.root.Validate(plain(filled))
	if after != nil && before == nil {
		return nil
	}
	*arguments = *filled
	return after
}

// fill reports whether it added a default. open holds the properties whose defaults n lies
// within, so that a recursive schema ends.
func (e *engine) fill(s *jsonschema.Schema, n *tree.Node, open []*jsonschema.Schema) (changed bool) {
	if n.Kind < tree.Array {
		return false
	}
	for _, part := range e.applying(s, n) {
		eachChild(part, n, func(sub *jsonschema.Schema, child *tree.Node, _ string) {
			changed = e.fill(sub, child, open) || changed
		})
		if !n.Is(tree.Object) {
			continue
		}
		given := len(n.Members)
		for name, sub := range part.Properties {
			if value := defaultOf(sub); value != nil && n.Get(name) == nil && !slices.Contains(open, sub) {
				if node := nodeOf(value); !hasAbsurdNumber(node) && e.valid(sub, node) {
					e.fill(sub, node, append(open, sub))
					n.Add(name, node)
					changed = true
				}
			}
		}
		slices.SortFunc(n.Members[given:], func(a, b tree.Member) int { return strings.Compare(a.Key, b.Key) })
	}
	return changed
}

func defaultOf(s *jsonschema.Schema) any {
	for _, part := range always(make([]*jsonschema.Schema, 0, 4), s) {
		if part.Default != nil {
			return *part.Default
		}
	}
	return nil
}

// always appends s and the schemas that apply wherever it does, each once.
func always(found []*jsonschema.Schema, s *jsonschema.Schema) []*jsonschema.Schema {
	if s == nil || slices.Contains(found, s) {
		return found
	}
	found = always(append(found, s), s.Ref)
	for _, sub := range s.AllOf {
		found = always(found, sub)
	}
	return found
}

// conditional appends the schemas that the conditions of s choose for n.
func (e *engine) conditional(found []*jsonschema.Schema, s *jsonschema.Schema, n *tree.Node) []*jsonschema.Schema {
	switch {
	case s.If == nil:
	case e.valid(s.If, n):
		found = always(found, s.Then)
	default:
		found = always(found, s.Else)
	}
	for _, m := range n.Members {
		found = always(found, s.DependentSchemas[m.Key])
	}
	return found
}

// fitting returns the first alternative that accepts n, or nil.
func (e *engine) fitting(branches []*jsonschema.Schema, n *tree.Node) *jsonschema.Schema {
	for _, branch := range branches {
		if e.valid(branch, n) {
			return branch
		}
	}
	return nil
}

// applying returns s and the schemas that describe n along with it.
func (e *engine) applying(s *jsonschema.Schema, n *tree.Node) []*jsonschema.Schema {
	e.checkClock()
	parts := always(nil, s)
	for i := 0; i < len(parts); i++ {
		parts = always(parts, e.fitting(parts[i].AnyOf, n))
		parts = always(parts, e.fitting(parts[i].OneOf, n))
		parts = e.conditional(parts, parts[i], n)
	}
	return parts
}
