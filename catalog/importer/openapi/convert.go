package openapi

import (
	"fmt"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A converter writes a document's schemas as the JSON Schema of one tool's arguments or result.
// After its first error it only returns empty schemas.
type converter struct {
	*Set
	output  bool
	purse   *int // the budget that pays for the work
	size    int  // bytes written, about
	maxSize int
	err     error
	pruning // for a result
	sharing // for arguments
}

// A place is where a schema stands in the one being written.
type place struct {
	level int // values around the one that it describes
	depth int // of JSON nesting
}

func (p place) inside() place { return place{p.level + 1, p.depth + 2} }
func (p place) beside() place { return place{p.level, p.depth + 2} }

func (c *converter) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *converter) spend(size int) {
	c.size += size
	if *c.purse -= size + valueCost; *c.purse < 0 {
		c.fail(ErrExpansion)
	} else if c.size > c.maxSize && c.err == nil {
		c.fail(fmt.Errorf("the schema is larger than %d bytes (--max-schema-bytes)", c.maxSize))
	}
}

// put sets a keyword that holds no schema.
func (c *converter) put(out *tree.Node, key string, v *tree.Node) {
	c.spend(len(key) + 3 + sizeOf(v))
	out.Set(key, v)
}

// view returns n with its references and allOf merged, or nil after an error.
func (c *converter) view(n *tree.Node) *tree.Node {
	merged, err := c.merge(n)
	c.fail(err)
	*c.purse -= len(merged.Fields())
	return merged
}

func (c *converter) schema(n *tree.Node, at place) *tree.Node {
	if c.spend(2); n.Is(tree.Bool) {
		return n
	}
	switch {
	case c.err != nil || !n.Is(tree.Object):
		return tree.NewObject()
	case c.output:
		return c.pruned(n, at)
	case n.Get("$ref") != nil || n.Get("allOf") != nil:
		return c.shared(n, at)
	}
	out := c.keywords(n, at)
	c.annotate(out, n)
	return out
}

// keywords converts all but the annotations of a merged schema.
func (c *converter) keywords(n *tree.Node, at place) *tree.Node {
	out := tree.NewObject()
	for _, k := range n.Fields() {
		key, v := k.Key, k.Value
		switch role := keywords[key]; {
		case role <= annotation || c.err != nil:
		case role == constraint:
			if key, v = c.constraintOf(n, key, v); v != nil {
				c.put(out, key, v)
			}
		case c.output && c.prunes(key, at):
		case key == "properties":
			c.properties(out, n, at)
		case key == "patternProperties":
			c.patterns(out, v, at)
		case key == "items" && len(v.Items) == 1: // meant for every item, as OpenAPI 3.0 has no tuples
			out.Set(key, c.schema(v.Items[0], at.inside()))
		case strings.HasSuffix(key, "Of") || key == "prefixItems":
			c.list(out, n, key, at)
		case !v.Is(tree.Object) && !v.Is(tree.Bool):
		case role == inPlace:
			out.Set(key, c.schema(v, at.beside()))
		default:
			c.spend(len(key))
			out.Set(key, c.schema(v, at.inside()))
		}
	}
	if n.Get("properties") == nil {
		c.require(out, texts(requiredOf(n)))
	}
	if c.output && len(out.Get("properties").Fields()) < len(n.Get("properties").Fields()) {
		out.Delete("additionalProperties") // it would now apply to what was left out
	}
	return out
}

func (c *converter) list(out, n *tree.Node, key string, at place) {
	if at = at.beside(); key == "prefixItems" {
		at.level++
	}
	list := tree.NewArray()
	for _, item := range n.Get(key).Items {
		list.Items = append(list.Items, c.schema(item, at))
	}
	// Published alternatives often overlap, the more so once properties are left out, and oneOf
	// would then refuse a good value.
	if key == "oneOf" && n.Get("anyOf") == nil {
		key = "anyOf"
	} else if key == "oneOf" && c.output {
		return
	}
	if len(list.Items) > 0 {
		c.spend(len(key))
		out.Set(key, list)
	}
}

func (c *converter) patterns(out, patterns *tree.Node, at place) {
	all := tree.NewObject()
	for _, p := range patterns.Members {
		if !c.accepts("patternProperties", tree.NewObject().Add(p.Key, tree.NewObject())) {
			p.Key = "" // unreadable, so any name may match it
			all = tree.NewObject().Add(p.Key, tree.NewObject())
			break
		}
		c.spend(len(p.Key))
		all.Add(p.Key, c.schema(p.Value, at.inside()))
	}
	out.Set("patternProperties", all)
}

// A field is a property of an object.
type field struct {
	name     string
	schema   *tree.Node // nil if the name is only listed as required
	required bool
}

func requiredOf(n *tree.Node) *tree.Node {
	if required := n.Get("required"); required.Is(tree.Array) {
		return required
	}
	return nil
}

// fields returns the properties of a merged schema, but for those that travel only the other way.
func (c *converter) fields(n *tree.Node) []field {
	otherWay := "readOnly"
	if c.output {
		otherWay = "writeOnly"
	}
	required := map[string]bool{}
	for _, name := range requiredOf(n).List() {
		required[name.Text] = name.Text != ""
	}
	var list []field
	for _, p := range n.Get("properties").Fields() {
		if !yes(c.view(p.Value).Get(otherWay)) {
			list = append(list, field{p.Key, p.Value, required[p.Key] || p.Value.Get("required").True()})
		}
		delete(required, p.Key)
	}
	for _, name := range requiredOf(n).List() {
		if required[name.Text] {
			list = append(list, field{name: name.Text, required: true})
			delete(required, name.Text)
		}
	}
	*c.purse -= 4 * (len(n.Get("properties").Fields()) + len(requiredOf(n).List()))
	return list
}

func (c *converter) properties(out, n *tree.Node, at place) {
	properties := tree.NewObject()
	var required []string
	for _, f := range c.fields(n) {
		if f.schema != nil && c.err == nil {
			c.spend(len(f.name) + 4)
			properties.Add(f.name, c.schema(f.schema, at.inside()))
		}
		if f.required {
			required = append(required, f.name)
		}
	}
	out.Set("properties", properties)
	c.require(out, required)
}

func (c *converter) require(out *tree.Node, names []string) {
	list := tree.NewArray()
	for _, name := range names {
		list.Items = append(list.Items, tree.NewString(name))
	}
	if len(names) > 0 {
		c.put(out, "required", list)
	}
}
