package schema

import (
	"cmp"
	"slices"

	"toolcrib/catalog/schema/tree"
)

// A Parameter is a property of a tool's arguments, as ranking sees it.
type Parameter struct {
	Name, Description string
	Enum              []string // the strings and numbers that it, or each of its items, may be
	Required          bool     // by the object that holds it
	Depth             int      // 0 at the top level
}

const (
	maxParameters     = 256
	maxParameterDepth = 3
)

// Parameters lists the properties of a normalised schema in document order, top level first.
// It looks through references, combinators and array items, lists a shared definition once, and
// stops after four levels or 256 properties.
func Parameters(normalized []byte) []Parameter {
	root, err := tree.Parse(normalized, tree.Unlimited)
	if err != nil {
		return nil
	}
	type object struct {
		schema  *tree.Node
		schemas []*tree.Node // all that describe it
		depth   int
	}
	d := newDocument(root)
	describing := func(s *tree.Node) []*tree.Node {
		return d.conjuncts(s, "allOf", "anyOf", "oneOf", "items", "prefixItems")
	}
	var list []Parameter
	var listed []*tree.Node
	for queue := []object{{root, describing(root), 0}}; len(queue) > 0; queue = queue[1:] {
		o, first := queue[0], len(list)
		for _, s := range o.schemas {
			properties := s.Get("properties").Fields()
			if len(properties) == 0 || slices.Contains(listed, s) {
				continue
			}
			listed = append(listed, s)
			binding := d.conjuncts(o.schema, "allOf", "items")
			for _, m := range properties {
				if len(list) == maxParameters {
					return list
				}
				if slices.ContainsFunc(list[first:], func(p Parameter) bool { return p.Name == m.Key }) {
					continue
				}
				schemas := describing(m.Value)
				p := Parameter{Name: m.Key, Depth: o.depth}
				p.Required = slices.ContainsFunc(binding, func(b *tree.Node) bool { return b.Get("required").Has(m.Key) })
				p.describe(schemas)
				list = append(list, p)
				if o.depth < maxParameterDepth {
					queue = append(queue, object{m.Value, schemas, o.depth + 1})
				}
			}
		}
	}
	return list
}

func (p *Parameter) describe(schemas []*tree.Node) {
	allow := func(v *tree.Node) {
		if (v.Is(tree.String) || v.Is(tree.Number)) && len(p.Enum) < maxParameters {
			p.Enum = append(p.Enum, v.Text)
		}
	}
	for _, s := range schemas {
		p.Description = cmp.Or(p.Description, s.Get("description").Str())
		allow(s.Get("const"))
		for _, v := range s.Get("enum").List() {
			allow(v)
		}
	}
}
