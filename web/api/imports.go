package api

import (
	"context"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/web/access"
)

func (s *server) importRoutes() {
	handle(s, route{pattern: "POST /v1/imports", id: "import", summary: "Import a file of tools", anyOf: admins, upload: true}, s.importFile)
	handle(s, route{pattern: "GET /v1/sources", id: "list-sources", summary: "List sources by name", anyOf: admins}, s.listSources)
}

func (s *server) importFile(ctx context.Context, in *struct {
	Source      string `query:"source" default:"default" doc:"Importing to the same source again updates its tools."`
	DryRun      bool   `query:"dry_run" doc:"Report what would happen, and change nothing."`
	Prune       bool   `query:"prune" doc:"Delete the source's tools that the file no longer has."`
	ContentType string `header:"Content-Type" hidden:"true"`
	RawBody     []byte `contentType:"application/octet-stream"`
}) (*reply[*catalog.ImportReport], error) {
	if strings.HasPrefix(in.ContentType, "multipart/") {
		return nil, catalog.Invalid.Errorf("send the file itself as the body, not a form: curl --data-binary @FILE")
	}
	document, err := importer.Parse(in.RawBody, s.Limits.Import)
	if err != nil {
		return nil, catalog.Invalid.Errorf("%v", err)
	}
	report, err := s.Catalog.Import(ctx, access.Key(ctx).Name, catalog.Import{
		Source: in.Source, Tools: document.Tools, Skipped: document.Skipped, Prune: in.Prune, DryRun: in.DryRun,
	})
	return &reply[*catalog.ImportReport]{report}, err
}

func (s *server) listSources(_ context.Context, in *Paging) (*reply[Page[*catalog.Source]], error) {
	sources := where(slices.Values(s.Catalog.Snapshot().Sources()), func(s *catalog.Source) bool { return s.Name > in.Cursor })
	return pageOf(sources, in.Limit, func(s *catalog.Source) (*catalog.Source, string) { return s, s.Name }), nil
}
