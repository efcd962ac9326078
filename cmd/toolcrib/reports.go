package main

import (
	"fmt"
	"net/http"
	"net/url"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type lintCommand struct {
	Name   string `arg:"" optional:"" help:"One tool (default: all)."`
	Source string `help:"Only this source's tools."`

	Admin admin `embed:""`
}

func (*lintCommand) Help() string {
	return `Example:

	toolcrib lint --source orders`
}

func (c *lintCommand) Run(s *session) (err error) {
	all := make([]api.Advice, 1)
	if c.Name != "" {
		err = s.call(s.ctx, http.MethodGet, at("tools", c.Name, "lint"), nil, &all[0])
	} else {
		all, err = s.list[api.Advice](s.ctx, at("lint"), url.Values{"source": {c.Source}})
	}
	if err != nil {
		return err
	}
	if s.json {
		return printJSON(s.out, all)
	}
	findings := 0
	for _, advice := range all {
		for _, f := range advice.Findings {
			findings++
			fmt.Fprintln(s.out, plain(fmt.Sprintf("%s: %s: %s (%s)", advice.Tool, f.Severity, f.Message, f.Rule)))
		}
	}
	fmt.Fprintf(s.log, "Findings: %d. Tools checked: %d.\n", findings, len(all))
	return nil
}

type auditCommand struct {
	Subject string `arg:"" optional:"" help:"Only about this tool, source, toolset or key id."`
	Limit   int    `default:"50" help:"How many entries, up to 1000."`

	Admin admin `embed:""`
}

func (*auditCommand) Help() string {
	return `Example:

	toolcrib audit refund_payment --limit 10`
}

func (c *auditCommand) Run(s *session) error {
	return s.latest(at("audit"), url.Values{"subject": {c.Subject}}, c.Limit, "TIME AUTHOR KEY ACTION SUBJECT DETAIL", func(e catalog.AuditEntry) []any {
		return []any{e.Time, e.Author, e.KeyID, e.Action, e.Subject, e.Detail}
	})
}

type exportCommand struct {
	Admin admin `embed:""`
}

func (*exportCommand) Help() string {
	return `Example, from one server to another:

	toolcrib export > catalog.json
	toolcrib import catalog.json --url https://tools.internal --key "$KEY"`
}

func (*exportCommand) Run(s *session) error {
	return s.call(s.ctx, http.MethodGet, at("export"), nil, s.out)
}
