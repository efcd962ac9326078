package openapi

import (
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// A role is what conversion does with a keyword.
type role uint8

const (
	unknown    role = iota // dropped
	annotation             // may differ wherever a schema is used
	constraint             // holds no schema
	inPlace                // holds schemas of the same value
	oneSchema              // holds the schemas of what is inside the value
	schemaByName
)

var keywords = func() map[string]role {
	m := map[string]role{}
	for r, list := range map[role]string{
		annotation: "description title default example examples deprecated readOnly writeOnly",
		constraint: `type format enum const nullable x-nullable required pattern multipleOf minimum maximum
			exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems uniqueItems minProperties
			maxProperties dependentRequired contentEncoding contentMediaType`,
		inPlace:      "allOf anyOf oneOf not if then else",
		oneSchema:    "items prefixItems additionalProperties propertyNames contains",
		schemaByName: "properties patternProperties",
	} {
		for key := range strings.FieldsSeq(list) {
			m[key] = r
		}
	}
	return m
}()

const (
	maxExample = 80 // bytes
	maxDefault = 400
)

// delimited matches a pattern that was written as a JavaScript literal, and so matches nothing.
var delimited = regexp.MustCompile(`^/(\^.*/|.*\$/)[a-z]*$`)

// constraintOf returns a constraint of n as a tool's schema has it, or a nil value if it makes no sense.
func (s *Set) constraintOf(n *tree.Node, key string, v *tree.Node) (string, *tree.Node) {
	var ok bool
	switch key {
	case "required": // goes with the properties
		ok = false
	case "nullable", "x-nullable":
		key, ok = "nullable", yes(v) && (key == "nullable" || !yes(n.Get("nullable")))
	case "const":
		ok = v.Depth() <= 4
	case "enum": // on an array, a list of scalars was meant for its items
		ok = len(v.Items) > 0 && v.Depth() <= 4 && (n.Get("type").Str() != "array" || v.Depth() > 1)
	case "format", "contentEncoding", "contentMediaType":
		ok = v.Str() != ""
	case "pattern":
		ok = v.Str() != "" && !delimited.MatchString(v.Text)
	default:
		ok = v.Depth() <= 2 && s.accepts(key, v)
	}
	if !ok {
		return key, nil
	}
	return key, v
}

// accepts reports whether the catalog would take a schema with just this keyword.
func (s *Set) accepts(key string, v *tree.Node) bool {
	probe := `{"` + key + `":` + string(v.JSON()) + "}"
	ok, known := s.sound[probe]
	if !known {
		_, err := schema.NormalizeOutput([]byte(probe), schema.Limits{})
		ok = err == nil
		s.sound[probe] = ok
	}
	return ok
}

// annotate gives out what n says to help a model: a description, a default and a short example.
func (c *converter) annotate(out, n *tree.Node) {
	if text := scalar(n.Get("description")); text != "" {
		c.put(out, "description", tree.NewString(c.plain(text)))
	}
	if c.output {
		return
	}
	if title := n.Get("title").Str(); strings.Contains(title, " ") && out.Get("description") == nil {
		c.put(out, "description", tree.NewString(c.plain(title)))
	}
	if v := n.Get("default"); !v.Is(tree.Null) && c.fits(v, maxDefault) {
		c.put(out, "default", v)
	}
	examples := slices.Concat([]*tree.Node{n.Get("example")}, n.Get("examples").List())
	if i := slices.IndexFunc(examples, func(v *tree.Node) bool { return !v.Is(tree.Null) }); i >= 0 &&
		n.Get("enum") == nil && !examples[i].Is(tree.Bool) && !examples[i].Is(tree.Object) && c.fits(examples[i], maxExample) {
		c.put(out, "examples", tree.NewArray(examples[i]))
	}
	if yes(n.Get("deprecated")) {
		c.put(out, "deprecated", tree.NewBool(true))
	}
}

func (c *converter) fits(v *tree.Node, most int) bool {
	size := sizeOf(v)
	*c.purse -= size
	return size <= most && v.Depth() <= 4
}

// sizeOf returns about how many bytes v takes as JSON.
func sizeOf(v *tree.Node) int {
	size := len(v.Text) + 3
	for _, item := range v.Items {
		size += sizeOf(item)
	}
	for _, m := range v.Members {
		size += len(m.Key) + 3 + sizeOf(m.Value)
	}
	return size
}
