package admin

import (
	"maps"
	"slices"
	"time"

	"toolcrib/agentloop"
	"toolcrib/catalog"
)

func (u *ui) runPages() {
	u.page("GET /runs", func(r *request) error { return u.listRuns(r, nil) })
	u.page("POST /runs", u.startRun)
	u.page("GET /runs/:id", func(r *request) error {
		run, err := u.Runs.Get(r.ctx, r.key, r.runID())
		if err != nil {
			return err
		}
		return r.render("run", data{"Run": run, "Keys": r.keyNames()}, nil)
	})
	u.page("GET /runs/:id/events", func(r *request) error {
		u.StreamRun(r.ctx, r.Writer, r.runID(), r.number("after"))
		return nil
	})
	u.page("POST /runs/:id/cancel", func(r *request) error {
		_, err := u.Runs.Cancel(r.ctx, r.key, r.runID())
		return r.done(err, link("runs", r.runID()), "")
	})
}

func (r *request) runID() string { return validText(r.Param("id")) }

func (u *ui) listRuns(r *request, refusal error) error {
	q := agentloop.Query{SessionID: r.word("session"), Status: agentloop.Status(r.word("status")), Limit: pageSize + 1}
	if r.field("cursor") != "" {
		q.Before = time.UnixMicro(r.atMost() + 1)
	}
	runs, err := u.Runs.List(r.ctx, r.key, q)
	if err != nil {
		return err
	}
	d := paged(runs, func(run *agentloop.Run) any { return run.CreatedAt.UnixMicro() })
	d["Models"], d["Default"], d["Keys"] = slices.Sorted(maps.Keys(u.Runs.Models)), u.Runs.DefaultModel, r.keyNames()
	return r.render("runs", d, refusal)
}

func (u *ui) startRun(r *request) error {
	if err := r.key.Require(catalog.MayRun); err != nil {
		return u.listRuns(r, err)
	}
	run, err := u.StartRun(r.ctx, r.key, &agentloop.Request{Input: r.field("input"), Model: r.field("model"), Stream: true, Background: true})
	if err != nil {
		return u.listRuns(r, err)
	}
	return r.done(nil, link("runs", run.ID), "")
}
