package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"toolcrib/toolcall"
)

type callCommand struct {
	Name           string `arg:"" help:"The tool, as name or name@version."`
	Arguments      string `arg:"" optional:"" name:"json" help:"The arguments, as one JSON object."`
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
	case r.Error != nil:
	case r.Request != nil:
		err = printJSON(s.out, r.Request)
	case r.Arguments != nil:
		err = printJSON(s.out, r.Arguments)
	case r.Content == "":
		fmt.Fprintln(s.out, r.Status)
	default:
		printLines(s.out, r.Content)
	}
	printSome(s.log, append(r.Repairs, r.Notes...), func(line string) string { return line })
	switch r.Status {
	case toolcall.PendingApproval:
		fmt.Fprintln(s.log, howToApprove(r.ID))
	case toolcall.RequiresAction:
		fmt.Fprintf(s.log, "The tool has no binding, so the client runs it, and reports to /v1/calls/%s/result.\n", r.ID)
	case toolcall.Failed:
		reason := strings.Replace(cmp.Or(r.Content, r.Error.Message), ". "+r.Error.Advice, ".", 1) // the advice is for a model
		if r.Error.Status == http.StatusUnauthorized {
			reason += " An admin sets its source's credential with `toolcrib sources credential SOURCE`."
		}
		return errors.New(plain(reason))
	}
	return err
}
