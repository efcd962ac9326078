package api

import (
	"context"

	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/web/access"
)

func (s *server) checkRoutes() {
	s.handle(route{"GET /v1/checks", "list-checks", "Run the routing checks, and list how they fare", admins, ok}, s.listChecks)
	s.handle(route{"POST /v1/checks", "create-check", "Save that a request should find a tool", admins, created}, s.createCheck)
	s.handle(route{"DELETE /v1/checks/{name}", "delete-check", "Remove a check by its id", admins, noContent}, s.deleteCheck)
}

func (s *server) listChecks(ctx context.Context, in *Paging) (*reply[Page[router.CheckResult]], error) {
	return pageByName(s.Catalog.Snapshot().Checks(), in, func(c *catalog.Check) string { return c.ID },
		func(c *catalog.Check) (router.CheckResult, error) { return s.Router.RunCheck(ctx, c) })
}

func (s *server) createCheck(ctx context.Context, in *struct{ Body catalog.Check }) (*reply[router.CheckResult], error) {
	check, err := s.Catalog.SaveCheck(ctx, access.Key(ctx), in.Body)
	if err != nil {
		return nil, err
	}
	return replyWith(s.Router.RunCheck(ctx, check))
}

func (s *server) deleteCheck(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.DeleteCheck(ctx, access.Key(ctx), in.target())
}
