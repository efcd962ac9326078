package admin

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/toolcall"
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
	u.pageFor(catalog.MayApprove, "GET /approvals", func(r *request) error { return u.listApprovals(r, nil) })
	u.pageFor(catalog.MayApprove, "POST /approvals/:id", u.decide)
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

func (u *ui) listApprovals(r *request, refusal error) error {
	approvals, err := u.Calls.Approvals(r.ctx, r.key, r.word("cursor"), pageSize+1)
	if err != nil {
		return err
	}
	return r.render("approvals", paged(approvals, func(a *toolcall.Approval) any { return a.ID }), refusal)
}

func (u *ui) decide(r *request) error {
	decision := toolcall.Decision{Approve: r.field("action") == "approve", Reason: r.field("reason")}
	result, err := u.Decide(r.ctx, r.key, validText(r.Param("id")), decision)
	switch {
	case err != nil:
		return u.listApprovals(r, err)
	case !decision.Approve:
		return r.done(nil, "/approvals", "Denied.")
	case result.Error != nil:
		return r.done(nil, "/approvals", fmt.Sprintf("Approved, but the call failed: %.300s", result.Error.Message))
	}
	return r.done(nil, "/approvals", "Approved.")
}
