package api

import (
	"context"
	"errors"
	"time"

	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/web/access"
)

func (s *server) selectRoutes() {
	s.handle(route{"POST /v1/select", "select", "Pick the tools that a request needs", selectors, ok}, s.selectTools)
	s.handle(route{"POST /v1/feedback", "feedback", "Say which tools served a request", teachers, ok}, s.feedback)
	s.handle(route{"DELETE /v1/keys/{name}/feedback", "forget", "Remove the feedback that a key gave", admins, noContent}, s.forget)
}

func (s *server) selectTools(ctx context.Context, in *struct{ Body router.Request }) (*reply[*router.Selection], error) {
	return replyWith(s.Select(ctx, access.Key(ctx), &in.Body))
}

// Select makes a selection that shows in the metrics and the statistics.
func (s *Services) Select(ctx context.Context, key *catalog.Key, req *router.Request) (*router.Selection, error) {
	start := time.Now()
	if err := s.expect(ctx, key, req.Offered...); err != nil {
		return nil, err
	}
	selection, err := s.Router.Select(ctx, key, req)
	if err != nil {
		return nil, err
	}
	s.Calls.Events.Selected(time.Since(start), selection.Tokens.Saved(), selection.Degraded)
	return selection, nil
}

// Learned acknowledges feedback.
type Learned struct {
	Tools int `json:"tools" doc:"How many tools it was about."`
}

func (s *server) feedback(ctx context.Context, in *struct{ Body router.Feedback }) (*reply[Learned], error) {
	key := access.Key(ctx)
	err := s.Router.Learn(ctx, key, &in.Body)
	if e, ok := errors.AsType[*catalog.Error](err); ok && e.Field == "tools" && s.Catalog.Expect(ctx, key, in.Body.Tools...) {
		err = s.Router.Learn(ctx, key, &in.Body)
	}
	return &reply[Learned]{Learned{len(in.Body.Tools)}}, err
}

func (s *server) forget(ctx context.Context, in *Named) (*struct{}, error) {
	key, err := s.Catalog.Snapshot().Key(in.Name)
	if err != nil {
		return nil, err
	}
	return nil, s.Router.Forget(ctx, key.ID)
}
