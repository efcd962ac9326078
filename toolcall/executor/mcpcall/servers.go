// Package mcpcall runs the tools of MCP servers, and keeps the catalog in step with what they list.
//
// The catalog says which servers there are, so every replica connects to the same ones. Only a
// [Config] can name a command.
package mcpcall

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"toolcrib/catalog"
)

const (
	startWait  = 10 * time.Second // for the first imports
	watchEvery = time.Second      // for sources that have come, gone or changed
)

// Servers holds a connection to each enabled source of kind [catalog.MCPSource].
type Servers struct {
	catalog *catalog.Catalog
	config  Config
	ctx     context.Context // ends on Close
	stop    context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	seen   *catalog.Snapshot // what byName reflects
	byName map[string]*server
}

// New returns servers that connect on [Servers.Start], or when they are first used.
func New(cat *catalog.Catalog, c Config) *Servers {
	ctx, stop := context.WithCancel(context.Background())
	return &Servers{catalog: cat, config: c, ctx: ctx, stop: stop, byName: map[string]*server{}}
}

// Start makes a source of each configured server and waits briefly for their first imports. One
// that fails is logged and tried again. Until ctx ends, it then follows the catalog.
func (s *Servers) Start(ctx context.Context) {
	context.AfterFunc(ctx, s.stop)
	for name, e := range s.config.servers {
		if err := s.register(ctx, name, e.baseURL()); err != nil {
			slog.Error("a configured MCP server cannot be a source", "source", name, "error", err)
		}
	}
	s.running.Go(s.watch)
	ctx, cancel := context.WithTimeout(ctx, startWait)
	defer cancel()
	for name := range s.config.servers {
		if srv, err := s.server(name); err == nil {
			srv.awaitFirstAttempt(ctx)
		}
	}
}

func (s *Servers) register(ctx context.Context, name, baseURL string) error {
	in := catalog.Import{Source: name, Kind: catalog.MCPSource, BaseURL: baseURL}
	if _, err := s.catalog.Import(ctx, catalog.ServerKey, catalog.ImportOptions{}, in); err != nil || baseURL != "" {
		return err
	}
	// An import leaves the URL that an earlier configuration gave.
	_, err := s.catalog.PatchSource(ctx, catalog.ServerKey, catalog.Target{Name: name}, catalog.SourcePatch{BaseURL: &baseURL})
	return err
}

// Close ends every session and child, and waits for them.
func (s *Servers) Close() {
	s.mu.Lock() // so that no server is being started
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
}

func (s *Servers) watch() {
	for {
		s.mu.Lock()
		s.reconcile()
		s.mu.Unlock()
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(watchEvery):
		}
	}
}

// reconcile starts and stops servers to match the catalog. The caller holds s.mu.
func (s *Servers) reconcile() {
	snapshot := s.catalog.Snapshot()
	if snapshot == s.seen || s.ctx.Err() != nil {
		return
	}
	s.seen = snapshot
	for name, srv := range s.byName {
		if !srv.wanted(snapshot) {
			srv.stop()
			delete(s.byName, name)
		}
	}
	for _, source := range snapshot.Sources() {
		if served(source) && s.byName[source.Name] == nil {
			srv := newServer(s.ctx, s.catalog, source)
			s.byName[source.Name] = srv
			s.running.Go(func() { srv.run(func() (endpoint, error) { return s.endpoint(snapshot, source) }) })
		}
	}
}

func served(s *catalog.Source) bool {
	return s.Kind == catalog.MCPSource && s.Policy.On()
}

// endpoint says how to reach a source. A configured one's secrets go only where the file says.
func (s *Servers) endpoint(snapshot *catalog.Snapshot, source *catalog.Source) (e endpoint, err error) {
	e, configured := s.config.servers[source.Name]
	switch {
	case source.BaseURL == "" && !configured:
		return e, fmt.Errorf("it has no URL, and this server's --mcp-config does not name %q", source.Name)
	case source.BaseURL != "" && source.BaseURL != e.baseURL():
		e = endpoint{url: source.BaseURL}
	}
	e.credential, err = snapshot.Credential(source, source.Origin(nil))
	return e, err
}

// server returns the server of a source, as the catalog now has it.
func (s *Servers) server(name string) (*server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reconcile(); s.ctx.Err() != nil {
		return nil, catalog.Unavailable.Errorf("the server is shutting down")
	}
	if srv := s.byName[name]; srv != nil {
		return srv, nil
	}
	switch source, err := s.seen.Source(name); {
	case err != nil:
		return nil, err
	case source.Kind != catalog.MCPSource:
		return nil, catalog.Conflict.Errorf("source %q is not an MCP server: import its file again", name)
	}
	return nil, catalog.Conflict.Errorf("source %q is disabled", name)
}

// Health is how an MCP server looks from this replica.
type Health struct {
	Healthy  bool      `json:"healthy"`
	Error    string    `json:"error,omitempty"`
	Since    time.Time `json:"since,omitzero" doc:"When it became healthy, or ceased to be."`
	Restarts int       `json:"restarts" doc:"How often a lost connection or process has been replaced."`
}

// Health returns nil if name is not an MCP source.
func (s *Servers) Health(name string) *Health {
	if source, err := s.catalog.Snapshot().Source(name); err != nil || source.Kind != catalog.MCPSource {
		return nil
	}
	srv, err := s.server(name)
	if err != nil {
		return &Health{Error: err.Error()}
	}
	srv.mu.Lock()
	defer srv.mu.Unlock()
	return new(srv.health)
}
