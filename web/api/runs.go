package api

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/problem"
	"toolcrib/web/sse"
)

var (
	runners    = []catalog.Permission{catalog.MayRun}
	runReaders = []catalog.Permission{catalog.MayRun, catalog.MayAdmin}
)

func (s *server) runRoutes() {
	s.handle(route{"POST /v1/runs", "run", "Run a task", runners, ok}, s.startRun)
	s.handle(route{"GET /v1/runs", "list-runs", "List runs, newest first: the key's own, or all for an admin", runReaders, ok}, s.listRuns)
	s.handle(route{"GET /v1/runs/{id}", "get-run", "Read a run with its steps", runReaders, ok}, s.getRun)
	s.handle(route{"GET /v1/runs/{id}/events", "watch-run", "Follow a run until it ends or pauses", runReaders, ok}, s.watchRun)
	s.handle(route{"POST /v1/runs/{id}/resume", "resume-run", "Go on with a paused run", runReaders, ok}, s.resumeRun)
	s.handle(route{"POST /v1/runs/{id}/cancel", "cancel-run", "End a run", runReaders, ok}, s.cancelRun)

	spec := s.api.OpenAPI()
	run := &huma.MediaType{Schema: spec.Components.Schemas.Schema(reflect.TypeFor[agentloop.Run](), true, "")}
	stream := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	spec.Paths["/v1/runs/{id}/events"].Get.Responses["200"].Content = map[string]*huma.MediaType{sse.MediaType: stream}
	for _, path := range []string{"/v1/runs", "/v1/runs/{id}/resume"} {
		spec.Paths[path].Post.Responses["200"].Content = map[string]*huma.MediaType{"application/json": run, sse.MediaType: stream}
	}
}

func (s *server) startRun(ctx context.Context, in *struct {
	Repeatable
	Body agentloop.Request
}) (*huma.StreamResponse, error) {
	in.Body.IdempotencyKey = in.IdempotencyKey
	run, err := s.StartRun(ctx, access.Key(ctx), &in.Body)
	if err != nil {
		return nil, err
	}
	return s.runReply(ctx, run, -1, in.Body.Stream, in.Body.Background)
}

// StartRun starts a run, unless it is for the background and the key has too many there.
func (s *Services) StartRun(ctx context.Context, key *catalog.Key, req *agentloop.Request) (*agentloop.Run, error) {
	return s.launch(ctx, req.Background, func() (*agentloop.Run, error) { return s.Runs.Start(ctx, key, req) })
}

// launch counts a run that start sets going in the background, until it ends or pauses.
func (s *Services) launch(ctx context.Context, background bool, start func() (*agentloop.Run, error)) (*agentloop.Run, error) {
	if !background {
		return start()
	}
	ticket, err := access.Background(ctx)
	if err != nil {
		return nil, err
	}
	run, err := start()
	if err != nil {
		ticket.Release()
		return nil, err
	}
	go func(id string) {
		defer ticket.Release()
		_, _ = s.Runs.Watch(context.Background(), catalog.ServerKey, id, agentloop.Watcher{})
	}(run.ID)
	return run, nil
}

// A Resumption goes on with a run.
type Resumption struct {
	Results    []agentloop.ClientResult `json:"results,omitempty" doc:"Of the tools that the client has run."`
	Stream     bool                     `json:"stream,omitempty"`
	Background bool                     `json:"background,omitempty"`
}

func (s *server) resumeRun(ctx context.Context, in *struct {
	Identified
	Body *Resumption
}) (*huma.StreamResponse, error) {
	r := cmp.Or(in.Body, &Resumption{})
	run, err := s.Runs.Get(ctx, access.Key(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	heard := len(run.Steps) - 1
	run, err = s.launch(ctx, r.Background, func() (*agentloop.Run, error) {
		if err := s.Runs.Resume(ctx, access.Key(ctx), in.ID, r.Results, r.Background); err != nil {
			return nil, err
		}
		return s.Runs.Get(ctx, access.Key(ctx), in.ID)
	})
	if err != nil {
		return nil, err
	}
	return s.runReply(ctx, run, heard, r.Stream, r.Background)
}

func (s *server) watchRun(ctx context.Context, in *struct {
	Identified
	After int `header:"Last-Event-ID" minimum:"-1" default:"-1" doc:"The last step that was heard of."`
}) (*huma.StreamResponse, error) {
	run, err := s.Runs.Get(ctx, access.Key(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return s.runReply(ctx, run, min(in.After, len(run.Steps)), true, false)
}

// runReply answers with a stream of the steps after one, with the run as it is, or with the run
// once it has ended or paused.
func (s *server) runReply(ctx context.Context, run *agentloop.Run, after int, stream, atOnce bool) (_ *huma.StreamResponse, err error) {
	if stream {
		return &huma.StreamResponse{Body: func(c huma.Context) { s.StreamRun(ctx, humagin.Unwrap(c).Writer, run.ID, after) }}, nil
	}
	if !atOnce {
		if run, err = s.Runs.Watch(ctx, access.Key(ctx), run.ID, agentloop.Watcher{}); err != nil {
			return nil, err
		}
	}
	return &huma.StreamResponse{Body: func(c huma.Context) { humagin.Unwrap(c).PureJSON(ok, run) }}, nil
}

// StreamRun sends the steps of a run after one as server-sent events, until it ends or pauses.
func (s *Services) StreamRun(ctx context.Context, w gin.ResponseWriter, id string, after int) {
	events := sse.Open(w)
	defer events.Close()
	events.Send("start", "", map[string]string{"id": id})
	run, err := s.Runs.Watch(ctx, access.Key(ctx), id, agentloop.Watcher{
		After: after,
		Step:  func(step agentloop.Step) { events.Send(string(step.Type), strconv.Itoa(step.Number), step) },
		Text:  func(text string) { events.Send("text", "", map[string]string{"text": text}) },
	})
	if err != nil {
		events.Send("error", "", problem.From(err))
	} else {
		events.Send("run", "", run)
	}
}

func (s *server) getRun(ctx context.Context, in *Identified) (*reply[*agentloop.Run], error) {
	return replyWith(s.Runs.Get(ctx, access.Key(ctx), in.ID))
}

func (s *server) cancelRun(ctx context.Context, in *Identified) (*reply[*agentloop.Run], error) {
	return replyWith(s.Runs.Cancel(ctx, access.Key(ctx), in.ID))
}

func (s *server) listRuns(ctx context.Context, in *struct {
	Paging
	KeyID     string           `query:"key_id" pattern:"^\\w*$"`
	SessionID string           `query:"session_id" pattern:"^[ -~]*$"`
	Status    agentloop.Status `query:"status" enum:"running,requires_action,completed,stopped,failed,cancelled"`
}) (*reply[Page[*agentloop.Run]], error) {
	q := agentloop.Query{KeyID: in.KeyID, SessionID: in.SessionID, Status: in.Status, Limit: in.Limit + 1}
	atMost, err := in.atMost()
	if err != nil {
		return nil, err
	}
	if in.Cursor != "" {
		q.Before = time.UnixMicro(atMost + 1)
	}
	runs, err := s.Runs.List(ctx, access.Key(ctx), q)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(runs), in.Limit, func(r *agentloop.Run) string { return strconv.FormatInt(r.CreatedAt.UnixMicro(), 10) }, asItIs)
}
