package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

var (
	parameterKeys = []string{
		"parameters", "inputSchema", "input_schema", "parametersJsonSchema", "parameters_json_schema",
		"parameter_definitions", "args_schema", "arguments", "args", "params", "schema",
	}
	outputKeys = []string{"outputSchema", "output_schema", "responseJsonSchema", "response_json_schema"}
	plainKeys  = []string{"name", "title", "description", "namespace", "tags", "examples", "effect", "idempotent", "annotations"}
)

// first returns the value of the first key that n has and that is not null.
func first(n *tree.Node, keys ...string) *tree.Node {
	for _, key := range keys {
		if v := n.Get(key); !v.Is(tree.Null) {
			return v
		}
	}
	return nil
}

// unwrap returns the function inside an entry of OpenAI's chat API or of Bedrock, or else n.
func unwrap(n *tree.Node) *tree.Node {
	if inner := first(n, "function", "toolSpec"); inner.Is(tree.Object) {
		return inner
	}
	return n
}

// resemblesTool tells a tool from other objects with a name, such as a package's manifest or an
// OpenAPI parameter.
func resemblesTool(n *tree.Node) bool {
	if unwrap(n) != n || n.Get("type").Str() == "function" {
		return true
	}
	return n.Get("name") != nil && n.Get("in") == nil && (first(n, parameterKeys...) != nil ||
		!slices.ContainsFunc(n.Members, func(m tree.Member) bool { return !slices.Contains(plainKeys, m.Key) }))
}

// definition reads one entry, whose name defaults to key. With an error it still returns the name.
func definition(n *tree.Node, key string) (catalog.Definition, error) {
	if !n.Is(tree.Object) {
		return catalog.Definition{Name: key}, fmt.Errorf("want a tool, found %s", n.Kind)
	}
	e := entry{outer: n, inner: unwrap(n)}
	def := catalog.Definition{Name: cmp.Or(e.text("name"), key)}
	parameters := e.get(parameterKeys...)
	// Anthropic calls its ordinary tools "custom"; OpenAI's custom tools take free text.
	if kind := n.Get("type").Str(); kind != "" && kind != "function" && (parameters == nil || def.Name == "") {
		def.Name = cmp.Or(def.Name, n.Get(kind).Get("name").Str(), kind)
		return def, fmt.Errorf("a tool of type %q is not a function with JSON arguments", kind)
	}
	if e.err == nil && strings.TrimSpace(def.Name) == "" {
		if len(n.Members) == 1 && e.inner == n && n.Members[0].Value.Is(tree.Object) && parameters == nil {
			def.Name = n.Members[0].Key // as in Gemini's {"googleSearch": {}}
			return def, errors.New("it has no name; a provider's hosted tool is not a function")
		}
		return def, errors.New("it has no name")
	}
	bedrock := parameters.Get("json") != nil && len(parameters.Members) == 1 && e.get("inputSchema") != nil
	if bedrock {
		parameters = parameters.Get("json")
	}
	annotations := entry{inner: e.get("annotations")}
	def.Namespace, def.Tags, def.Examples = e.text("namespace"), e.texts("tags"), e.requests()
	def.Description = cmp.Or(e.text("description"), e.get("title").Str(), annotations.get("title").Str())
	def.Parameters = e.schema("parameters", parameters)
	def.OutputSchema = e.schema("output schema", e.output())
	def.Idempotent = e.flag(false, "idempotent") || annotations.flag(false, "idempotentHint", "idempotent_hint")

	mcp := e.get("inputSchema") != nil && !bedrock || annotations.inner.Is(tree.Object)
	switch def.Effect = catalog.Effect(strings.ToLower(strings.TrimSpace(e.text("effect")))); {
	case def.Effect != "":
		if !slices.Contains([]catalog.Effect{catalog.Read, catalog.Write, catalog.Destructive}, def.Effect) {
			return def, fmt.Errorf("effect: want read, write or destructive, found %.40q", def.Effect)
		}
	case !mcp:
	case annotations.flag(false, "readOnlyHint", "read_only_hint"):
		def.Effect = catalog.Read
	case annotations.flag(true, "destructiveHint", "destructive_hint"):
		def.Effect = catalog.Destructive
	default:
		def.Effect = catalog.Write
	}
	return def, cmp.Or(e.err, annotations.err)
}

// An entry reads a tool's fields, from the function or else from its wrapper, and keeps the
// first error.
type entry struct {
	outer, inner *tree.Node
	err          error
}

func (e *entry) get(keys ...string) *tree.Node {
	return cmp.Or(first(e.inner, keys...), first(e.outer, keys...))
}

func (e *entry) fail(field, want string, v *tree.Node) {
	if e.err == nil {
		e.err = fmt.Errorf("%s: want %s, found %s", field, want, v.Kind)
	}
}

func (e *entry) text(key string) string {
	v := e.get(key)
	if v != nil && !v.Is(tree.String) {
		e.fail(key, "a string", v)
	}
	return v.Str()
}

func (e *entry) flag(otherwise bool, keys ...string) bool {
	v := e.get(keys...)
	if v == nil {
		return otherwise
	}
	b, ok := v.Truth()
	if !ok {
		e.fail(keys[0], "true or false", v)
	}
	return b
}

// items returns a list's items, or a lone value as a list of one.
func (e *entry) items(key string) []*tree.Node {
	v := e.get(key)
	if v != nil && !v.Is(tree.Array) {
		return []*tree.Node{v}
	}
	return v.List()
}

func (e *entry) texts(key string) []string {
	var list []string
	for _, v := range e.items(key) {
		if v.Kind >= tree.Array {
			e.fail(key, "strings", v)
		} else if v.Text != "" {
			list = append(list, v.Text)
		}
	}
	return list
}

// requests returns the examples that are requests. Some lists keep sample arguments there.
func (e *entry) requests() []string {
	var list []string
	for _, v := range e.items("examples") {
		if v.Str() != "" {
			list = append(list, v.Text)
		}
	}
	return list
}

// output returns the result's schema. Gemini's key for it, "response", is prose in other lists.
func (e *entry) output() *tree.Node {
	if v := e.get("response"); v.Get("type").Is(tree.String) {
		return cmp.Or(e.get(outputKeys...), v)
	}
	return e.get(outputKeys...)
}

func (e *entry) schema(field string, v *tree.Node) json.RawMessage {
	if v == nil {
		return nil
	}
	if v.Is(tree.Number) {
		e.fail(field, "a schema", v)
	}
	return v.JSON()
}
