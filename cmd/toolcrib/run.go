package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"toolcrib/agentloop"
	"toolcrib/web/api"
	"toolcrib/web/problem"
)

type runCommand struct {
	Task      string `arg:""`
	System    string `help:"Instructions for the model."`
	Use       string `placeholder:"MODEL" help:"One of the server's models (default: its first)."`
	SessionID string `help:"A label to list runs by."`
	Context   string `placeholder:"JSON" help:"Facts for the tools' policies."`
	Turns     int    `help:"The most turns (default: 12)."`
	Calls     int    `help:"The most calls (default: 50)."`
	Tokens    int    `help:"The most tokens (default: 500,000)."`
	Seconds   int    `help:"The most seconds (default: 300)."`

	Admin admin `embed:""`
}

func (*runCommand) Help() string {
	return `Example:

	toolcrib run "Which of Dana's orders have not shipped?" --turns 6`
}

func (c *runCommand) Run(s *session) (err error) {
	req := agentloop.Request{
		Input: c.Task, System: c.System, Model: c.Use, SessionID: c.SessionID, Stream: !s.json,
		Limits: agentloop.Limits{Turns: c.Turns, Calls: c.Calls, Tokens: c.Tokens, Seconds: float64(c.Seconds)},
	}
	if req.Context, err = jsonFlag("--context", c.Context); err != nil {
		return err
	}
	return s.followRun(at("runs"), req)
}

// followRun posts a request that answers with a run, and fails unless that completes.
func (s *session) followRun(path string, in any) (err error) {
	var run agentloop.Run
	if s.json {
		if err = s.call(s.ctx, http.MethodPost, path, in, &run); err == nil {
			err = printJSON(s.out, run)
		}
	} else {
		events, stream := io.Pipe()
		defer events.Close()
		go func() { stream.CloseWithError(s.call(s.ctx, http.MethodPost, path, in, stream)) }()
		err = s.printRun(events, &run)
	}
	switch {
	case err != nil || run.Status == agentloop.Completed:
		return err
	case run.Status == agentloop.RequiresAction:
		call := run.Waiting[0].Result
		return fmt.Errorf("the run is paused: call %s is %s. Once that is seen to: toolcrib runs resume %s", call.ID, call.Status, run.ID)
	}
	return fmt.Errorf("the run is %s: %s", run.Status, plain(cmp.Or(run.Error, string(run.StopReason))))
}

// printRun shows a stream of events: the model's words on standard output, and its calls on standard error.
func (s *session) printRun(events io.Reader, run *agentloop.Run) error {
	var name, said string // said is as much of this turn as has been printed
	for lines := bufio.NewReader(events); ; {
		line, err := lines.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("the server left before the end: see toolcrib runs show %s", run.ID)
		} else if err != nil {
			return err
		}
		field, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if field == "event" {
			name = value
		}
		if field != "data" {
			continue
		}
		var step agentloop.Step
		_ = json.Unmarshal([]byte(value), &step)
		switch name {
		case "start":
			_ = json.Unmarshal([]byte(value), run)
		case "run":
			return json.Unmarshal([]byte(value), run)
		case "error":
			var p problem.Problem
			return cmp.Or(json.Unmarshal([]byte(value), &p), error(&p))
		case "text":
			said += step.Text
			fmt.Fprint(s.out, printable(step.Text))
		case "model":
			if rest, ok := strings.CutPrefix(step.Text, said); step.Text != "" && ok {
				fmt.Fprintln(s.out, printable(rest))
			} else if said != "" {
				fmt.Fprintln(s.out)
			}
			said = ""
		case "call", "wait":
			outcome := string(step.Result.Status)
			if e := step.Result.Error; e != nil {
				outcome = string(e.Category) + ": " + e.Message
			}
			fmt.Fprintln(s.log, plain(fmt.Sprintf("→ %s %.200s: %s", step.Tool, step.Arguments, outcome)))
		}
	}
}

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
	var page api.Page[agentloop.Run]
	query := url.Values{"session_id": {c.SessionID}, "status": {c.Status}, "limit": {strconv.Itoa(c.Limit)}}
	if err := s.call(s.ctx, http.MethodGet, at("runs")+"?"+query.Encode(), nil, &page); err != nil {
		return err
	}
	return printItems(s, page.Items, "ID TIME STATUS REASON TURNS TOKENS TASK", func(r agentloop.Run) []any {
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
	return send[agentloop.Run](s, http.MethodGet, at("runs", c.ID), nil, nil)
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
	return send(s, http.MethodPost, at("runs", c.ID, "cancel"), nil, func(r *agentloop.Run) { fmt.Fprintln(s.out, r.Status) })
}
