package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"toolcrib/toolcall"
	"toolcrib/toolcall/events"
	"toolcrib/web/api"
)

type callCommand struct {
	Name           string `arg:"" help:"The tool, as name or name@version."`
	Arguments      string `arg:"" optional:"" name:"json"`
	Context        string `placeholder:"JSON" help:"Facts for the tool's policy, such as the user's id."`
	IdempotencyKey string `placeholder:"KEY" help:"A repeat with the same key gets the first result."`
	DryRun         bool   `help:"Check the call and show what would be sent."`

	Admin admin `embed:""`
}

func (*callCommand) Help() string {
	return `Example:

	toolcrib call get_order '{"order_id": 10452}' --dry-run`
}

func (c *callCommand) Run(s *session) error {
	req := toolcall.Request{Tool: c.Name, DryRun: c.DryRun}
	req.Arguments, _ = json.Marshal(c.Arguments) // as a model's raw string, so that the server judges it
	var err error
	if req.Context, err = jsonFlag("--context", c.Context); err != nil {
		return err
	}
	s.idempotencyKey = c.IdempotencyKey
	return s.result(http.MethodPost, at("calls"), req)
}

func jsonFlag(name, value string) (json.RawMessage, error) {
	if value != "" && !json.Valid([]byte(value)) {
		return nil, fmt.Errorf("%s is not valid JSON", name)
	}
	return json.RawMessage(value), nil
}

// result prints a call's result, and fails if the call did.
func (s *session) result(method, path string, in any) error {
	var r toolcall.Result
	if err := s.call(s.ctx, method, path, in, &r); err != nil {
		return err
	}
	var err error
	switch {
	case s.json:
		err = printJSON(s.out, r)
	case r.Request != nil:
		err = printJSON(s.out, r.Request)
	case r.Arguments != nil:
		err = printJSON(s.out, r.Arguments)
	case r.Error == nil && r.Content == "":
		fmt.Fprintln(s.out, r.Status)
	case r.Error == nil:
		printLines(s.out, r.Content)
	}
	printSome(s.log, append(r.Repairs, r.Notes...), func(line string) string { return line })
	switch r.Status {
	case toolcall.PendingApproval:
		fmt.Fprintf(s.log, "With another key: toolcrib approvals approve %s\n", r.ID)
	case toolcall.RequiresAction:
		fmt.Fprintf(s.log, "The tool has no binding, so the client runs it, and reports to /v1/calls/%s/result.\n", r.ID)
	case toolcall.Failed:
		return errors.New(plain(cmp.Or(r.Content, r.Error.Message)))
	}
	return err
}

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
	return table(s, at("approvals"), nil, "ID TIME KEY TOOL ORIGIN ARGUMENTS", func(a toolcall.Approval) []any {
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
	return send(s, http.MethodPost, at("approvals", c.ID), toolcall.Decision{Reason: c.Reason}, func(*toolcall.Result) { fmt.Fprintln(s.log, "Denied.") })
}

type eventsCommand struct {
	Tool     string `arg:"" optional:""`
	Category string `help:"Only failures of this kind, such as schema or timeout."`
	Failed   bool   `help:"Only failures and refusals."`
	Limit    int    `default:"50" help:"How many, up to 1000."`

	Admin admin `embed:""`
}

func (*eventsCommand) Help() string {
	return `Example:

	toolcrib events refund_payment --failed`
}

func (c *eventsCommand) Run(s *session) error {
	var page api.Page[events.Event]
	query := url.Values{"tool": {c.Tool}, "category": {c.Category}, "failed": {strconv.FormatBool(c.Failed)}, "limit": {strconv.Itoa(c.Limit)}}
	if err := s.call(s.ctx, http.MethodGet, at("events")+"?"+query.Encode(), nil, &page); err != nil {
		return err
	}
	return printItems(s, page.Items, "TIME KEY TOOL MS OUTCOME REASON", func(e events.Event) []any {
		return []any{e.Start, e.KeyID, e.Tool, e.DurationMS, cmp.Or(e.Category, "ok"), e.Reason}
	})
}
