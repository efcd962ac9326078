package agentloop

import (
	"context"
	"encoding/json"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/lint"
	"toolcrib/catalog/schema"
	"toolcrib/router"
	"toolcrib/toolcall"
)

// The two tools with which a model recovers from a routing miss, without its declared tools changing.
var (
	SearchTools = schema.Tool{
		Name: "search_tools", ReadOnly: true, Idempotent: true,
		Description: "Finds more tools. Use it when none of your tools does what is needed.",
		Parameters:  []byte(`{"type":"object","properties":{"query":{"type":"string","description":"What needs doing, in a sentence."}},"required":["query"]}`),
	}
	CallTool = schema.Tool{
		Name: "call_tool", Destructive: true,
		Description: "Calls a tool that search_tools has found.",
		Parameters: []byte(`{"type":"object","properties":{"name":{"type":"string"},` +
			`"arguments":{"type":"object","description":"As that tool's schema says.","additionalProperties":true}},"required":["name"]}`),
	}
)

// Unwrap returns the call inside one to [CallTool], and any other as it is. If there is no name
// inside, the name is empty, which no tool has.
func Unwrap(name string, arguments []byte) (string, json.RawMessage) {
	if name != CallTool.Name {
		return name, arguments
	}
	outer, err := schema.ParseArguments(arguments)
	if err != nil || outer.Get("arguments") == nil {
		return outer.Get("name").Str(), nil
	}
	return outer.Get("name").Str(), outer.Get("arguments").JSON()
}

// Misplaced refuses a call to [CallTool] of which [Unwrap] would lose a part.
func Misplaced(name string, arguments []byte) *toolcall.Error {
	if name != CallTool.Name {
		return nil
	}
	outer, err := schema.ParseArguments(arguments)
	if err != nil {
		return toolcall.Schema.Errorf("%v", err)
	}
	if outer.Delete("arguments"); outer.Get("name").Str() == "" || len(outer.Fields()) > 1 {
		return toolcall.Schema.Errorf("call_tool takes a tool's name as name, and all else inside arguments")
	}
	return nil
}

// Search answers a call to [SearchTools] with the few best of a key's tools.
func Search(ctx context.Context, r Selector, key *catalog.Key, arguments []byte, serverOnly bool) (*toolcall.Result, []router.Match, error) {
	parsed, _ := schema.ParseArguments(arguments)
	query := strings.TrimSpace(parsed.Get("query").Str())
	if query == "" {
		return toolcall.Schema.Errorf("query: give a sentence that says what needs doing").Result(), nil, nil
	}
	const few = 5
	req := &router.Request{Query: query, K: few, Format: schema.Anthropic, Unpinned: true, ServerOnly: serverOnly}
	s, err := r.Select(ctx, key, req)
	if catalog.Invalid.Is(err) {
		req.K = 0 // the router may allow fewer, and its default is within its limit
		s, err = r.Select(ctx, key, req)
	}
	if err != nil {
		return nil, nil, err
	}
	found := &toolcall.Result{Status: toolcall.OK, Content: string(s.Tools), Notes: []string{"Call any of these with call_tool."}}
	found.Flagged = lint.Instructions(found.Content) != ""
	return found, s.Matches, nil
}
