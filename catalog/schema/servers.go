package schema

import (
	"encoding/json"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A Server is a model server that understands less of JSON Schema than the API it imitates.
type Server string

// The servers.
const (
	Ollama   Server = "ollama"
	LlamaCpp Server = "llama.cpp"
)

// maxInlinedBytes bounds how much a schema grows when its references are replaced.
const maxInlinedBytes = 64 << 10

// Adapt returns the server's copy of a normalised schema. Constraints that the server would drop or
// refuse move to descriptions. Any other server gets the schema itself.
func (s Server) Adapt(normalized json.RawMessage) json.RawMessage {
	if s != Ollama && s != LlamaCpp {
		return normalized
	}
	root := OpenAI.adapt(normalized)
	if s == Ollama {
		inlineReferences(root)
		walk(root, simplifyForOllama)
	} else {
		// One pattern that its grammars cannot express fails the whole request.
		walk(root, func(n *tree.Node) { moveToDescription(n, "pattern", "format") })
	}
	return root.JSON()
}

// Embeddable returns a copy of a normalised schema that has no references, and so can be part of
// another. Where a definition recurs, or the copy grows too large, only its type is kept.
func Embeddable(normalized json.RawMessage) json.RawMessage {
	root := OpenAI.adapt(normalized)
	inlineReferences(root)
	return root.JSON()
}

func inlineReferences(root *tree.Node) {
	original := newDocument(root.Clone())
	root.Delete("$defs")
	budget := maxInlinedBytes
	var expand func(s *tree.Node, open []*tree.Node)
	expand = func(s *tree.Node, open []*tree.Node) {
		for s.Get("$ref") != nil {
			target := original.target(s)
			s.Delete("$ref")
			whole := budget > 0 && target != nil && !slices.Contains(open, target)
			if whole {
				budget -= len(target.JSON())
				open = append(open, target)
			}
			for _, m := range target.Fields() {
				if (whole || m.Key == "type") && s.Get(m.Key) == nil {
					s.Add(m.Key, m.Value.Clone())
				}
			}
		}
		children(s, func(sub *tree.Node) { expand(sub, open) })
	}
	expand(root, []*tree.Node{original.root})
}

// simplifyForOllama restates s in the few keywords that Ollama passes on to a model.
func simplifyForOllama(s *tree.Node) {
	if s.Get("allOf") != nil {
		for _, part := range s.Get("allOf").List() {
			for _, m := range part.Fields() {
				if s.Get(m.Key) == nil && m.Key != "properties" && m.Key != "required" {
					s.Add(m.Key, m.Value)
				}
			}
		}
		if merged := (&flattener{document: newDocument(s), budget: maxConjuncts}).merge(s); len(merged.order) > 0 {
			properties := tree.NewObject()
			for _, name := range merged.order {
				properties.Add(name, merged.schemas[name].Clone())
			}
			s.Set("properties", properties)
			s.Set("required", tree.NewArray(merged.required...))
		}
		s.Delete("allOf")
	}
	if v := s.Delete("oneOf"); v != nil && s.Get("anyOf") == nil {
		s.Add("anyOf", v)
	}
	if v := s.Delete("const"); v != nil {
		s.Set("enum", tree.NewArray(v))
	}
	moveToDescription(s, "default", "format", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
		"multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems")
}

func moveToDescription(s *tree.Node, keys ...string) {
	var notes []string
	for _, key := range keys {
		if v := s.Delete(key); v.Str() != "" {
			notes = append(notes, key+": "+v.Text)
		} else if v != nil {
			notes = append(notes, key+": "+string(v.JSON()))
		}
	}
	if len(notes) > 0 {
		remark(s, strings.Join(notes, ", "))
	}
}
