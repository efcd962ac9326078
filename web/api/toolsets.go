package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

func (s *server) toolsetRoutes() {
	s.handle(route{"GET /v1/toolsets", "list-toolsets", "List toolsets by name", admins, ok}, s.listToolsets)
	s.handle(route{"POST /v1/toolsets", "create-toolset", "Add a toolset", admins, created}, s.createToolset)
	s.handle(route{"GET /v1/toolsets/{name}", "get-toolset", "Read a toolset", admins, ok}, s.getToolset)
	s.handle(route{"PUT /v1/toolsets/{name}", "replace-toolset", "Change a toolset", admins, ok}, s.replaceToolset)
	s.handle(route{"DELETE /v1/toolsets/{name}", "delete-toolset", "Delete a toolset that no key uses", admins, noContent}, s.deleteToolset)
}

func (s *server) listToolsets(_ context.Context, in *Paging) (*reply[Page[*catalog.Toolset]], error) {
	return pageByName(s.Catalog.Snapshot().Toolsets(), in, func(set *catalog.Toolset) string { return set.Name }, asItIs)
}

func (s *server) createToolset(ctx context.Context, in *struct{ Body catalog.Toolset }) (*tagged[*catalog.Toolset], error) {
	set, err := s.Catalog.CreateToolset(ctx, access.Key(ctx), in.Body)
	return tag(set, set), err
}

func (s *server) getToolset(_ context.Context, in *Named) (*tagged[*catalog.Toolset], error) {
	set, err := s.Catalog.Snapshot().Toolset(in.Name)
	return tag(set, set), err
}

func (s *server) replaceToolset(ctx context.Context, in *editedWith[catalog.Toolset]) (*tagged[*catalog.Toolset], error) {
	set, err := s.Catalog.ReplaceToolset(ctx, access.Key(ctx), in.target(), in.Body)
	return tag(set, set), err
}

func (s *server) deleteToolset(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.DeleteToolset(ctx, access.Key(ctx), in.target())
}
