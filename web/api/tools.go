package api

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

// A Tool is a tool with its current version.
type Tool struct {
	Name         string   `json:"name"`
	OriginalName string   `json:"original_name" doc:"The name that its source gave it."`
	Namespace    string   `json:"namespace"`
	Source       string   `json:"source"`
	Tags         []string `json:"tags,omitempty"`
	Version      int      `json:"version"`
	catalog.Spec
	UpdatedAt time.Time `json:"updated_at" doc:"When this version was made."`
}

func showTool(t *catalog.Tool) Tool {
	return Tool{
		Name: t.Name, OriginalName: t.OriginalName, Namespace: t.Namespace, Source: t.Source, Tags: t.Tags,
		Version: t.Version, Spec: t.Current.Spec, UpdatedAt: t.Current.CreatedAt,
	}
}

// ToolPath names a tool.
type ToolPath struct {
	Name string `path:"name"`
}

// A tagged reply has an ETag that an edit can send back as If-Match.
type tagged[T any] struct {
	ETag string `header:"ETag"`
	Body T
}

func etag(version int) string { return `"` + strconv.Itoa(version) + `"` }

func (s *server) toolRoutes() {
	handle(s, route{pattern: "GET /v1/tools", id: "list-tools", summary: "List tools by name", anyOf: readers}, s.listTools)
	handle(s, route{pattern: "POST /v1/tools", id: "create-tool", summary: "Add a tool", anyOf: admins, status: http.StatusCreated}, s.createTool)
	handle(s, route{pattern: "GET /v1/tools/{name}", id: "get-tool", summary: "Read a tool", anyOf: readers}, s.getTool)
	handle(s, route{pattern: "GET /v1/tools/{name}/versions", id: "list-versions", summary: "List a tool's versions, newest first", anyOf: admins}, s.listVersions)
	handle(s, route{pattern: "POST /v1/tools/{name}/versions", id: "create-version", summary: "Add a version to a tool", anyOf: admins, status: http.StatusCreated}, s.createVersion)
	handle(s, route{pattern: "GET /v1/tools/{name}/versions/{version}", id: "get-version", summary: "Read one version", anyOf: admins}, s.getVersion)
}

func (s *server) listTools(_ context.Context, in *struct {
	Paging
	Namespaces []string `query:"namespace,explode"`
	Tags       []string `query:"tag,explode"`
	Source     string   `query:"source"`
}) (*reply[Page[Tool]], error) {
	filter := catalog.Filter{Namespaces: in.Namespaces, Tags: in.Tags}
	tools := where(s.Catalog.Snapshot().Tools(in.Cursor), func(t *catalog.Tool) bool {
		return filter.Passes(t) && (in.Source == "" || t.Source == in.Source)
	})
	return pageOf(tools, in.Limit, func(t *catalog.Tool) (Tool, string) { return showTool(t), t.Name }), nil
}

func (s *server) createTool(ctx context.Context, in *struct{ Body catalog.Definition }) (*tagged[Tool], error) {
	t, err := s.Catalog.Create(ctx, access.Key(ctx).Name, in.Body)
	if err != nil {
		return nil, err
	}
	return &tagged[Tool]{etag(t.Version), showTool(t)}, nil
}

func (s *server) getTool(_ context.Context, in *ToolPath) (*tagged[Tool], error) {
	t, err := s.Catalog.Snapshot().Tool(in.Name)
	if err != nil {
		return nil, err
	}
	return &tagged[Tool]{etag(t.Version), showTool(t)}, nil
}

func (s *server) listVersions(ctx context.Context, in *struct {
	ToolPath
	Paging
}) (*reply[Page[*catalog.Version]], error) {
	t, err := s.Catalog.Snapshot().Tool(in.Name)
	if err != nil {
		return nil, err
	}
	before := math.MaxInt
	if in.Cursor != "" {
		if before, err = strconv.Atoi(in.Cursor); err != nil || before < 1 {
			return nil, catalog.FieldErrorf("cursor", "pass a next_cursor from this list as it is")
		}
	}
	versions, err := s.Catalog.Versions(ctx, t, min(before-1, t.Latest), in.Limit+1)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(versions), in.Limit, func(v *catalog.Version) (*catalog.Version, string) {
		return v, strconv.Itoa(v.Number)
	}), nil
}

func (s *server) getVersion(ctx context.Context, in *struct {
	ToolPath
	Version int `path:"version" minimum:"1"`
}) (*reply[*catalog.Version], error) {
	t, err := s.Catalog.Snapshot().Tool(in.Name)
	if err != nil {
		return nil, err
	}
	v, err := s.Catalog.Version(ctx, t, in.Version)
	return &reply[*catalog.Version]{v}, err
}

func (s *server) createVersion(ctx context.Context, in *struct {
	ToolPath
	IfMatch string `header:"If-Match" doc:"The tool's ETag. The edit is refused if the tool has changed since."`
	Body    catalog.Edit
}) (*tagged[*catalog.Version], error) {
	var base int
	if tag := strings.Trim(strings.TrimPrefix(in.IfMatch, "W/"), `"`); tag != "" && tag != "*" {
		var err error
		if base, err = strconv.Atoi(tag); err != nil || base < 1 {
			return nil, catalog.Stale.Errorf("If-Match is not one of this tool's ETags: reload it and edit again")
		}
	}
	v, err := s.Catalog.Edit(ctx, access.Key(ctx).Name, in.Name, base, in.Body)
	if err != nil {
		return nil, err
	}
	return &tagged[*catalog.Version]{etag(v.Number), v}, nil
}
