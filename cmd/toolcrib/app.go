package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
	"toolcrib/internal/outbound"
	"toolcrib/internal/seal"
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
	router  *router.Router
	store   *store.Store
	handler http.Handler
}

// newApp takes over the store, and closes it if it fails.
func newApp(ctx context.Context, con console, s *settings, db *store.Store, box *seal.Box) (_ *app, err error) {
	a := &app{store: db, router: router.New(s.opener(con), db, router.Options{MaxK: int(s.MaxK)})}
	schemaLimits := schema.Limits{Bytes: int(s.MaxSchemaBytes), Depth: int(s.MaxSchemaDepth)}
	a.catalog, err = catalog.Open(ctx, db, a.router, catalog.Options{
		Schema: schemaLimits, Grace: s.Grace, Box: box,
		Encoder: catalog.EncoderSpec{Model: s.EmbeddingModel, URL: s.EmbeddingURL}, DefaultModel: encoder.DefaultModel,
	})
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	a.handler = web.Handler(api.Services{Catalog: a.catalog, Router: a.router, Limits: api.Limits{
		RequestBytes: int64(s.MaxRequestBytes),
		ImportBytes:  int64(s.MaxImportBytes),
		Import:       importer.Options{MaxTools: int(s.MaxImportTools), Schema: schemaLimits},
	}})
	return a, nil
}

// opener gives the configured key to the configured endpoint and to no other.
func (s *settings) opener(con console) router.Opener {
	return func(ctx context.Context, e *catalog.Encoder, key string) (encoder.Encoder, error) {
		config := encoder.Config{
			Model: e.Model, URL: e.URL, Key: key, CacheDir: s.ModelCache,
			Progress: func(file string, size int64) io.WriteCloser { return downloadBar(con.log, file, size) },
		}
		if e.URL == s.EmbeddingURL {
			config.Key = cmp.Or(key, s.EmbeddingKey)
		} else {
			config.Transport = outbound.Transport(outbound.Check)
		}
		return encoder.Open(ctx, config)
	}
}

// follow takes in what other servers write, until ctx ends.
func (a *app) follow(ctx context.Context) {
	warnings := rate.Sometimes{Interval: 30 * time.Second}
	for tick := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := cmp.Or(a.catalog.Refresh(ctx), a.router.Refresh(ctx)); err != nil && ctx.Err() == nil {
				warnings.Do(func() { slog.Warn("the catalog may be out of date", "error", err) })
			}
		}
	}
}

func (a *app) Close() error { return errors.Join(a.store.Close(), a.router.Close()) }
