package schema

import (
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A shape is the kind of value that a keyword takes.
type shape uint8

const (
	unknown shape = iota
	dropped       // says nothing once references are resolved
	text          // an annotation
	flag
	number
	count
	names
	values
	types
	pattern
	reference
	schemaList
	anyValue // this shape and those below can be objects
	namesByName
	oneSchema
	schemaByName
)

// keywords holds all that the 2020-12 metaschema constrains, and the older spellings that upgrade
// replaces.
var keywords = func() map[string]shape {
	m := map[string]shape{}
	for s, list := range map[shape]string{
		dropped:      "$schema $id $anchor $dynamicAnchor $recursiveAnchor $vocabulary",
		text:         "title description $comment format contentEncoding contentMediaType",
		flag:         "uniqueItems deprecated readOnly writeOnly",
		number:       "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
		count:        "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
		names:        "required",
		values:       "enum examples",
		types:        "type",
		pattern:      "pattern",
		reference:    "$ref $dynamicRef $recursiveRef",
		schemaList:   "allOf anyOf oneOf prefixItems any_of",
		anyValue:     "const default",
		namesByName:  "dependentRequired",
		oneSchema:    "items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties not if then else contentSchema additionalItems",
		schemaByName: "properties patternProperties dependentSchemas $defs definitions dependencies",
	} {
		for key := range strings.FieldsSeq(list) {
			m[key] = s
		}
	}
	return m
}()

// children calls f with each schema directly inside s.
func children(s *tree.Node, f func(*tree.Node)) {
	for _, m := range s.Members {
		switch shape := keywords[m.Key]; {
		case shape == schemaByName:
			for _, sub := range m.Value.Members {
				f(sub.Value)
			}
		case shape != oneSchema && shape != schemaList:
		case m.Value.Is(tree.Array):
			for _, sub := range m.Value.Items {
				f(sub)
			}
		default:
			f(m.Value)
		}
	}
}

// walk calls f with s and then with every schema inside it. It does not follow references.
func walk(s *tree.Node, f func(*tree.Node)) {
	f(s)
	children(s, func(sub *tree.Node) { walk(sub, f) })
}

const defsPrefix = "#/$defs/"

// A document is a normalised schema whose references can be followed.
type document struct {
	root *tree.Node
	defs map[string]*tree.Node
}

func newDocument(root *tree.Node) document {
	return document{root, byKey(root.Get("$defs"))}
}

// byKey indexes an object that may be large.
func byKey(object *tree.Node) map[string]*tree.Node {
	if len(object.Fields()) == 0 {
		return nil
	}
	index := make(map[string]*tree.Node, len(object.Members))
	for _, m := range object.Members {
		index[m.Key] = m.Value
	}
	return index
}

// target returns the schema that s refers to, or nil.
func (d document) target(s *tree.Node) *tree.Node {
	ref := s.Get("$ref").Str()
	if ref == "#" {
		return d.root
	}
	if name, ok := strings.CutPrefix(ref, defsPrefix); ok {
		return d.defs[name]
	}
	return nil
}

// maxConjuncts bounds the work on schemas that refer to each other many times over.
const maxConjuncts = 256

// conjuncts returns s and the schemas that describe the same value, through $ref and the given
// keywords, each once and in document order.
func (d document) conjuncts(s *tree.Node, through ...string) []*tree.Node {
	return d.appendConjuncts(nil, s, through)
}

func (d document) appendConjuncts(found []*tree.Node, s *tree.Node, through []string) []*tree.Node {
	if !s.Is(tree.Object) || len(found) >= maxConjuncts || slices.Contains(found, s) {
		return found
	}
	found = d.appendConjuncts(append(found, s), d.target(s), through)
	for _, key := range through {
		v := s.Get(key)
		subs := v.List()
		if key == "dependentSchemas" {
			for _, m := range v.Fields() {
				subs = append(subs, m.Value)
			}
		} else if v.Is(tree.Object) {
			subs = []*tree.Node{v}
		}
		for _, sub := range subs {
			found = d.appendConjuncts(found, sub, through)
		}
	}
	return found
}

// distinct removes the values that repeat an earlier one.
func distinct(list []*tree.Node) []*tree.Node {
	if len(list) < 2 {
		return list
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(v *tree.Node) bool {
		key := string(v.JSON())
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
