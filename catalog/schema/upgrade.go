package schema

import (
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

func predates2019(root *tree.Node) bool {
	return strings.Contains(root.Get("$schema").Str(), "/draft-0")
}

// protoNames are the spellings in which Gemini's SDKs write keywords.
var protoNames = map[string]string{
	"any_of": "anyOf", "min_items": "minItems", "max_items": "maxItems", "min_length": "minLength",
	"max_length": "maxLength", "min_properties": "minProperties", "max_properties": "maxProperties",
}

// upgrade replaces the keywords of s that come from other drafts and dialects, and reports
// whether s was marked nullable.
func (m mender) upgrade(s *tree.Node) (nullable bool) {
	alone := m.refStandsAlone && s.Get("$ref").Is(tree.String)
	s.Members = slices.DeleteFunc(s.Members, func(k tree.Member) bool {
		if k.Value.Is(tree.Null) {
			return k.Key != "const" && k.Key != "default"
		}
		return alone && constrains(k.Key)
	})
	if isMark(s.Get("required")) { // the parent has read it
		s.Delete("required")
	}
	for _, k := range slices.Clone(s.Members) {
		switch v := k.Value; k.Key {
		case "nullable":
			unquoteBool(v)
			nullable = s.Delete(k.Key).True()
		case "properties":
			liftRequired(s, v)
		case "exclusiveMinimum":
			upgradeBound(s, k.Key, "minimum")
		case "exclusiveMaximum":
			upgradeBound(s, k.Key, "maximum")
		case "items":
			if v.Is(tree.Array) {
				respell(s, "items", "prefixItems")
				respell(s, "additionalItems", "items")
			}
		case "definitions":
			upgradeDefinitions(s, v)
		case "dependencies":
			upgradeDependencies(s)
		case "pattern":
			upgradePattern(s, v)
		case "$dynamicRef", "$recursiveRef":
			respell(s, k.Key, "$ref")
		default:
			if name, ok := protoNames[k.Key]; ok {
				respell(s, k.Key, name)
			}
		}
	}
	s.Delete("additionalItems")
	return nullable
}

// constrains reports whether a keyword other than $ref can make a value invalid.
func constrains(key string) bool {
	switch key {
	case "$ref", "$defs", "definitions", "default", "examples", "deprecated", "readOnly", "writeOnly":
		return false
	}
	return keywords[key] > text
}

// respell changes a key in place. If s has the new key already, that one wins.
func respell(s *tree.Node, from, to string) {
	if s.Get(to) != nil {
		s.Delete(from)
	}
	for i := range s.Members {
		if s.Members[i].Key == from {
			s.Members[i].Key = to
		}
	}
}

// isMark reports whether the value of "required" is a yes or no, as in draft 3, and not names.
func isMark(required *tree.Node) bool {
	unquoteBool(required)
	return required.Is(tree.Bool)
}

// liftRequired moves to s what was said about required properties one level too deep.
func liftRequired(s, properties *tree.Node) {
	var lifted []*tree.Node
	if properties.Get("required").Is(tree.Array) {
		lifted = properties.Delete("required").Items
	}
	for _, p := range properties.Members {
		if mark := p.Value.Get("required"); isMark(mark) && mark.True() {
			lifted = append(lifted, tree.NewString(p.Key))
		}
	}
	if len(lifted) == 0 {
		return
	}
	if required := s.Get("required"); required != nil {
		enlist(required)
	}
	required := s.Ensure("required", tree.Array)
	required.Items = append(required.Items, lifted...)
}

func upgradeBound(s *tree.Node, exclusive, bound string) {
	if s.Get(exclusive).Is(tree.Bool) && s.Delete(exclusive).True() {
		respell(s, bound, exclusive)
	}
}

func upgradeDefinitions(s, definitions *tree.Node) {
	defs := s.Get("$defs")
	respell(s, "definitions", "$defs")
	if !defs.Is(tree.Object) {
		return
	}
	taken := newNamer(defs)
	for _, d := range definitions.Members {
		defs.Add(taken.claim(d.Key), d.Value)
	}
}

func upgradeDependencies(s *tree.Node) {
	for _, d := range s.Delete("dependencies").Members {
		key := "dependentSchemas"
		if d.Value.Is(tree.Array) || d.Value.Is(tree.String) {
			key = "dependentRequired"
		}
		s.Ensure(key, tree.Object).Set(d.Key, d.Value)
	}
}

var pythonGroups = strings.NewReplacer("(?P<", "(?<")

// upgradePattern keeps a pattern from another language's dialect as the annotation x-pattern,
// which the model can read but nothing enforces.
func upgradePattern(s, v *tree.Node) {
	if !v.Is(tree.String) {
		return
	}
	for _, expr := range []string{v.Text, pythonGroups.Replace(v.Text)} {
		if _, err := compilePattern(expr); err == nil {
			v.Text = expr
			return
		}
	}
	respell(s, "pattern", "x-pattern")
}
