package api

import (
	"context"
	"net/http"
	"slices"

	"toolcrib/catalog"
	"toolcrib/toolcall"
	"toolcrib/web/access"
)

var (
	callers   = []catalog.Permission{catalog.MayCall}
	actors    = []catalog.Permission{catalog.MayCall, catalog.MayRun, catalog.MayAdmin}
	approvers = []catalog.Permission{catalog.MayApprove}
)

func (s *server) callRoutes() {
	s.handle(route{"POST /v1/calls", "call", "Guard and run a tool call", callers, ok}, s.call)
	s.alsoAnswers("/v1/calls", http.StatusAccepted, "The call waits for approval, or for the client to run it.")
	s.handle(route{"GET /v1/calls/{id}", "get-call", "Read what came of a call", actors, ok}, s.getCall)
	s.handle(route{"POST /v1/calls/{id}/result", "complete-call", "Report the outcome of a tool that the client ran", actors, ok}, s.completeCall)
	s.handle(route{"GET /v1/approvals", "list-approvals", "List the calls that wait for approval", approvers, ok}, s.listApprovals)
	s.handle(route{"POST /v1/approvals/{id}", "decide", "Approve and run a waiting call, or deny it", approvers, ok}, s.decide)
}

// Identified is the input of a request about something that the server numbered.
type Identified struct {
	ID string `path:"id" pattern:"^\\w+$"`
}

// Repeatable is the input of a request that is safe to send again.
type Repeatable struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"200" pattern:"^[ -~]*$" doc:"A repeat gets the first reply."`
}

// A statusReply has a status that depends on its body.
type statusReply[T any] struct {
	Status int
	Body   T
}

func (s *server) call(ctx context.Context, in *struct {
	Repeatable
	Body toolcall.Request
}) (*statusReply[*toolcall.Result], error) {
	in.Body.IdempotencyKey = in.IdempotencyKey
	result, err := s.Call(ctx, access.Key(ctx), &in.Body)
	if err != nil || result.Status.Final() {
		return &statusReply[*toolcall.Result]{ok, result}, err
	}
	return &statusReply[*toolcall.Result]{http.StatusAccepted, result}, nil
}

// Call makes a call, also to a tool or version that another server has only just published.
func (s *Services) Call(ctx context.Context, key *catalog.Key, req *toolcall.Request) (*toolcall.Result, error) {
	if err := s.expect(ctx, key, toolcall.OfferedAs(req.Tool, req.Offered)); err != nil {
		return nil, err
	}
	return s.Calls.Call(ctx, key, req)
}

// expect is [catalog.Catalog.Expect]. The requests that shared its wait must not all go on at once.
func (s *Services) expect(ctx context.Context, key *catalog.Key, refs ...string) error {
	if !s.Catalog.Expect(ctx, key, refs...) {
		return nil
	}
	return s.Gate.AwaitTurn(ctx, key)
}

// Decide answers an approval by the latest catalog, since another server may have taken the call.
func (s *Services) Decide(ctx context.Context, key *catalog.Key, id string, d toolcall.Decision) (*toolcall.Result, error) {
	s.Catalog.CatchUp(ctx)
	return s.Calls.Decide(ctx, key, id, d)
}

func (s *server) getCall(ctx context.Context, in *Identified) (*reply[*toolcall.Result], error) {
	return replyWith(s.Calls.Find(ctx, access.Key(ctx), in.ID))
}

func (s *server) completeCall(ctx context.Context, in *struct {
	Identified
	Body toolcall.Outcome
}) (*reply[*toolcall.Result], error) {
	return replyWith(s.Calls.Complete(ctx, access.Key(ctx), in.ID, in.Body))
}

func (s *server) listApprovals(ctx context.Context, in *Paging) (*reply[Page[*toolcall.Approval]], error) {
	approvals, err := s.Calls.Approvals(ctx, access.Key(ctx), in.Cursor, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(approvals), in.Limit, func(a *toolcall.Approval) string { return a.ID }, asItIs)
}

func (s *server) decide(ctx context.Context, in *struct {
	Identified
	Body toolcall.Decision
}) (*reply[*toolcall.Result], error) {
	return replyWith(s.Decide(ctx, access.Key(ctx), in.ID, in.Body))
}
