package api

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

// A Version is a version and where it stands.
type Version struct {
	catalog.Version
	State     catalog.State `json:"state" enum:"current,superseded,retired,held,rejected"`
	RetiresAt time.Time     `json:"retires_at,omitzero" doc:"When it stops being served, unless a toolset pins it."`
	Reasons   []string      `json:"reasons,omitempty" doc:"Why it is held."`
}

func (v viewer) showVersion(t *catalog.Tool, version *catalog.Version) Version {
	shown := Version{Version: *version, State: v.State(t, version.Number), RetiresAt: t.Retires[version.Number]}
	if shown.State == catalog.StateHeld {
		shown.Reasons = t.Held.Reasons
	}
	return shown
}

// Numbered names a version.
type Numbered struct {
	Version int `path:"version" minimum:"1"`
}

type editedVersion struct {
	Edited
	Numbered
}

func (s *server) versionRoutes() {
	const versions = "/v1/tools/{name}/versions"
	s.handle(route{"GET " + versions, "list-versions", "List a tool's versions, newest first", admins, ok}, s.listVersions)
	s.handle(route{"POST " + versions, "create-version", "Add a version, which is held if it breaks callers", admins, created}, s.createVersion)
	s.handle(route{"GET " + versions + "/{version}", "get-version", "Read one version", admins, ok}, s.getVersion)
	s.handle(route{"POST " + versions + "/{version}/publish", "publish-version", "Make a held version current", admins, ok}, s.publish)
	s.handle(route{"POST " + versions + "/{version}/reject", "reject-version", "Drop a held version", admins, ok}, s.reject)
	s.handle(route{"POST /v1/tools/{name}/rollback", "rollback", "Make an earlier version current again", admins, ok}, s.rollback)
	s.handle(route{"POST /v1/tools/{name}/preview", "preview-version", "See an edit's diff and the checks that it would break", admins, ok}, s.previewVersion)
	s.handle(route{"GET /v1/tools/{name}/diff", "diff", "Compare two versions", admins, ok}, s.diff)
}

func (s *server) listVersions(ctx context.Context, in *struct {
	Named
	Paging
}) (*reply[Page[Version]], error) {
	v := s.viewer(ctx)
	t, err := v.scope.Tool(in.Name)
	atMost, cursorErr := in.atMost()
	if err := cmp.Or(err, cursorErr); err != nil {
		return nil, err
	}
	versions, err := v.Versions(ctx, t, int(min(atMost, int64(t.Latest))), in.Limit+1)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(versions), in.Limit,
		func(version *catalog.Version) string { return strconv.Itoa(version.Number) },
		func(version *catalog.Version) (Version, error) { return v.showVersion(t, version), nil })
}

func (s *server) getVersion(ctx context.Context, in *struct {
	Named
	Numbered
}) (*reply[Version], error) {
	v := s.viewer(ctx)
	t, err := v.scope.Tool(in.Name)
	if err != nil {
		return nil, err
	}
	version, err := v.Version(ctx, t, in.Version)
	if err != nil {
		return nil, err
	}
	return &reply[Version]{v.showVersion(t, version)}, nil
}

func (s *server) createVersion(ctx context.Context, in *editedWith[catalog.Edit]) (*tagged[Version], error) {
	t, version, err := s.Catalog.Edit(ctx, access.Key(ctx), in.target(), in.Body)
	if err != nil {
		return nil, err
	}
	return tag(t, s.viewer(ctx).showVersion(t, version)), nil
}

func (s *server) previewVersion(ctx context.Context, in *struct {
	Named
	Body catalog.Edit
}) (*reply[*catalog.EditPreview], error) {
	return replyWith(s.Catalog.PreviewEdit(ctx, access.Key(ctx), in.Name, in.Body))
}

func (s *server) publish(ctx context.Context, in *editedVersion) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Publish(ctx, access.Key(ctx), in.target(), in.Version))
}

func (s *server) reject(ctx context.Context, in *editedVersion) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Reject(ctx, access.Key(ctx), in.target(), in.Version))
}

// A Rollback names the version to go back to.
type Rollback struct {
	Version int `json:"version" minimum:"1"`
}

func (s *server) rollback(ctx context.Context, in *editedWith[Rollback]) (*tagged[Tool], error) {
	return s.toolReply(ctx)(s.Catalog.Rollback(ctx, access.Key(ctx), in.target(), in.Body.Version))
}

func (s *server) diff(ctx context.Context, in *struct {
	Named
	From int `query:"from" minimum:"1" doc:"By default the current version or, if that is to, the one before it."`
	To   int `query:"to" minimum:"1" doc:"By default the held version, or else the current one."`
}) (*reply[*catalog.Diff], error) {
	v := s.viewer(ctx)
	t, err := v.scope.Tool(in.Name)
	if err != nil {
		return nil, err
	}
	return replyWith(v.Diff(ctx, t, in.From, in.To))
}
