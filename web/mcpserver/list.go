package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

// lists reports whether a name is one of the endpoint's own tools, or pinned for the key.
func (s *server) lists(key *catalog.Key, name string) bool {
	return name == agentloop.SearchTools.Name || name == agentloop.CallTool.Name ||
		slices.Contains(s.Catalog.Snapshot().Scope(key).Pinned(), name)
}

// list returns the tools that the key has the permission to use.
func (s *server) list(ctx context.Context, key *catalog.Key) ([]*mcp.Tool, error) {
	snapshot := s.Catalog.Snapshot()
	scope := snapshot.Scope(key).ServerOnly()
	var tools []*mcp.Tool
	if key.Has(catalog.MaySelect) {
		search := agentloop.SearchTools
		search.Description += namespaces(scope)
		tools = append(tools, declare(search))
	}
	if !key.Has(catalog.MayCall) {
		return tools, nil
	}
	tools = append(tools, declare(agentloop.CallTool))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(scope.Pinned()))) {
		t, v, err := scope.Resolve(ctx, name)
		if err != nil {
			return nil, err
		}
		tools = append(tools, declare(v.Shown(snapshot.Declaration(t, v, schema.MCP, false))))
	}
	return tools, nil
}

// declare leaves out the output schema, which a result that was cut or redacted may not fit.
func declare(t schema.Tool) *mcp.Tool {
	return &mcp.Tool{
		Name: t.Name, Description: t.Description, InputSchema: t.Parameters,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: &t.Destructive, IdempotentHint: t.Idempotent},
	}
}

// namespaces returns a sentence that names a scope's largest namespaces, so that a model knows
// what a search could find.
func namespaces(scope catalog.Scope) string {
	sizes := map[string]int{}
	for t := range scope.Tools("") {
		if t.Namespace != "" && scope.Sees(t) {
			sizes[t.Namespace]++
		}
	}
	if len(sizes) == 0 {
		return ""
	}
	names := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], strings.Compare(a, b)) })
	room := 800 // bytes: some clients cut a description at 1,024
	for i, name := range names {
		if room -= len(name) + len(", "); room < 0 {
			names = append(names[:i], fmt.Sprintf("and %d more", len(names)-i))
			break
		}
	}
	return " It has tools for: " + strings.Join(names, ", ") + "."
}
