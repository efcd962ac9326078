package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"path"

	"github.com/danielgtaylor/huma/v2"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/web/access"
	"toolcrib/web/intake"
)

const importRoute = "POST /v1/imports"

func (s *server) importRoutes() {
	s.handle(route{importRoute, "import", "Import a file, a form of several files, or a URL", admins, ok}, s.importFiles)
	s.api.OpenAPI().Paths["/v1/imports"].Post.RequestBody.Required = false // there is none with url
	s.handle(route{"GET /v1/progress/{name}", "progress", "Follow a request that is embedding tools", admins, ok}, s.progress)
	s.handle(route{"GET /v1/export", "export", "Export the catalog, without keys", admins, ok}, s.export)
	s.api.OpenAPI().Paths["/v1/export"].Get.Responses["200"].Content["application/json"].Schema = &huma.Schema{Type: huma.TypeObject}
}

func (s *server) importFiles(ctx context.Context, in *struct {
	Source  string   `query:"source" doc:"Importing to the same source again updates its tools. By default the file's name, or else \"default\"."`
	URL     string   `query:"url" doc:"Fetch the file from here, instead of reading the body."`
	BaseURL string   `query:"base_url" doc:"Where calls go, in place of the server that the document names."`
	Tags    []string `query:"tag,explode" doc:"Only operations with one of these tags."`
	Paths   []string `query:"path,explode" doc:"Only operations under one of these paths."`
	Methods []string `query:"method,explode" doc:"Only operations with one of these methods."`
	DryRun  bool     `query:"dry_run" doc:"Report what would happen, and change nothing."`
	Prune   bool     `query:"prune" doc:"Delete the source's tools that the file no longer has."`
	Followed
	ContentType string `header:"Content-Type" hidden:"true"`
	RawBody     []byte `contentType:"application/octet-stream"`
}) (*reply[*catalog.ImportReport], error) {
	if in.URL != "" && len(in.RawBody) > 0 {
		return nil, catalog.FieldErrorf("url", "give a URL or a body, not both")
	}
	files, err := filesIn(in.ContentType, in.RawBody)
	if err != nil {
		return nil, catalog.Invalid.Errorf("the form cannot be read: %v", err)
	}
	progress, stop := s.Progress.Follow(in.Progress)
	defer stop()
	return replyWith(s.Intake.Import(ctx, access.Key(ctx), intake.Request{
		Files: files, URL: in.URL, Source: in.Source, BaseURL: in.BaseURL, Tags: in.Tags, Paths: in.Paths, Methods: in.Methods,
		Prune: in.Prune, DryRun: in.DryRun, Progress: progress,
	}))
}

// filesIn returns the files of a multipart form, or else the body as one file.
func filesIn(contentType string, body []byte) ([]importer.File, error) {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	if kind != "multipart/form-data" {
		return []importer.File{{Data: body}}, nil
	}
	var files []importer.File
	for form := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]); ; {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) && len(files) > 0 {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		// Part.FileName drops the folders, which references between the files depend on.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if disposition["filename"] == "" {
			return nil, fmt.Errorf("%q is not a file: settings go in the URL's query", part.FormName())
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		files = append(files, importer.File{Name: path.Clean(disposition["filename"]), Data: data})
	}
}

func (s *server) export(ctx context.Context, _ *struct{}) (*file, error) {
	export, err := s.Catalog.Snapshot().Export(ctx)
	if err != nil {
		return nil, err
	}
	return &file{"application/json", export.Text()}, nil
}

type file struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}
