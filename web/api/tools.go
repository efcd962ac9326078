package api

import (
	"context"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/lint"
	"toolcrib/catalog/schema"
	"toolcrib/web/access"
)

// A Tool is a tool at the version that the key is served.
type Tool struct {
	Name         string   `json:"name"`
	OriginalName string   `json:"original_name" doc:"The name that its source gave it."`
	Namespace    string   `json:"namespace"`
	Tags         []string `json:"tags,omitempty"`
	Version      int      `json:"version"`
	catalog.Spec
	UpdatedAt   time.Time `json:"updated_at" doc:"When this version was made."`
	Status      string    `json:"status" enum:"active,deprecated,disabled,deleted"`
	Replacement string    `json:"replacement,omitempty"`

	Source        string         `json:"source,omitempty" doc:"For admins."`
	Policy        catalog.Policy `json:"policy,omitzero" doc:"For admins."`
	Prerequisites []string       `json:"prerequisites,omitempty" doc:"For admins: those that were declared."`
	Held          *catalog.Held  `json:"held,omitempty" doc:"For admins."`
}

func (v viewer) showTool(ctx context.Context, t *catalog.Tool) (_ Tool, err error) {
	version := t.Current
	if !v.admin {
		if _, version, err = v.scope.Resolve(ctx, t.Name); err != nil {
			return Tool{}, err
		}
	}
	shown := Tool{
		Name: t.Name, OriginalName: t.OriginalName, Namespace: t.Namespace, Tags: t.Tags, Version: version.Number,
		Spec: version.Spec, UpdatedAt: version.CreatedAt, Status: v.Status(t), Replacement: v.scope.Replacement(t),
	}
	shown.Effect = v.Effect(t, version)
	if v.admin {
		shown.Source, shown.Policy, shown.Held, shown.Prerequisites = t.Source, t.Policy, t.Held, t.Prerequisites
	} else {
		shown.HTTP, shown.Renames, shown.Parameters = nil, nil, schema.Without(version.Parameters, v.Bound(t))
	}
	return shown, nil
}

// toolReply turns the result of a catalog method into a handler's.
func (s *server) toolReply(ctx context.Context) func(*catalog.Tool, error) (*tagged[Tool], error) {
	return func(t *catalog.Tool, err error) (*tagged[Tool], error) {
		if err != nil {
			return nil, err
		}
		v := s.viewer(ctx)
		shown, err := v.showTool(ctx, t)
		if !v.admin {
			return tag(shown, shown), err
		}
		return tag(t, shown), err
	}
}

func (s *server) toolRoutes() {
	s.handle(route{"GET /v1/tools", "list-tools", "List tools by name", readers, ok}, s.listTools)
	s.handle(route{"POST /v1/tools", "create-tool", "Add a tool", admins, created}, s.createTool)
	s.handle(route{"GET /v1/tools/{name}", "get-tool", "Read a tool", readers, ok}, s.getTool)
	s.handle(route{"PATCH /v1/tools/{name}", "patch-tool", "Tag, disable or deprecate a tool, or set its policy", admins, ok}, s.patchTool)
	s.handle(route{"DELETE /v1/tools/{name}", "delete-tool", "Delete a tool, reversibly", admins, noContent}, s.deleteTool)
	s.handle(route{"POST /v1/tools/{name}/restore", "restore-tool", "Undo a deletion", admins, ok}, s.restoreTool)
	s.handle(route{"GET /v1/tools/{name}/lint", "lint-tool", "Get advice on a tool", admins, ok}, s.lintTool)
	s.handle(route{"GET /v1/lint", "lint", "Get advice on each tool", admins, ok}, s.lintTools)
}

// A ToolQuery picks a page of tools.
type ToolQuery struct {
	Paging
	Namespaces []string `query:"namespace,explode"`
	Tags       []string `query:"tag,explode"`
	Toolset    string   `query:"toolset"`
	Source     string   `query:"source" doc:"For admins."`
	Status     string   `query:"status" enum:"active,deprecated,disabled,deleted,held" doc:"By default, all but deleted."`
}

func (q *ToolQuery) passes(v viewer, t *catalog.Tool) bool {
	status := v.Status(t)
	return v.Excludes(&catalog.Filter{Namespaces: q.Namespaces, Tags: q.Tags}, t) == "" &&
		(q.Source == "" || v.admin && t.Source == q.Source) &&
		(q.Status == status || !t.Deleted && (q.Status == "" || q.Status == "held" && v.admin && t.Held != nil))
}

func toolName(t *catalog.Tool) string { return t.Name }

func pageOfTools[Item any](v viewer, q *ToolQuery, show func(*catalog.Tool) (Item, error)) (*reply[Page[Item]], error) {
	scope, err := v.scope.Narrow(q.Toolset)
	if err != nil {
		return nil, err
	}
	return pageOf(where(scope.Tools(q.Cursor), func(t *catalog.Tool) bool { return q.passes(v, t) }), q.Limit, toolName, show)
}

func (v viewer) listTools(ctx context.Context, q *ToolQuery) (*reply[Page[Tool]], error) {
	return pageOfTools(v, q, func(t *catalog.Tool) (Tool, error) { return v.showTool(ctx, t) })
}

func (s *server) listTools(ctx context.Context, q *ToolQuery) (*reply[Page[Tool]], error) {
	return s.viewer(ctx).listTools(ctx, q)
}

// A NewTool is a tool that is typed in.
type NewTool struct {
	catalog.Definition
	Policy catalog.Policy `json:"policy,omitzero"`
}

func (s *server) createTool(ctx context.Context, in *struct{ Body NewTool }) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Create(ctx, access.Key(ctx), in.Body.Definition, in.Body.Policy))
}

func (s *server) getTool(ctx context.Context, in *Named) (*tagged[Tool], error) {
	t, err := s.viewer(ctx).scope.Tool(in.Name)
	if err == nil && t.Deleted {
		err = catalog.NotFound.Errorf("tool %q is deleted: restore it to have it back", t.Name)
	}
	return s.toolReply(ctx)(t, err)
}

func (s *server) patchTool(ctx context.Context, in *editedWith[catalog.ToolPatch]) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Patch(ctx, access.Key(ctx), in.target(), in.Body))
}

func (s *server) deleteTool(ctx context.Context, in *Edited) (*struct{}, error) {
	_, err := s.Catalog.Delete(ctx, access.Key(ctx), in.target())
	return nil, err
}

func (s *server) restoreTool(ctx context.Context, in *Edited) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Restore(ctx, access.Key(ctx), in.target()))
}

// Advice is what lint finds in one tool.
type Advice struct {
	Tool     string         `json:"tool"`
	Findings []lint.Finding `json:"findings" nullable:"false"`
}

func (s *server) lintTool(ctx context.Context, in *Named) (*reply[Advice], error) {
	t, err := s.viewer(ctx).scope.Tool(in.Name)
	if err != nil {
		return nil, err
	}
	return replyWith(s.advise(ctx, t))
}

func (s *server) lintTools(ctx context.Context, q *ToolQuery) (*reply[Page[Advice]], error) {
	return pageOfTools(s.viewer(ctx), q, func(t *catalog.Tool) (Advice, error) { return s.advise(ctx, t) })
}

func (s *server) advise(ctx context.Context, t *catalog.Tool) (Advice, error) {
	findings, err := s.Router.Lint(ctx, t)
	return Advice{t.Name, findings}, err
}
