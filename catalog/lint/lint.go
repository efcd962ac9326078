// Package lint gives advice on a tool's definition. No finding blocks anything.
//
// It also holds the detectors for text that is aimed at a model or hidden from people. They catch
// the well-known forms, and are no defence against an author who words around them.
package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// The severities.
const (
	Advice  = "advice"  // a model would use the tool better
	Warning = "warning" // someone should read the text before a model does
)

// A Finding is one remark on a tool.
type Finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity" enum:"advice,warning"`
	Path     string `json:"path" doc:"The place in the definition, such as parameters.properties.id.description."`
	Message  string `json:"message"`
}

type report []Finding

func (r *report) advise(rule, path, format string, args ...any) {
	*r = append(*r, Finding{rule, Advice, path, fmt.Sprintf(format, args...)})
}

// Check returns the findings on a normalised definition, warnings first.
func Check(name string, spec catalog.Spec) []Finding {
	// A schema that is absent reads as nil, which has nothing to find.
	parameters, _ := tree.Parse(spec.Parameters, tree.Unlimited)
	output, _ := tree.Parse(spec.OutputSchema, tree.Unlimited)
	var r report
	r.text("description", spec.Description)
	r.texts("parameters", parameters)
	r.texts("output_schema", output)
	r.description(name, spec.Description)
	r.parameters(spec.Parameters, parameters)
	r.providers(spec, parameters)
	return r
}

const maxWarnings = 20

// texts checks every key and string in a value, since a model reads them all.
func (r *report) texts(path string, v *tree.Node) {
	r.text(path, v.Str())
	for i, item := range v.List() {
		r.texts(fmt.Sprintf("%s[%d]", path, i), item)
	}
	for _, m := range v.Fields() {
		r.text(path, m.Key)
		r.texts(fmt.Sprintf("%s.%.64s", path, StripInvisible(m.Key)), m.Value)
	}
}

func (r *report) text(path, text string) {
	if len(*r) >= maxWarnings {
		return
	}
	if phrase := Instructions(text); phrase != "" {
		*r = append(*r, Finding{"instructions", Warning, path, fmt.Sprintf("%q reads as an instruction to the model: check that it belongs here", phrase)})
	}
	if hidden := firstInvisible(text); hidden != "" {
		*r = append(*r, Finding{"invisible", Warning, path, fmt.Sprintf("the text holds %s, which a model reads differently than people do: remove it", hidden)})
	}
}

const minWords = 4

func (r *report) description(name, description string) {
	const remedy = "say what the tool does, when to use it and when not"
	said, named := words(description), strings.Join(words(name), "")
	news := slices.ContainsFunc(said, func(word string) bool {
		return len(word) > 2 && word != "the" && word != "tool" && !strings.Contains(named, strings.TrimSuffix(word, "s"))
	})
	switch {
	case len(said) == 0:
		r.advise("no-description", "description", "there is no description: %s", remedy)
	case len(said) < minWords && len(description) < 36: // some scripts put no spaces between words
		r.advise("vague-description", "description", "the description is very short: %s", remedy)
	case !news:
		r.advise("vague-description", "description", "the description only repeats the name: %s", remedy)
	}
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

// parameters looks at the top level only, where a model has the least context.
func (r *report) parameters(normalized []byte, root *tree.Node) {
	var undescribed, unconstrained []string
	for _, p := range schema.Parameters(normalized) {
		if p.Depth == 0 && strings.TrimSpace(p.Description) == "" {
			undescribed = append(undescribed, p.Name)
		}
	}
	for _, p := range root.Get("properties").Fields() {
		if acceptsAnything(p.Value) {
			unconstrained = append(unconstrained, p.Key)
		}
	}
	if undescribed != nil {
		r.advise("undescribed-parameters", "parameters", "no description for %s: say what to pass, and in what form", list(undescribed))
	}
	if unconstrained != nil {
		r.advise("unconstrained-parameters", "parameters", "any value or any object is accepted for %s: give a type, properties or an enum", list(unconstrained))
	}
}

func acceptsAnything(s *tree.Node) bool {
	if s.Is(tree.Bool) {
		return s.True()
	}
	rest := s.Get("additionalProperties")
	return (s.Get("type") == nil || s.Get("type").Str() == "object") && (rest == nil || acceptsAnything(rest)) &&
		has(s, "$ref", "allOf", "anyOf", "oneOf", "enum", "const", "properties", "patternProperties", "items") == nil
}

// has returns those of the keywords that s has.
func has(s *tree.Node, keywords ...string) (found []string) {
	for _, key := range keywords {
		if s.Get(key) != nil {
			found = append(found, key)
		}
	}
	return found
}

// list quotes the first few distinct names and counts the rest.
func list(names []string) string {
	const shown = 6
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	text := "`" + strings.Join(names[:min(shown, len(names))], "`, `") + "`"
	if len(names) > shown {
		text += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return text
}
