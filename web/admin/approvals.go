package admin

import (
	"fmt"

	"toolcrib/catalog"
	"toolcrib/toolcall"
)

func (u *ui) approvalPages() {
	u.pageFor(catalog.MayApprove, "GET /approvals", func(r *request) error { return u.listApprovals(r, nil) })
	u.pageFor(catalog.MayApprove, "POST /approvals/:id", u.decide)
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
