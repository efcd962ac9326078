package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
	"toolcrib/router"
	"toolcrib/router/encoder"
	"toolcrib/store"
	"toolcrib/web"
	"toolcrib/web/api"
)

// settings shape a server, whether it is served or private to one command.
type settings struct {
	EmbeddingModel string `group:"Encoder" placeholder:"NAME|DIR" help:"A Hugging Face name or a folder, or the endpoint's name for its model (default: sentence-transformers/all-MiniLM-L6-v2)."`
	EmbeddingURL   string `group:"Encoder" placeholder:"URL" help:"An OpenAI-compatible endpoint, ending in /v1, to use instead of the built-in encoder."`
	EmbeddingKey   string `group:"Encoder" placeholder:"KEY" help:"That endpoint's key."`
	ModelCache     string `group:"Encoder" placeholder:"DIR" help:"Where models are kept (default: toolcrib/models in the user's cache folder)."`

	Grace time.Duration `default:"168h" help:"How long a superseded version is still served to those who name it."`

	MaxImportBytes  uint `group:"Limits" default:"67108864" help:"The size of an imported file."`
	MaxImportTools  uint `group:"Limits" default:"100000" help:"Tools in one import."`
	MaxSchemaBytes  uint `group:"Limits" default:"1048576" help:"The size of one schema."`
	MaxSchemaDepth  uint `group:"Limits" default:"64" help:"Levels in one schema."`
	MaxRequestBytes uint `group:"Limits" default:"8388608" help:"The size of any other request."`
	MaxK            uint `group:"Limits" default:"128" help:"Tools in one selection."`
}

// An app is a server's parts, wired together.
type app struct {
	catalog *catalog.Catalog
	handler http.Handler
	encoder encoder.Encoder
	store   *store.Store
}

// newApp takes over the store, and closes it if it fails.
func newApp(ctx context.Context, con console, s *settings, db *store.Store) (*app, error) {
	enc, err := encoder.Open(ctx, encoder.Config{
		Model: s.EmbeddingModel, URL: s.EmbeddingURL, Key: s.EmbeddingKey, CacheDir: s.ModelCache,
		Progress: func(file string, size int64) io.WriteCloser { return downloadBar(con.log, file, size) },
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	a := &app{encoder: enc, store: db}
	schemaLimits := schema.Limits{Bytes: int(s.MaxSchemaBytes), Depth: int(s.MaxSchemaDepth)}
	rt := router.New(enc, db, router.Options{MaxK: int(s.MaxK)})
	if a.catalog, err = catalog.Open(ctx, db, rt, catalog.Options{Schema: schemaLimits, Grace: s.Grace}); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.handler = web.Handler(api.Services{Catalog: a.catalog, Router: rt, Limits: api.Limits{
		RequestBytes: int64(s.MaxRequestBytes),
		ImportBytes:  int64(s.MaxImportBytes),
		Import:       importer.Options{MaxTools: int(s.MaxImportTools), Schema: schemaLimits},
	}})
	return a, nil
}

func (a *app) Close() error { return errors.Join(a.store.Close(), a.encoder.Close()) }
