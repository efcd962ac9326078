package mcpcall

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v7"

	"toolcrib/catalog"
)

const (
	syncGap = 200 * time.Millisecond // gathers a burst of changes into one import
	steady  = time.Minute            // a session that lasts this long resets the backoff
)

// A server keeps one source connected and in step, for as long as its URL and credential stand.
type server struct {
	catalog  *catalog.Catalog
	source   *catalog.Source
	ctx      context.Context
	stop     context.CancelFunc
	requests chan *syncRequest
	tried    chan struct{} // closed once the first attempt has ended

	mu      sync.Mutex
	session *session // nil while it is down
	health  Health
}

// A syncRequest asks for an import now, and is told how it went.
type syncRequest struct {
	by     *catalog.Key
	report *catalog.ImportReport
	err    error
	done   chan struct{}
}

func newSyncRequest(by *catalog.Key) *syncRequest {
	return &syncRequest{by: by, done: make(chan struct{})}
}

func newServer(ctx context.Context, cat *catalog.Catalog, source *catalog.Source) *server {
	ctx, stop := context.WithCancel(ctx)
	return &server{
		catalog: cat, source: source, ctx: ctx, stop: stop, requests: make(chan *syncRequest), tried: make(chan struct{}),
		health: Health{Error: "connecting", Since: time.Now().UTC()},
	}
}

// wanted reports whether a snapshot still has the source as this server knows it.
func (s *server) wanted(snapshot *catalog.Snapshot) bool {
	now, err := snapshot.Source(s.source.Name)
	return err == nil && served(now) && now.BaseURL == s.source.BaseURL && maps.EqualFunc(now.Credentials, s.source.Credentials, bytes.Equal)
}

// run alone changes s.session, so it reads it without the lock.
func (s *server) run(locate func() (endpoint, error)) {
	defer s.disconnect()
	retry := backoff.NewExponentialBackOff()
	retry.InitialInterval, retry.MaxInterval = 250*time.Millisecond, 30*time.Second
	req := newSyncRequest(catalog.ServerKey)
	req.done = s.tried
	for connected := false; s.ctx.Err() == nil; {
		if s.session == nil {
			req.err = s.connect(locate, connected)
		}
		if s.session != nil {
			connected = true
			req.report, req.err = s.sync(req.by)
		}
		s.setHealth(req.err)
		close(req.done)
		req = s.awaitSync(retry, req.err != nil)
	}
}

func (s *server) connect(locate func() (endpoint, error), again bool) error {
	e, err := locate()
	if err != nil {
		return catalog.Conflict.Errorf("%v", err)
	}
	session, err := dial(s.ctx, s.source.Name, e)
	if err != nil {
		return catalog.Unavailable.Errorf("%v", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session = session; again {
		s.health.Restarts++
	}
	return nil
}

func (s *server) disconnect() {
	s.mu.Lock()
	session := s.session
	s.session = nil
	s.mu.Unlock()
	if session != nil {
		session.close()
	}
}

// sync drops a session that cannot list its tools: the server may have forgotten it.
func (s *server) sync(by *catalog.Key) (*catalog.ImportReport, error) {
	tools, err := s.session.listTools(s.ctx)
	if err != nil {
		s.disconnect()
		return nil, catalog.Unavailable.Errorf("%v", err)
	}
	// The tools may be those of a URL that the source no longer has.
	if err := s.catalog.Refresh(s.ctx); err != nil {
		return nil, err
	}
	if !s.wanted(s.catalog.Snapshot()) {
		return nil, errChanged
	}
	return importTools(s.ctx, s.catalog, by, catalog.Import{Source: s.source.Name, Existing: true}, tools, false)
}

var errChanged = catalog.Conflict.Errorf("the source was changed meanwhile: try again")

// awaitSync returns when there is a reason to connect or import again.
func (s *server) awaitSync(retry backoff.BackOff, failed bool) *syncRequest {
	var due <-chan time.Time
	if failed {
		due = time.After(retry.NextBackOff())
	}
	var stale, ended <-chan struct{}
	if s.session != nil {
		stale, ended = s.session.stale, s.session.ctx.Done()
	}
	for began := time.Now(); ; {
		select {
		case req := <-s.requests:
			if s.session != nil && time.Since(began) > steady {
				retry.Reset()
			}
			return req
		case <-stale:
			stale, due = nil, time.After(syncGap)
			continue
		case <-ended:
			err := s.session.explain(context.Cause(s.session.ctx))
			s.disconnect()
			s.setHealth(err)
			if time.Since(began) > steady {
				retry.Reset()
			}
			stale, ended, due = nil, nil, time.After(retry.NextBackOff())
			continue
		case <-due:
		case <-s.ctx.Done():
		}
		return newSyncRequest(catalog.ServerKey)
	}
}

func (s *server) setHealth(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := s.health
	s.health.Healthy, s.health.Error = err == nil, ""
	if err != nil {
		s.health.Error = err.Error()
	}
	if s.health.Healthy != was.Healthy {
		s.health.Since = time.Now().UTC()
	}
	if err != nil && s.health.Error != was.Error && s.ctx.Err() == nil {
		slog.Warn("an MCP server is failing", "source", s.source.Name, "error", err)
	}
}

func (s *server) awaitFirstAttempt(ctx context.Context) {
	select {
	case <-s.tried:
	case <-s.ctx.Done():
	case <-ctx.Done():
	}
}
