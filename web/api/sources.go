package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/web/access"
)

func (s *server) sourceRoutes() {
	handle(s, route{"GET /v1/sources", "list-sources", "List sources by name", admins, ok}, s.listSources)
	handle(s, route{"GET /v1/sources/{name}", "get-source", "Read a source", admins, ok}, s.getSource)
	handle(s, route{"PATCH /v1/sources/{name}", "patch-source", "Set a source's base URL or policy", admins, ok}, s.patchSource)
	handle(s, route{"DELETE /v1/sources/{name}", "delete-source", "Delete a source and its tools, reversibly", admins, noContent}, s.deleteSource)
}

func (s *server) listSources(_ context.Context, in *Paging) (*reply[Page[*catalog.Source]], error) {
	return pageByName(s.Catalog.Snapshot().Sources(), in, func(s *catalog.Source) string { return s.Name }, asItIs)
}

func (s *server) getSource(_ context.Context, in *Named) (*tagged[*catalog.Source], error) {
	source, err := s.Catalog.Snapshot().Source(in.Name)
	return tag(source, source), err
}

func (s *server) patchSource(ctx context.Context, in *editedWith[catalog.SourcePatch]) (*tagged[*catalog.Source], error) {
	source, err := s.Catalog.PatchSource(ctx, access.Key(ctx), in.target(), in.Body)
	return tag(source, source), err
}

func (s *server) deleteSource(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.DeleteSource(ctx, access.Key(ctx), in.target())
}
