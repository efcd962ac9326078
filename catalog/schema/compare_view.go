package schema

import (
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A view gathers what several schemas say about one value, through $ref and allOf.
type view struct {
	nodes      []*tree.Node
	unions     []*tree.Node // the anyOf and oneOf lists from which no branch has been chosen
	types      typeSet
	enum       []literal // nil if the values are not listed
	allows     map[string]bool
	names      []string // of the properties, in order
	properties map[string][]*tree.Node
	required   []string
	requires   map[string]bool
	size       int // a measure of the work to go through it
}

// A viewer makes the views of one document.
type viewer struct {
	document
	work  *budget
	views map[*tree.Node]*view
}

func newViewer(root *tree.Node, work *budget) *viewer {
	return &viewer{newDocument(root), work, map[*tree.Node]*view{}}
}

// view returns what the schemas say together. With none, any value is allowed.
func (w *viewer) view(schemas ...*tree.Node) *view {
	if len(schemas) == 1 && w.views[schemas[0]] != nil {
		return w.views[schemas[0]]
	}
	v := &view{types: anyType}
	for _, s := range schemas {
		w.add(v, s)
	}
	if len(schemas) == 1 {
		w.views[schemas[0]] = v
	}
	return v
}

func (w *viewer) add(v *view, s *tree.Node) {
	if s == nil || !w.work.spend(1+len(v.nodes)/16) || slices.Contains(v.nodes, s) {
		return
	}
	v.nodes = append(v.nodes, s)
	if s.Is(tree.Bool) && !s.True() {
		v.types = 0
	}
	size := 1 + len(s.Members)
	for _, m := range s.Members {
		if m.Key != "$defs" {
			size += len(m.Value.Items) + len(m.Value.Members)
		}
		if shape := keywords[m.Key]; shape < oneSchema && shape != schemaList {
			size += len(m.Value.JSON()) / 64
		}
		v.read(m.Key, m.Value)
	}
	v.size += size
	w.work.spend(size)
	w.add(v, w.target(s))
	for _, sub := range s.Get("allOf").List() {
		w.add(v, sub)
	}
}

func (v *view) read(keyword string, value *tree.Node) {
	switch keyword {
	case "type":
		v.types &= namedTypes(value)
	case "enum":
		v.restrict(literals(value.Items...))
	case "const":
		v.restrict(literals(value))
	case "anyOf", "oneOf":
		v.unions = append(v.unions, value)
	case "properties":
		if v.properties == nil {
			v.properties = map[string][]*tree.Node{}
		}
		for _, p := range value.Members {
			if v.properties[p.Key] == nil {
				v.names = append(v.names, p.Key)
			}
			v.properties[p.Key] = append(v.properties[p.Key], p.Value)
		}
	case "required":
		if v.requires == nil {
			v.requires = map[string]bool{}
		}
		for _, name := range value.Items {
			v.required, v.requires[name.Text] = append(v.required, name.Text), true
		}
	}
}

// restrict allows no values but those listed.
func (v *view) restrict(listed []literal) {
	enum, allows, types := []literal{}, map[string]bool{}, typeSet(0)
	for _, l := range listed {
		if v.enum == nil || v.allows[l.key] {
			enum, allows[l.key], types = append(enum, l), true, types|l.types()
		}
	}
	v.enum, v.allows, v.types = enum, allows, v.types&types
}

// all returns every value that a keyword has.
func (v *view) all(keyword string) (found []*tree.Node) {
	for _, s := range v.nodes {
		if value := s.Get(keyword); value != nil {
			found = append(found, value)
		}
	}
	return found
}

// key identifies the schemas that constrain the value, however they were reached.
func (v *view) key() string {
	var key []byte
	for _, s := range v.nodes {
		if !onlyRefers(s) {
			key = fmt.Appendf(key, "%p", s)
		}
	}
	return string(key)
}

// cases returns a view without unions for each way to choose their branches, unless it allows nothing.
func (w *viewer) cases(v *view) (found []*view) {
	var choose func(v *view, chosen int)
	choose = func(v *view, chosen int) {
		if v.types == 0 || !w.work.spend(10) {
			return
		}
		if chosen >= len(v.unions) {
			found = append(found, v)
			return
		}
		for _, branch := range v.unions[chosen].Items {
			if *w.work >= 0 {
				choose(w.view(append(slices.Clip(v.nodes), branch)...), chosen+1)
			}
		}
	}
	choose(v, 0)
	return found
}

// split returns a view for each of the listed values, or else for each type.
func (v *view) split() (parts []*view) {
	for _, l := range v.enum {
		part := *v
		if part.restrict([]literal{l}); part.types != 0 {
			parts = append(parts, &part)
		}
	}
	for _, t := range typeList {
		if part := *v; v.enum == nil && t.name != "integer" && v.types&t.set != 0 {
			part.types &= t.set
			parts = append(parts, &part)
		}
	}
	return parts
}

// label names one alternative of a union.
func (w *viewer) label(v *view) string {
	if v.enum != nil {
		return spell(v.enum)
	}
	if v.types&objects != 0 {
		for _, name := range v.required {
			if tag := w.view(v.properties[name]...).enum; len(tag) == 1 {
				return fmt.Sprintf("an object whose `%s` is %s", name, spell(tag))
			}
		}
		if len(v.names) > 0 {
			return "an object with " + some(v.names, 4)
		}
	}
	return v.types.String()
}

// some joins the first words of a list, and counts the rest.
func some(words []string, limit int) string {
	if len(words) <= limit {
		return strings.Join(words, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:limit], ", "), len(words)-limit)
}
