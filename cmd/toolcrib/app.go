package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/catalog/schema"
	"toolcrib/internal/outbound"
	"toolcrib/internal/seal"
	"toolcrib/router"
	"toolcrib/router/encoder"
	"toolcrib/store"
	"toolcrib/toolcall"
	"toolcrib/toolcall/events"
	"toolcrib/toolcall/executor/builtin"
	"toolcrib/toolcall/executor/httpcall"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web"
	"toolcrib/web/api"
	"toolcrib/web/signin"
)

// An app is a server's parts, wired together.
type app struct {
	api.Services
	store   *store.Store
	builtin *builtin.Tools
	webhook *toolcall.Webhook // nil without one
	handler http.Handler
	welcome string // at the first start, the path of a sign-in link

	stop       context.CancelFunc // ends the background work
	background sync.WaitGroup
}

// newApp takes over the store, and closes it if it fails.
func (c *serveCommand) newApp(ctx context.Context, con console, db *store.Store, box *seal.Box) (_ *app, err error) {
	a, s := &app{store: db, stop: func() {}}, &c.Settings
	defer func() {
		if err != nil {
			a.Close()
		}
	}()
	schemaLimits := schema.Limits{Bytes: int(s.MaxSchemaBytes), Depth: int(s.MaxSchemaDepth)}
	a.Limits = api.Limits{
		RequestBytes: int64(s.MaxRequestBytes),
		ImportBytes:  int64(s.MaxImportBytes),
		Import:       importer.Options{MaxTools: int(s.MaxImportTools), Schema: schemaLimits},
	}
	routing := router.Options{MaxK: int(s.MaxK)}
	if c.VectorSearch == pgvector {
		routing.Search = db
	}
	a.Router = router.New(s.opener(con), db, routing)
	if a.Catalog, err = catalog.Open(ctx, db, a.Router, catalog.Options{
		Schema: schemaLimits, Grace: s.Grace, Box: box,
		Encoder: catalog.EncoderSpec{Model: s.EmbeddingModel, URL: s.EmbeddingURL}, DefaultModel: encoder.DefaultModel,
	}); err != nil {
		return nil, err
	}
	if err := a.wireCalls(s, &c.Calls, box); err != nil {
		return nil, err
	}
	options, err := c.Runs.options()
	if err != nil {
		return nil, err
	}
	options.Catalog, options.Router, options.Calls, options.Storage, options.Box = a.Catalog, a.Router, a.Calls, db, box
	a.Runs = agentloop.New(options)
	a.Sessions = &signin.Sessions{Catalog: a.Catalog, Storage: db}
	a.handler = web.Handler(a.Services)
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

func (a *app) wireCalls(s *settings, c *callSettings, box *seal.Box) (err error) {
	servers, err := readOptional(c.MCPConfig, mcpcall.ReadConfig)
	if err != nil {
		return err
	}
	a.MCP = mcpcall.New(a.Catalog, servers)
	if a.builtin, err = builtin.New(builtin.Config{
		FilesRoot: c.FilesRoot, FileExtensions: c.FilesExtensions, MaxFileBytes: int64(c.MaxFileBytes), FetchHosts: c.FetchHosts,
	}); err != nil {
		return err
	}
	options := toolcall.Options{
		Catalog: a.Catalog, Storage: a.store, Events: events.NewLog(a.store), Box: box,
		HTTP: httpcall.New(), MCP: a.MCP, Builtin: a.builtin,
		MaxReplyBytes: int64(s.MaxReplyBytes), MaxResultBytes: int(s.MaxResultBytes),
	}
	if c.ApprovalWebhook != "" {
		if a.webhook, err = toolcall.NewWebhook(c.ApprovalWebhook, c.ApprovalWebhookSecret); err != nil {
			return err
		}
		options.Waiting = a.webhook.Announce
	}
	a.Calls = toolcall.New(options)
	return nil
}

// offerBuiltins makes the source "builtin" hold the tools that the settings turn on.
func (a *app) offerBuiltins(ctx context.Context) error {
	in := catalog.Import{Source: "builtin", Kind: catalog.BuiltinSource, Tools: a.builtin.Definitions()}
	if len(in.Tools) == 0 && !slices.ContainsFunc(a.Catalog.Snapshot().Sources(), func(s *catalog.Source) bool { return s.Kind == in.Kind }) {
		return nil
	}
	_, err := a.Catalog.Import(ctx, catalog.ServerKey, catalog.ImportOptions{Prune: true}, in)
	return err
}

// Close stops the background work, which writes the last events, and releases everything.
func (a *app) Close() error {
	if a.Runs != nil {
		a.Runs.Close()
	}
	a.stop()
	a.background.Wait()
	if a.MCP != nil {
		a.MCP.Close()
	}
	if a.builtin != nil {
		a.builtin.Close()
	}
	return errors.Join(a.store.Close(), a.Router.Close())
}
