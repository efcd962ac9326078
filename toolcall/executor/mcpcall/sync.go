package mcpcall

import (
	"context"
	"errors"
	"strings"
	"sync"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
)

// An Attachment names an MCP server to take tools from.
type Attachment struct {
	Name       string              `json:"name" minLength:"1" doc:"Of the source."`
	URL        string              `json:"url" minLength:"1" doc:"The server's Streamable HTTP endpoint."`
	Credential *catalog.Credential `json:"credential,omitempty" doc:"By default the one that the source has for this origin, if any."`
	DryRun     bool                `json:"dry_run,omitempty" doc:"List the tools and report, but save nothing."`
}

// Attach imports the tools of the server at a URL, and keeps them in step from then on. If the
// server cannot be reached, nothing is saved.
func (s *Servers) Attach(ctx context.Context, by *catalog.Key, a Attachment) (*catalog.ImportReport, error) {
	if _, configured := s.config.servers[a.Name]; configured {
		return nil, catalog.Conflict.Errorf("--mcp-config names %q: change it there, or choose another name", a.Name)
	}
	e := endpoint{url: strings.TrimRight(a.URL, "/")}
	if _, plain := parseURL(e.url); !plain {
		return nil, catalog.FieldErrorf("url", "give a URL like https://example.com/mcp, with any password or key as a credential")
	}
	if a.Credential != nil { // as the catalog will keep it
		e.credential = new(*a.Credential)
		e.credential.Secret = strings.TrimSpace(a.Credential.Secret)
	}
	snapshot, origin := s.catalog.Snapshot(), (&catalog.Source{BaseURL: e.url}).Origin(nil)
	if old, err := snapshot.Source(a.Name); err == nil && a.Credential == nil {
		if e.credential, err = snapshot.Credential(old, origin); err != nil {
			return nil, err
		}
	}
	// The catalog judges the name and the credential before anything is sent.
	in := catalog.Import{Source: a.Name, Kind: catalog.MCPSource, BaseURL: e.url, Credential: a.Credential}
	if _, err := s.catalog.Import(ctx, by, catalog.ImportOptions{DryRun: true}, in); err != nil {
		return nil, err
	}
	session, err := dial(ctx, a.Name, e)
	if err != nil {
		return nil, catalog.FieldErrorf("url", "%v", err)
	}
	defer session.close()
	tools, err := session.listTools(ctx)
	if err != nil {
		return nil, catalog.FieldErrorf("url", "%v", err)
	}
	report, err := importTools(ctx, s.catalog, by, in, tools, a.DryRun)
	if err != nil || a.DryRun {
		return report, err
	}
	if srv, err := s.server(a.Name); err == nil {
		srv.awaitFirstAttempt(ctx)
	}
	return report, nil
}

// Sync imports a server's tools now, connecting first if it is down.
func (s *Servers) Sync(ctx context.Context, by *catalog.Key, name string) (*catalog.ImportReport, error) {
	srv, err := s.server(name)
	if err != nil {
		return nil, err
	}
	req := newSyncRequest(by)
	for requests := srv.requests; ; requests = nil {
		select {
		case requests <- req:
		case <-req.done:
			return req.report, req.err
		case <-srv.ctx.Done():
			return nil, errChanged
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// SyncLeased imports the tools of each healthy server whose lease this replica gets. It finds the
// changes that servers do not announce. A failure shows in that server's health.
func (s *Servers) SyncLeased(ctx context.Context, lease func(source string) (bool, error)) error {
	var syncing sync.WaitGroup
	defer syncing.Wait()
	for _, source := range s.catalog.Snapshot().Sources() {
		if health := s.Health(source.Name); health == nil || !health.Healthy {
			continue
		}
		if held, err := lease(source.Name); err != nil {
			return err
		} else if held {
			syncing.Go(func() { _, _ = s.Sync(ctx, catalog.ServerKey, source.Name) })
		}
	}
	return nil
}

// importTools delivers a server's whole list. Withdrawn tools stay if an entry cannot be read.
func importTools(ctx context.Context, cat *catalog.Catalog, by *catalog.Key, in catalog.Import, tools []byte, dryRun bool) (*catalog.ImportReport, error) {
	docs, _, err := importer.Read([]importer.File{{Data: tools}}, importer.Options{})
	if err != nil {
		return nil, catalog.Invalid.Errorf("the server's list of tools cannot be read: %v", err)
	}
	in.Kind, in.Tools, in.Skipped = catalog.MCPSource, docs[0].Tools, docs[0].Skipped
	for i := range in.Tools {
		in.Tools[i].Namespace, in.Tools[i].Tags = "", nil // or a server could choose which toolsets hold its tools
	}
	report, err := cat.Import(ctx, by, catalog.ImportOptions{Prune: true, DryRun: dryRun}, in)
	if e, ok := errors.AsType[*catalog.Error](err); ok && e.Field == "prune" {
		return cat.Import(ctx, by, catalog.ImportOptions{DryRun: dryRun}, in)
	}
	return report, err
}
