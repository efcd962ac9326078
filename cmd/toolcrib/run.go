package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"toolcrib/agentloop"
	"toolcrib/toolcall"
	"toolcrib/web/problem"
)

type runCommand struct {
	Task      string `arg:""`
	System    string `help:"Instructions for the model."`
	Model     string `placeholder:"NAME" help:"One of the server's models (default: its first)."`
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
		Input: c.Task, System: c.System, Model: c.Model, SessionID: c.SessionID, Stream: !s.json,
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
		step := run.Waiting[0]
		next := "The client runs it, and reports to /v1/calls/" + step.Result.ID + "/result."
		if step.Result.Status == toolcall.PendingApproval {
			next = howToApprove(step.Result.ID)
		}
		return fmt.Errorf("the run is paused at a call to %s.\n%s\nThen follow it with `toolcrib runs resume %s`", plain(step.Tool), next, run.ID)
	}
	return fmt.Errorf("the run is %s: %s", run.Status, plain(cmp.Or(run.Error, string(run.StopReason))))
}

// printRun shows a stream of events: the model's words on standard output, and its calls on standard error.
func (s *session) printRun(events io.Reader, run *agentloop.Run) error {
	var name string
	var midLine bool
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
			midLine = true
			fmt.Fprint(s.out, printable(step.Text))
		case "model":
			if midLine {
				fmt.Fprintln(s.out)
			}
			midLine = false
		case "call", "wait":
			outcome := string(step.Result.Status)
			if e := step.Result.Error; e != nil {
				outcome = string(e.Category) + ": " + e.Message
			}
			fmt.Fprintln(s.log, plain(fmt.Sprintf("→ %s %.200s: %s", step.Tool, step.Arguments, outcome)))
		}
	}
}
