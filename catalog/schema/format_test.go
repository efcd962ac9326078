package schema

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"

	"toolcrib/catalog/schema/tree"
)

var propertyName = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)

// checkDeclared applies a provider's rules to its copy of a schema, and returns the copy.
func checkDeclared(t *testing.T, f Format, normalized []byte) []byte {
	t.Helper()
	declared := f.Declare(Tool{Name: "t", Parameters: normalized})
	n, err := tree.Parse(declared, tree.Unlimited)
	if err != nil {
		t.Fatal(err)
	}
	root := map[Format]*tree.Node{
		OpenAI: n.Get("function").Get("parameters"), Responses: n.Get("parameters"),
		Anthropic: n.Get("input_schema"), Gemini: n.Get("parametersJsonSchema"), MCP: n.Get("inputSchema"),
	}[f]
	refuse := func(broken bool, rule string) {
		if broken {
			t.Fatalf("%s refuses %s: %s", f, rule, declared)
		}
	}
	refuse(root.Get("type").Str() != "object" || !root.Get("properties").Is(tree.Object), "a root that is not an object with properties")
	for _, key := range []string{"$ref", "oneOf", "anyOf", "allOf", "enum", "const", "not"} {
		refuse(f != MCP && root.Get(key) != nil, key+" at the root")
	}
	walk(root, func(s *tree.Node) {
		refuse(f != MCP && s.Get("type").Has("array") && !s.Get("items").Is(tree.Object), "an array without items")
		for _, p := range s.Get("properties").Fields() {
			refuse(!propertyName.MatchString(p.Key) || !p.Value.Is(tree.Object), "the property "+p.Key)
		}
		for _, m := range s.Members {
			refuse(f == Gemini && slices.Contains([]string{"$schema", "const", "discriminator", "examples", "exclusiveMinimum", "exclusiveMaximum"}, m.Key), m.Key)
		}
	})
	return root.JSON()
}

func TestEachFormatHasItsShape(t *testing.T) {
	const s = `{"type":"object","properties":{}}`
	const head = `"name":"t","description":"D",`
	tool := Tool{Name: "t", Description: "D", Parameters: []byte(s), Output: []byte(s), ReadOnly: true, Deferred: true}
	for f, want := range map[Format]string{
		OpenAI:    `[{"type":"function","function":{` + head + `"parameters":` + s + `}}]`,
		Responses: `[{"type":"function",` + head + `"parameters":` + s + `,"strict":false}]`,
		Anthropic: `[{` + head + `"input_schema":` + s + `,"defer_loading":true}]`,
		Gemini:    `[{"functionDeclarations":[{` + head + `"parametersJsonSchema":` + s + `}]}]`,
		MCP: `[{` + head + `"inputSchema":` + s + `,"outputSchema":` + s +
			`,"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":false}}]`,
	} {
		if got := f.List([]json.RawMessage{f.Declare(tool)}); string(got) != want {
			t.Errorf("%s:\ngot  %s\nwant %s", f, got, want)
		}
		if got := f.List(nil); string(got) != "[]" {
			t.Errorf("%s: an empty list is %s", f, got)
		}
	}
}

const union = `{"allOf":[{"properties":{"id":{}},"required":["id"]}],"oneOf":[
	{"properties":{"by":{"const":1},"a":{"type":"array"}},"required":["by","a"]},
	{"properties":{"by":{"const":2}},"required":["by"]}]}`

func TestRootCombinatorsAreMerged(t *testing.T) {
	out, _ := normalized(t, union)
	want := `{"type":"object","properties":{"id":{},"by":{"anyOf":[{"const":1},{"const":2}]},"a":{"type":"array","items":{}}},` +
		`"required":["id","by"],"description":"Give by and a, or by"}`
	if got := checkDeclared(t, OpenAI, out); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
