package main

import (
	"fmt"
	"net/http"

	"toolcrib/toolcall"
)

type approvalsCommands struct {
	List    listApprovals `cmd:"" default:"withargs" help:"List the calls that wait."`
	Approve approveCall   `cmd:"" help:"Approve a call, which runs it."`
	Deny    denyCall      `cmd:"" help:"Deny a call."`

	Admin admin `embed:""`
}

func (*approvalsCommands) Help() string {
	return `Examples:

	toolcrib approvals
	toolcrib approvals approve CALL_ID
	toolcrib approvals deny CALL_ID "not this month"`
}

type listApprovals struct{}

func (*listApprovals) Run(s *session) error {
	return s.table(at("approvals"), nil, "ID TIME KEY TOOL ORIGIN ARGUMENTS", func(a toolcall.Approval) []any {
		return []any{a.ID, a.CreatedAt, a.KeyName, a.Tool, a.Origin, string(a.Arguments)}
	})
}

type approveCall struct {
	ID string `arg:""`
}

func (c *approveCall) Run(s *session) error {
	return s.result(http.MethodPost, at("approvals", c.ID), toolcall.Decision{Approve: true})
}

type denyCall struct {
	ID     string `arg:""`
	Reason string `arg:"" optional:"" help:"What the model is told."`
}

func (c *denyCall) Run(s *session) error {
	return s.send(http.MethodPost, at("approvals", c.ID), toolcall.Decision{Reason: c.Reason}, func(*toolcall.Result) { fmt.Fprintln(s.log, "Denied.") })
}

func howToApprove(call string) string {
	return "Another key must approve it: `toolcrib approvals approve " + call + " --key KEY`. " +
		"`toolcrib keys create NAME --permissions approve` makes one."
}
