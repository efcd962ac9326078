package api

import (
	"context"
	"maps"
	"slices"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web/access"
)

// A Source is a source without its secrets.
type Source struct {
	catalog.Source
	CredentialsFor []string        `json:"credentials_for,omitempty" doc:"The origins that it has a credential for."`
	Health         *mcpcall.Health `json:"health,omitempty" doc:"Of an MCP server, as this server sees it."`
}

func (s *server) showSource(source *catalog.Source) (Source, error) {
	return Source{*source.WithoutSecrets(), slices.Sorted(maps.Keys(source.Credentials)), s.MCP.Health(source.Name)}, nil
}

func (s *server) sourceReply(source *catalog.Source, err error) (*tagged[Source], error) {
	if err != nil {
		return nil, err
	}
	shown, err := s.showSource(source)
	return tag(source, shown), err
}

func (s *server) sourceRoutes() {
	s.handle(route{"GET /v1/sources", "list-sources", "List sources by name", admins, ok}, s.listSources)
	s.handle(route{"POST /v1/sources", "attach", "Attach an MCP server by its URL, and import its tools", admins, created}, s.attach)
	s.handle(route{"GET /v1/sources/{name}", "get-source", "Read a source", admins, ok}, s.getSource)
	s.handle(route{"PATCH /v1/sources/{name}", "patch-source", "Set a source's base URL or policy", admins, ok}, s.patchSource)
	s.handle(route{"DELETE /v1/sources/{name}", "delete-source", "Delete a source and its tools, reversibly", admins, noContent}, s.deleteSource)
	s.handle(route{"POST /v1/sources/{name}/sync", "sync", "Import an MCP server's tools again now", admins, ok}, s.sync)
	s.handle(route{"PUT /v1/sources/{name}/credential", "set-credential", "Set a source's credential", admins, ok}, s.setCredential)
	s.handle(route{"DELETE /v1/sources/{name}/credential", "delete-credentials", "Remove a source's credentials", admins, noContent}, s.deleteCredentials)
}

func (s *server) listSources(_ context.Context, in *Paging) (*reply[Page[Source]], error) {
	return pageByName(s.Catalog.Snapshot().Sources(), in, func(s *catalog.Source) string { return s.Name }, s.showSource)
}

func (s *server) attach(ctx context.Context, in *struct{ Body mcpcall.Attachment }) (*reply[*catalog.ImportReport], error) {
	return replyWith(s.MCP.Attach(ctx, access.Key(ctx), in.Body))
}

func (s *server) getSource(_ context.Context, in *Named) (*tagged[Source], error) {
	return s.sourceReply(s.Catalog.Snapshot().Source(in.Name))
}

func (s *server) patchSource(ctx context.Context, in *editedWith[catalog.SourcePatch]) (*tagged[Source], error) {
	return s.sourceReply(s.Catalog.PatchSource(ctx, access.Key(ctx), in.target(), in.Body))
}

func (s *server) deleteSource(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.DeleteSource(ctx, access.Key(ctx), in.target())
}

func (s *server) sync(ctx context.Context, in *Named) (*reply[*catalog.ImportReport], error) {
	return replyWith(s.MCP.Sync(ctx, access.Key(ctx), in.Name))
}

func (s *server) setCredential(ctx context.Context, in *editedWith[catalog.Credential]) (*tagged[Source], error) {
	return s.sourceReply(s.Catalog.SetCredential(ctx, access.Key(ctx), in.target(), in.Body))
}

func (s *server) deleteCredentials(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.DeleteCredentials(ctx, access.Key(ctx), in.target())
}
