//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	textBlock     = `{"type":"text","text":"This is a simple text response for testing."}`
	imageBlock    = `{"type":"image","mimeType":"image/png","data":"cG5n"}`
	resourceBlock = `{"type":"resource","resource":{"uri":"test://note","mimeType":"text/plain","text":%q}}`
)

// pinnedResults are the tools that the key has pinned, most under the names that the conformance suite calls.
var pinnedResults = map[string]string{
	"test_simple_text":            `{"content":[` + textBlock + `]}`,
	"test_image_content":          `{"content":[` + imageBlock + `]}`,
	"test_audio_content":          `{"content":[{"type":"audio","mimeType":"audio/wav","data":"d2F2"}]}`,
	"test_embedded_resource":      fmt.Sprintf(`{"content":[`+resourceBlock+`]}`, "A note."),
	"test_multiple_content_types": fmt.Sprintf(`{"content":[%s,%s,`+resourceBlock+`]}`, textBlock, imageBlock, "A note."),
	"test_error_handling":         `{"isError":true,"content":[{"type":"text","text":"It always fails."}]}`,
	"secret_resource":             fmt.Sprintf(`{"content":[`+resourceBlock+`]}`, `{"password":"hunter2"}`),
	"long_resource":               fmt.Sprintf(`{"content":[`+resourceBlock+`]}`, strings.Repeat("word ", 20_000)),
}

// mcpFixture returns the URL of an MCP server.
func mcpFixture(t *testing.T) string {
	server := mcp.NewServer(&mcp.Implementation{Name: "fixture", Version: "1"}, nil)
	add := func(name, description string, reads bool, handler mcp.ToolHandler) {
		server.AddTool(&mcp.Tool{
			Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: reads},
			InputSchema: json.RawMessage(`{"type":"object","additionalProperties":true}`),
		}, handler)
	}
	for name, canned := range pinnedResults {
		add(name, "Returns a sample.", true, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			result := new(mcp.CallToolResult)
			return result, json.Unmarshal([]byte(canned), result)
		})
	}
	echo := func(_ context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{StructuredContent: req.Params.Arguments}, nil
	}
	add("echo", "Repeats the words that it is given.", true, echo)
	add("wipe", "Erases a disk.", false, echo)
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(func() {
		web.CloseClientConnections()
		web.Close()
	})
	return web.URL
}

// serveMCP starts a server with the fixture as a source. Its key sees those tools and a client-run
// one, but not the namespace "classified".
func (s *shell) serveMCP(args ...string) (url, key string) {
	config := s.file("mcp.json", fmt.Sprintf(`{"mcpServers":{"fixture":{"url":%q}}}`, mcpFixture(s.t)))
	tools := s.file("tools.json", `[{"name":"ring_bell"}]`)
	url = s.serve(append(args, "--mcp-config", config)...).url
	s.run("import", tools, "--source", "desk")
	s.run("import", s.file("hidden.json", `{"openapi":"3.1.0","paths":{"/pay":{"get":{"operationId":"payroll"}}}}`), "--source", "classified")
	create := []string{"toolsets", "create", "team", "--namespace", "fixture", "--namespace", "desk", "--pin", "ring_bell"}
	for name := range pinnedResults {
		create = append(create, "--pin", name)
	}
	s.run(create...)
	return url, s.teamKey("select,call")
}

func (s *shell) teamKey(permissions string) string {
	return strings.TrimSpace(s.run("keys", "create", strings.ReplaceAll(permissions, ",", "-"), "--toolset", "team", "--permissions", permissions))
}
