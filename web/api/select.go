package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/router"
)

func (s *server) selectRoutes() {
	handle(s, route{
		pattern: "POST /v1/select", id: "select", summary: "Pick the tools that a request needs",
		anyOf: []catalog.Permission{catalog.MaySelect},
	}, s.selectTools)
}

func (s *server) selectTools(ctx context.Context, in *struct{ Body router.Request }) (*reply[*router.Selection], error) {
	selection, err := s.Router.Select(ctx, &in.Body)
	if err != nil {
		return nil, err
	}
	s.Selected(selection)
	return &reply[*router.Selection]{selection}, nil
}
