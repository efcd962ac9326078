package admin

import (
	"toolcrib/catalog"
	"toolcrib/toolcall/events"
)

func (u *ui) logPages() {
	u.page("GET /failures", u.failures)
	u.page("GET /events", u.events)
	u.page("GET /audit", u.audit)
}

func (u *ui) failures(r *request) error {
	hours, since, _ := r.span()
	failing, err := u.Calls.Events.Failing(r.ctx, since, pageSize)
	if err != nil {
		return err
	}
	return r.render("failures", data{"Hours": hours, "Failing": failing}, nil)
}

func (u *ui) events(r *request) error {
	q := events.Query{Tool: r.word("tool"), Category: r.word("category"), Failed: r.field("failed") != ""}
	found, err := u.Calls.Events.List(r.ctx, q, r.atMost(), pageSize+1)
	d := paged(found, func(e *events.Event) any { return e.ID })
	d["Keys"] = r.keyNames()
	return r.render("events", d, err)
}

func (u *ui) audit(r *request) error {
	entries, err := u.Catalog.Audit(r.ctx, r.field("subject"), r.atMost(), pageSize+1)
	return r.render("audit", paged(entries, func(e *catalog.AuditEntry) any { return e.ID }), err)
}
