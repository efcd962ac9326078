package mcpcall_test

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestOnlyTheLeasesHolderLooksForUnannouncedTools(t *testing.T) {
	upstream := mcp.NewServer(&mcp.Implementation{Name: "quiet"}, &mcp.ServerOptions{
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: false}},
	})
	addTool(upstream, "old", "Old.", nil)
	f := start(t, nil)
	f.attach(serve(t, handler(upstream, mcp.StreamableHTTPOptions{Stateless: true})).URL, nil)
	addTool(upstream, "fresh", "New.", nil)
	for _, held := range []bool{false, true} {
		check(t, f.SyncLeased(t.Context(), func(string) (bool, error) { return held, nil }))
		equal(t, held, f.tool("fresh") != nil)
	}
}
