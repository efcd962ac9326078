package main

import (
	"fmt"
	"net/http"
	"net/url"

	"toolcrib/agentloop"
	"toolcrib/web/api"
)

type runsCommands struct {
	List   listRuns  `cmd:"" default:"withargs" help:"List the latest runs."`
	Show   showRun   `cmd:"" help:"Print a run with its steps, as JSON."`
	Resume resumeRun `cmd:"" help:"Go on with a paused run, or follow one that is going on."`
	Cancel cancelRun `cmd:"" help:"End a run."`

	Admin admin `embed:""`
}

func (*runsCommands) Help() string {
	return `Examples:

	toolcrib runs --status requires_action
	toolcrib runs show RUN_ID
	toolcrib runs resume RUN_ID
	toolcrib runs cancel RUN_ID`
}

type listRuns struct {
	SessionID string
	Status    string `help:"Such as running or requires_action."`
	Limit     int    `default:"50" help:"How many, up to 1000."`
}

func (c *listRuns) Run(s *session) error {
	query := url.Values{"session_id": {c.SessionID}, "status": {c.Status}}
	return s.latest(at("runs"), query, c.Limit, "ID TIME STATUS REASON TURNS TOKENS TASK", func(r agentloop.Run) []any {
		return []any{r.ID, r.CreatedAt, r.Status, r.StopReason, r.Usage.Turns, r.Usage.Input + r.Usage.Output, fmt.Sprintf("%.60s", r.Input)}
	})
}

// RunID is the argument of a command about one run.
type RunID struct {
	ID string `arg:""`
}

type (
	showRun   struct{ RunID }
	resumeRun struct{ RunID }
	cancelRun struct{ RunID }
)

func (c *showRun) Run(s *session) error {
	return s.send[agentloop.Run](http.MethodGet, at("runs", c.ID), nil, nil)
}

func (c *resumeRun) Run(s *session) error {
	if !s.json { // it may have gone on by itself, and ended
		var run agentloop.Run
		if err := s.call(s.ctx, http.MethodGet, at("runs", c.ID), nil, &run); err == nil && run.Status.Final() {
			printLines(s.out, run.Output)
		}
	}
	return s.followRun(at("runs", c.ID, "resume"), api.Resumption{Stream: !s.json})
}

func (c *cancelRun) Run(s *session) error {
	return s.send(http.MethodPost, at("runs", c.ID, "cancel"), nil, func(r *agentloop.Run) { fmt.Fprintln(s.out, r.Status) })
}
