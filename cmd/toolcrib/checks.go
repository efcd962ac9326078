package main

import (
	"fmt"
	"net/http"

	"toolcrib/catalog"
	"toolcrib/router"
)

type checksCommands struct {
	List   listChecks  `cmd:"" default:"withargs" help:"Run the checks, and list how they fare."`
	Add    addCheck    `cmd:"" help:"Save that a request should find a tool."`
	Delete deleteCheck `cmd:"" help:"Remove a check."`

	Admin admin `embed:""`
}

func (*checksCommands) Help() string {
	return `Example:

	toolcrib checks add "the customer wants their money back" refund_payment --k 5`
}

type listChecks struct{}

func (*listChecks) Run(s *session) error {
	return s.table(at("checks"), nil, "ID RESULT TOOL REQUEST REASON", func(r router.CheckResult) []any {
		return []any{r.ID, checkVerdict(&r), r.Tool, r.Query, r.Reason}
	})
}

func checkVerdict(r *router.CheckResult) string {
	if r.Passed {
		return "passes"
	}
	return "fails"
}

type addCheck struct {
	Request string `arg:""`
	Tool    string `arg:""`
	K       int    `short:"k" default:"10" help:"Among how many tools."`
	Toolset string `help:"Among the tools of this toolset."`
}

func (c *addCheck) Run(s *session) error {
	check := catalog.Check{Query: c.Request, Tool: c.Tool, K: c.K, Toolset: c.Toolset}
	return s.send(http.MethodPost, at("checks"), check, func(r *router.CheckResult) {
		fmt.Fprintf(s.out, "Saved %s, which %s: %s.\n", r.ID, checkVerdict(r), r.Reason)
	})
}

type deleteCheck struct {
	ID string `arg:""`
}

func (c *deleteCheck) Run(s *session) error { return s.remove(at("checks", c.ID), "Deleted.") }

func printChecks(con console, r *catalog.CheckReport) {
	if r == nil || r.Total == 0 {
		return
	}
	fmt.Fprintf(con.out, "Of %d routing checks, %d pass before and %d after.\n", r.Total, r.Before, r.After)
	printSome(con.out, r.Broken, func(c *catalog.Check) string { return fmt.Sprintf("%q no longer finds %s", c.Query, c.Tool) })
}
