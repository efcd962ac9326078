package schema

import (
	"encoding/json"
	"strconv"

	"toolcrib/catalog/schema/tree"
)

// A Format is the shape in which an API takes tool definitions.
type Format string

// The formats.
const (
	OpenAI    Format = "openai" // Chat Completions
	Responses Format = "responses"
	Anthropic Format = "anthropic"
	Gemini    Format = "gemini"
	MCP       Format = "mcp"
)

// Formats lists every format.
var Formats = []Format{OpenAI, Responses, Anthropic, Gemini, MCP}

// A Tool is what a provider is told about a tool. Its schemas are normalised.
type Tool struct {
	Name, Description                 string
	Parameters, Output                json.RawMessage
	ReadOnly, Destructive, Idempotent bool
	Deferred                          bool // Anthropic's defer_loading
}

// Declare returns t as one entry of a request's tools. Where a provider refuses part of a schema,
// its copy leaves that out, so validate calls against t.Parameters.
// A format that is not in [Formats] is treated as OpenAI.
func (f Format) Declare(t Tool) json.RawMessage {
	parameters := f.adapt(t.Parameters)
	d := tree.NewObject()
	if f == Responses {
		d.Add("type", tree.NewString("function"))
	}
	d.Add("name", tree.NewString(t.Name))
	if t.Description != "" {
		d.Add("description", tree.NewString(t.Description))
	}
	switch f {
	case Responses:
		// Left unsaid, strict mode is tried, and it makes optional parameters required.
		d.Add("parameters", parameters).Add("strict", tree.NewBool(false))
	case Anthropic:
		d.Add("input_schema", parameters)
		if t.Deferred {
			d.Add("defer_loading", tree.NewBool(true))
		}
	case Gemini:
		d.Add("parametersJsonSchema", parameters)
	case MCP:
		d.Add("inputSchema", parameters)
		// Clients of earlier protocol versions refuse a whole list over any other root.
		if output := f.adapt(t.Output); len(t.Output) > 0 && output.Get("type").Str() == "object" {
			d.Add("outputSchema", output)
		}
		d.Add("annotations", tree.NewObject().
			Add("readOnlyHint", tree.NewBool(t.ReadOnly)).
			Add("destructiveHint", tree.NewBool(t.Destructive)).
			Add("idempotentHint", tree.NewBool(t.Idempotent)))
	default:
		d = tree.NewObject().Add("type", tree.NewString("function")).Add("function", d.Add("parameters", parameters))
	}
	return d.JSON()
}

// List returns the value of a request's "tools" field.
func (f Format) List(declared []json.RawMessage) json.RawMessage {
	open, end := "[", "]"
	if f == Gemini && len(declared) > 0 {
		open, end = `[{"functionDeclarations":[`, "]}]"
	}
	size := len(open) + len(end)
	for _, d := range declared {
		size += len(d) + 1
	}
	out := append(make([]byte, 0, size), open...)
	for i, d := range declared {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, d...)
	}
	return append(out, end...)
}

// adapt returns the provider's copy of a normalised schema.
func (f Format) adapt(normalized []byte) *tree.Node {
	root, err := tree.Parse(normalized, tree.Unlimited)
	if err != nil {
		root = tree.NewObject().Add("type", tree.NewString("object")).Add("properties", tree.NewObject())
	}
	if f != MCP {
		flatten(root)
	}
	walk(root, func(s *tree.Node) {
		for _, p := range s.Get("properties").Fields() {
			spellOut(p.Value)
		}
		if f != MCP {
			s.Delete("discriminator") // its mapping names definitions that may have moved
			giveItems(s)
		}
		if f == Gemini {
			simplifyForGemini(s)
		}
	})
	return root
}

// spellOut turns a boolean schema into the object that means the same.
func spellOut(s *tree.Node) {
	if s.True() {
		*s = *tree.NewObject()
	} else if s.Is(tree.Bool) {
		*s = *tree.NewObject().Add("not", tree.NewObject())
	}
}

// giveItems gives an array the object under "items" that OpenAI and Gemini insist on.
func giveItems(s *tree.Node) {
	if !s.Get("type").Has("array") {
		return
	}
	if items := s.Get("items"); items.Is(tree.Bool) && !items.True() && s.Get("maxItems") == nil {
		s.Add("maxItems", &tree.Node{Kind: tree.Number, Text: strconv.Itoa(len(s.Get("prefixItems").List()))})
	}
	s.Ensure("items", tree.Object)
}

// simplifyForGemini removes the keywords that Gemini is known to stumble on. Those that
// constrain a value move to its description.
func simplifyForGemini(s *tree.Node) {
	if v := s.Delete("const"); v != nil {
		s.Set("enum", tree.NewArray(v))
	}
	s.Delete("title")
	s.Delete("examples")
	for _, key := range []string{"format", "exclusiveMinimum", "exclusiveMaximum"} {
		if v := s.Delete(key); v != nil {
			remark(s, key+": "+v.Text)
		}
	}
}
