package api

import (
	"context"
	"slices"
	"strconv"

	"toolcrib/catalog"
)

func (s *server) auditRoutes() {
	s.handle(route{"GET /v1/audit", "list-audit", "List changes to the catalog, newest first", admins, ok}, s.listAudit)
}

func (s *server) listAudit(ctx context.Context, in *struct {
	Paging
	Subject string `query:"subject" doc:"Only about this tool, source, toolset or key id."`
}) (*reply[Page[*catalog.AuditEntry]], error) {
	atMost, err := in.atMost()
	if err != nil {
		return nil, err
	}
	entries, err := s.Catalog.Audit(ctx, in.Subject, atMost, in.Limit+1)
	if err != nil {
		return nil, err
	}
	return pageOf(slices.Values(entries), in.Limit, func(e *catalog.AuditEntry) string { return strconv.FormatInt(e.ID, 10) }, asItIs)
}
