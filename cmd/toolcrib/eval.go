package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"toolcrib/router"
	"toolcrib/router/eval"
	"toolcrib/web/api"
)

type evalCommand struct {
	Queries   string         `placeholder:"FILE" help:"JSON Lines of {\"query\": \"…\", \"tools\": [\"name\"]}."`
	Train     string         `placeholder:"FILE" help:"Requests in the same form, to send as feedback first. A server keeps them."`
	Ranking   router.Ranking `enum:"hybrid,cosine" default:"hybrid" help:"hybrid or cosine."`
	MinRecall float64        `placeholder:"0.9" help:"Fail if recall@10 is lower."`
	Checks    bool           `help:"Run the saved routing checks, and fail if one does."`
	JSON      bool           `help:"Print the report as JSON."`

	Target target `embed:""`
}

func (*evalCommand) Help() string {
	return `Examples:

	toolcrib eval --queries examples/queries.jsonl --tools examples/tools
	toolcrib eval --checks --tools catalog.json`
}

func (c *evalCommand) Run(ctx context.Context, con console) error {
	if c.Queries == "" && !c.Checks {
		return errors.New("give --queries FILE, or --checks")
	}
	cases, err := readOptional(c.Queries, eval.ParseCases)
	train, trainErr := readOptional(c.Train, eval.ParseCases)
	if err := cmp.Or(err, trainErr); err != nil {
		return err
	}
	return c.Target.use(ctx, con, func(server *client) error {
		if err := eval.Train(ctx, train, server.sendFeedback); err != nil {
			return fmt.Errorf("%s: %w", c.Train, err)
		}
		if c.Queries != "" {
			if err := c.measure(ctx, con, server, cases); err != nil {
				return err
			}
		}
		if c.Checks {
			return runChecks(ctx, con, server)
		}
		return nil
	})
}

func (c *client) sendFeedback(ctx context.Context, f *router.Feedback) error {
	return c.call(ctx, http.MethodPost, at("feedback"), f, nil)
}

func (c *evalCommand) measure(ctx context.Context, con console, server *client, cases []eval.Case) error {
	if err := warnOfUnknownLabels(ctx, con, server, cases); err != nil {
		return err
	}
	report, err := eval.Run(ctx, cases, c.Ranking, server.selectTools)
	if err != nil {
		return err
	}
	if report.Degraded > 0 {
		fmt.Fprintf(con.log, "The encoder or the vector search was down for %d requests, which were matched by words alone.\n", report.Degraded)
	}
	if c.JSON {
		err = printJSON(con.out, report)
	} else {
		err = printReport(con, report)
	}
	if err == nil && report.RecallAt10 < c.MinRecall {
		err = fmt.Errorf("recall@10 is %g, below --min-recall", report.RecallAt10)
	}
	return err
}

func runChecks(ctx context.Context, con console, server *client) error {
	results, err := server.list[router.CheckResult](ctx, at("checks"), nil)
	if err != nil {
		return err
	}
	if len(results) == 0 {
		return errors.New("there is no check to run: save one with `toolcrib checks add`")
	}
	var failures []error
	for _, r := range results {
		if !r.Passed {
			failures = append(failures, fmt.Errorf("%q does not find %s: %s", r.Query, r.Tool, r.Reason))
		}
	}
	fmt.Fprintf(con.log, "%d of %d routing checks pass.\n", len(results)-len(failures), len(results))
	return errors.Join(failures...)
}

func warnOfUnknownLabels(ctx context.Context, con console, server *client, cases []eval.Case) error {
	tools, err := server.list[api.Tool](ctx, "/v1/tools", nil)
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for _, t := range tools {
		known[t.Name], known[t.OriginalName] = true, true
	}
	for _, c := range cases {
		for _, label := range c.Tools {
			if !known[label] {
				known[label] = true // say it once
				fmt.Fprintf(con.log, "%s: there is no tool named %q, so it counts as a miss.\n", plain(c.ID), label)
			}
		}
	}
	return nil
}

func printReport(con console, r *eval.Report) error {
	percent := func(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) }
	rows := [][]any{
		{"requests", r.Queries},
		{"recall@5", percent(r.RecallAt5)},
		{"recall@10", percent(r.RecallAt10)},
		{"complete@10", percent(r.CompleteAt10)},
		{"nDCG@10", r.NDCGAt10},
		{"latency", fmt.Sprintf("%.2f ms (p50), %.2f ms (p95)", r.P50, r.P95)},
		{"tokens saved", percent(r.TokensSaved) + " (estimated)"},
	}
	if r.WithoutTools > 0 {
		rows = append(rows, []any{"not scored", fmt.Sprint(r.WithoutTools, " that need no tool")})
	}
	if err := printTable(con.out, rows); err != nil {
		return err
	}
	if len(r.Misses) > 0 {
		fmt.Fprintln(con.out, "\nWorst misses:")
	}
	for _, m := range r.Misses {
		fmt.Fprintf(con.out, "\n  %s: %.200s\n    missing: %s\n    found:   %s\n",
			plain(m.ID), plain(m.Query), plain(strings.Join(m.Missing, ", ")), strings.Join(m.Found, ", "))
	}
	return nil
}
