package lint

import (
	"maps"
	"regexp"
	"slices"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

var (
	geminiProperty = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// An expression that is not anchored, or has \d, \S or a lookahead.
	hardPattern = regexp.MustCompile(`^[^^]|[^$]$|\\[dS]|\(\?[=!]`)
)

// A survey is what providers mind in a schema. Its lists hold the names of properties.
type survey struct {
	withoutItems, hardPatterns, notForGemini, lostOnOllama []string
	properties, enumValues, depth                          int
}

// visit surveys s, which describes the named property or a part of it, depth objects down.
func (v *survey) visit(name string, s *tree.Node, depth int) {
	if s.Get("type").Has("array") && s.Get("items") == nil {
		v.withoutItems = append(v.withoutItems, name)
	}
	if hardPattern.MatchString(s.Get("pattern").Str()) {
		v.hardPatterns = append(v.hardPatterns, name)
	}
	// Ollama drops bounds, defaults and formats too, but nearly every tool has those.
	if depth > 0 && s.Get("type") == nil && has(s, "$ref", "oneOf", "allOf") != nil || depth > 0 && s.Get("const") != nil {
		v.lostOnOllama = append(v.lostOnOllama, name)
	}
	v.enumValues += len(s.Get("enum").List())
	v.depth = max(v.depth, depth)
	for _, p := range s.Get("properties").Fields() {
		if v.properties++; !geminiProperty.MatchString(p.Key) {
			v.notForGemini = append(v.notForGemini, p.Key)
		}
		v.visit(p.Key, p.Value, depth+1)
	}
	for _, d := range s.Get("$defs").Fields() {
		v.visit(d.Key, d.Value, 0)
	}
	for _, key := range has(s, "items", "additionalProperties") {
		v.visit(name, s.Get(key), depth)
	}
	for _, key := range has(s, "allOf", "anyOf", "oneOf", "prefixItems") {
		for _, sub := range s.Get(key).List() {
			v.visit(name, sub, depth)
		}
	}
}

// providers reports what a model provider would refuse or lose.
func (r *report) providers(spec catalog.Spec, root *tree.Node) {
	if found := has(root, "allOf", "anyOf", "oneOf", "enum", "const", "not"); found != nil {
		r.advise("root-combinator", "parameters", "OpenAI refuses %s at the root, as Anthropic does combinators: "+
			"their copy lists the properties without that rule", list(found))
	}
	var v survey
	v.visit("the arguments", root, 0)
	for _, f := range []struct {
		rule    string
		names   []string
		message string
	}{
		{"array-without-items", v.withoutItems, "OpenAI and Gemini refuse an array without items, as in %s: their copy allows any item, so say what the items are"},
		{"renamed-properties", slices.Collect(maps.Values(spec.Renames)), "Anthropic refuses property names such as %s: models are shown other names"},
		{"gemini-property-names", v.notForGemini, "Gemini documents property names of letters, digits and _ that start with no digit, unlike %s: they are sent as they are"},
		{"ollama-keywords", v.lostOnOllama, "Ollama drops $ref, oneOf, allOf and const, and with them the shape of %s: write it out with type, enum or anyOf"},
		{"llama-cpp-pattern", v.hardPatterns, `llama.cpp has failed whole requests over a pattern like that of %s: anchor it with ^ and $, and avoid \d, \S and lookaheads`},
	} {
		if f.names != nil {
			r.advise(f.rule, "parameters", f.message, list(f.names))
		}
	}
	if v.properties > 5000 || v.enumValues > 1000 || v.depth > 10 {
		r.advise("openai-size", "parameters", "OpenAI's strict mode takes 5,000 properties, 1,000 enum values and 10 levels, "+
			"and this has %d, %d and %d: the tool is declared without strict mode", v.properties, v.enumValues, v.depth)
	}
}
