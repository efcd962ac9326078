package api

import (
	"context"

	"toolcrib/router"
	"toolcrib/web/access"
)

func (s *server) selectRoutes() {
	handle(s, route{"POST /v1/select", "select", "Pick the tools that a request needs", selectors, ok}, s.selectTools)
}

func (s *server) selectTools(ctx context.Context, in *struct{ Body router.Request }) (*reply[*router.Selection], error) {
	selection, err := s.Router.Select(ctx, access.Key(ctx), &in.Body)
	if err != nil {
		return nil, err
	}
	s.Selected(selection)
	return &reply[*router.Selection]{selection}, nil
}
