package textcall

import (
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

var (
	parameterStart = regexp.MustCompile(`^\s*<parameter=([^<>\n]+)>(?:\r?\n)?`)
	// The model sometimes goes on to the next tag without closing a parameter.
	parameterEnd = regexp.MustCompile(`(\r?\n)?</parameter>|\r?\n(<parameter=|</function>)`)
)

// parameters reads Qwen3-coder's parameter tags as a JSON object. A nil tool is one not offered.
func (t *tool) parameters(s string) (arguments, after string) {
	object := tree.NewObject()
	for after = s; ; {
		m := parameterStart.FindStringSubmatch(after)
		if m == nil {
			break
		}
		var text string
		if text, after = cutAt(after[len(m[0]):], parameterEnd); after == "" {
			return s, ""
		}
		after = skipTag(after, "</parameter>")
		object.Add(m[1], typed(text, t.types(m[1])))
	}
	if junk, tail := cutAt(after, boundary); skipSpace(junk) != "" {
		return s[:len(s)-len(tail)], tail
	}
	return string(object.JSON()), after
}

// typed returns text as a JSON or Python literal, if it is one of a kind that is wanted, and
// otherwise as a string. With no kinds, any will do.
func typed(text string, kinds []tree.Kind) *tree.Node {
	py := python{s: text}
	v := py.value(0)
	if v != nil && skipSpace(py.s) == "" && !v.Is(tree.String) && (kinds == nil || slices.Contains(kinds, v.Kind)) {
		return v
	}
	return tree.NewString(text)
}

var kindOfType = map[string]tree.Kind{
	"null": tree.Null, "boolean": tree.Bool, "integer": tree.Number, "number": tree.Number,
	"string": tree.String, "array": tree.Array, "object": tree.Object,
}

// types returns the kinds of value that the tool's schema names for a parameter.
func (t *tool) types(name string) (kinds []tree.Kind) {
	if t == nil {
		return nil
	}
	if t.schema == nil {
		t.schema, _ = tree.Parse(t.raw, tree.Unlimited) // without a schema, values are typed by their looks
	}
	for _, object := range t.branches(t.schema) {
		for _, s := range t.branches(object.Get("properties").Get(name)) {
			for typ, kind := range kindOfType {
				if s.Get("type").Has(typ) {
					kinds = append(kinds, kind)
				}
			}
			for _, v := range s.Get("enum").List() {
				kinds = append(kinds, v.Kind)
			}
			if v := s.Get("const"); v != nil {
				kinds = append(kinds, v.Kind)
			}
		}
	}
	return kinds
}

// branches returns s and the schemas that its references and combinators lead to.
func (t *tool) branches(s *tree.Node) []*tree.Node {
	var found []*tree.Node
	add := func(schemas ...*tree.Node) {
		for _, s := range schemas {
			if s != nil && !slices.Contains(found, s) {
				found = append(found, s)
			}
		}
	}
	add(s)
	for i := 0; i < len(found); i++ {
		s := found[i]
		if ref := s.Get("$ref").Str(); ref == "#" {
			add(t.schema)
		} else {
			add(t.schema.Get("$defs").Get(strings.TrimPrefix(ref, "#/$defs/")))
		}
		add(slices.Concat(s.Get("anyOf").List(), s.Get("oneOf").List(), s.Get("allOf").List())...)
	}
	return found
}
