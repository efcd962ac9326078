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
	"toolcrib/router"
	"toolcrib/toolcall"
	"toolcrib/web/api"
)

// lists reports whether a name is one of the endpoint's own tools, or pinned for the key.
func (s *server) lists(key *catalog.Key, name string) bool {
	return name == agentloop.SearchTools.Name || name == agentloop.CallTool.Name ||
		slices.Contains(s.Catalog.Snapshot().Scope(key).Pinned(), name)
}

// canRun reports whether the endpoint can call a version: a client-run tool is of no use here.
func canRun(snapshot *catalog.Snapshot, t *catalog.Tool, v *catalog.Version) bool {
	source, err := snapshot.Source(t.Source)
	return err == nil && !toolcall.ClientRuns(source, v)
}

// runnable selects among the tools that the endpoint can call.
type runnable struct{ *api.Services }

func (r runnable) Select(ctx context.Context, key *catalog.Key, req *router.Request) (*router.Selection, error) {
	snapshot := r.Catalog.Snapshot()
	scope := snapshot.Scope(key)
	names, mixed := []string{""}, false // no tool has that name, and an empty list would let all through
	for t := range scope.Tools("") {
		switch {
		case !scope.Sees(t):
		case canRun(snapshot, t, t.Current):
			names = append(names, t.Name)
		default:
			mixed = true
		}
	}
	if mixed {
		req.Filter.Names = names
	}
	return r.Services.Select(ctx, key, req)
}

// list returns the tools that the key has the permission to use.
func (s *server) list(ctx context.Context, key *catalog.Key) ([]*mcp.Tool, error) {
	snapshot := s.Catalog.Snapshot()
	scope := snapshot.Scope(key)
	var tools []*mcp.Tool
	if key.Has(catalog.MaySelect) {
		search := agentloop.SearchTools
		search.Description += namespaces(snapshot, scope)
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
		if canRun(snapshot, t, v) {
			tools = append(tools, declare(v.Shown(snapshot.Declaration(t, v, schema.MCP, false))))
		}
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
func namespaces(snapshot *catalog.Snapshot, scope catalog.Scope) string {
	sizes := map[string]int{}
	for t := range scope.Tools("") {
		if t.Namespace != "" && scope.Sees(t) && canRun(snapshot, t, t.Current) {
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
