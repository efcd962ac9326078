package schema

import (
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// flatten merges the root's reference and combinators into its properties, since providers refuse
// them there. What cannot be said with properties alone is left out.
func flatten(root *tree.Node) {
	if slices.ContainsFunc([]string{"$ref", "allOf", "anyOf", "oneOf"}, func(key string) bool { return root.Get(key) != nil }) {
		f := flattener{document: newDocument(root), budget: maxConjuncts}
		merged := f.merge(root)
		for _, s := range f.conjuncts(root, "allOf") {
			if d := s.Get("description"); d != nil && root.Get("description") == nil {
				root.Add("description", d)
			}
		}
		properties := tree.NewObject()
		for _, name := range merged.order {
			properties.Add(name, merged.schemas[name].Clone())
		}
		root.Set("properties", properties)
		if len(merged.required) > 0 {
			root.Set("required", tree.NewArray(merged.required...))
		}
		if note := choiceOf(root); note != "" {
			remark(root, note)
		}
		root.Delete("unevaluatedProperties") // it counted on what is removed below
	}
	for _, key := range []string{"$ref", "allOf", "anyOf", "oneOf", "enum", "const", "not"} {
		root.Delete(key)
	}
}

// choiceOf says in words which sets of properties the root's alternatives require.
func choiceOf(root *tree.Node) string {
	var sets []string
	d := newDocument(root)
	for _, branch := range slices.Concat(root.Get("anyOf").List(), root.Get("oneOf").List()) {
		required := branch.Get("required").List()
		if required == nil {
			required = d.target(branch).Get("required").List()
		}
		if len(required) == 0 || len(required) > 16 || len(sets) == 16 {
			return ""
		}
		var set []string
		for _, name := range required {
			set = append(set, name.Text)
		}
		sets = append(sets, strings.Join(set, " and "))
	}
	if sets = slices.Compact(sets); len(sets) < 2 {
		return ""
	}
	return "Give " + strings.Join(sets, ", or ")
}

// fields is what several schemas together say about an object's properties.
type fields struct {
	order    []string
	schemas  map[string]*tree.Node
	required []*tree.Node
}

// add records a property's schema, joining it to an earlier one with the combinator.
func (f *fields) add(name string, s *tree.Node, combinator string) {
	earlier := f.schemas[name]
	if earlier == nil {
		f.order, f.schemas[name] = append(f.order, name), s
		return
	}
	parts := []*tree.Node{earlier}
	if list := earlier.Get(combinator); list != nil && len(earlier.Members) == 1 {
		parts = slices.Clone(list.Items)
	}
	if parts = distinct(append(parts, s)); len(parts) > 1 {
		f.schemas[name] = tree.NewObject().Add(combinator, tree.NewArray(parts...))
	}
}

type flattener struct {
	document
	open   []*tree.Node // being merged, to stop at cycles
	budget int
}

// merge returns the fields of s and of all that applies with it.
func (f *flattener) merge(s *tree.Node) fields {
	all := fields{schemas: map[string]*tree.Node{}}
	if s == nil || f.budget == 0 || slices.Contains(f.open, s) {
		return all
	}
	f.budget--
	f.open = append(f.open, s)
	defer func() { f.open = f.open[:len(f.open)-1] }()

	for _, p := range s.Get("properties").Fields() {
		all.add(p.Key, p.Value, "allOf")
	}
	all.required = slices.Clone(s.Get("required").List())
	parts := []fields{f.merge(f.target(s))}
	for _, sub := range s.Get("allOf").List() {
		parts = append(parts, f.merge(sub))
	}
	for _, part := range parts {
		for _, name := range part.order {
			all.add(name, part.schemas[name], "allOf")
		}
		all.required = append(all.required, part.required...)
	}
	for _, key := range []string{"anyOf", "oneOf"} {
		part := f.either(s.Get(key).List())
		for _, name := range part.order {
			if all.schemas[name] == nil { // else a branch only narrows it for one case
				all.add(name, part.schemas[name], "allOf")
			}
		}
		all.required = append(all.required, part.required...)
	}
	all.required = distinct(all.required)
	return all
}

// either returns the properties of any branch, and requires those that every branch does.
func (f *flattener) either(branches []*tree.Node) fields {
	all := fields{schemas: map[string]*tree.Node{}}
	votes := map[string]int{}
	for _, branch := range branches {
		part := f.merge(branch)
		for _, name := range part.order {
			all.add(name, part.schemas[name], "anyOf")
		}
		for _, name := range part.required {
			if votes[name.Text]++; votes[name.Text] == len(branches) {
				all.required = append(all.required, name)
			}
		}
	}
	return all
}
