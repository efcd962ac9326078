package agentloop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/toolcall"
)

// A caller's tools come with its request and are not in the catalog. So their calls never reach the
// guarded path: the run's steps alone hold them and their results.

const callerPatience = time.Hour // after which a run that waits for a caller's tool is cancelled

var toolName = regexp.MustCompile(`^[\w-]{1,64}$`)

// declare adds the caller's tools to the opening.
func (o *opening) declare(tools []schema.Tool) (err error) {
	const most = maxTools - 2 // besides search_tools and call_tool
	if len(tools) > most {
		return catalog.FieldErrorf("tools", "send at most %d, and put the rest in the catalog", most)
	}
	o.Callers = map[string]schema.Renames{}
	for i, t := range tools {
		field := fmt.Sprintf("tools[%d]", i)
		if o.isCallers(t.Name) || !toolName.MatchString(t.Name) {
			return catalog.FieldErrorf(field, "give a function with a name of its own, of up to 64 letters, digits, _ and -")
		}
		if t.Parameters, o.Callers[t.Name], err = schema.Normalize(t.Parameters, schema.Limits{}); err != nil {
			return catalog.FieldErrorf(field, "parameters: %v", err)
		}
		o.Tools = append(o.Tools, t)
	}
	return nil
}

func (o *opening) isCallers(name string) bool {
	_, ok := o.Callers[name]
	return ok
}

// target returns the tool and arguments of one of the last turn's calls.
func (s *state) target(i int) (string, json.RawMessage) {
	call := s.batch[i]
	if s.opening.isCallers(call.Name) {
		return call.Name, []byte(call.Arguments)
	}
	return Unwrap(call.Name, []byte(call.Arguments))
}

// awaitsCaller reports whether a step leaves its call to a caller's tool without a result.
func (s *state) awaitsCaller(e *entry) bool {
	return e != nil && e.Type == WaitStep && s.opening.isCallers(e.Tool)
}

func (s *state) abandoned() bool {
	return slices.ContainsFunc(s.answers, func(e *entry) bool { return s.awaitsCaller(e) && time.Since(e.Start) > callerPatience })
}

// handOver leaves a call for the caller to make, if the run's guard admits it.
func (t *ticket) handOver(name string, arguments json.RawMessage) *toolcall.Result {
	if earlier := t.answers[t.Index]; earlier != nil {
		return earlier.Result
	}
	parsed, err := schema.ParseArguments(arguments)
	if err == nil {
		declared := t.opening.Tools[slices.IndexFunc(t.opening.Tools, func(tool schema.Tool) bool { return tool.Name == name })]
		arguments, err = t.opening.Callers[name].Restore(declared.Parameters, parsed.JSON())
	}
	if err != nil {
		return toolcall.Schema.Errorf("%v", err).Result()
	}
	if refusal := t.Admit(&catalog.Tool{Name: name}, &catalog.Policy{}, toolcall.Digest(t.Box, name, arguments)); refusal != nil {
		return refusal.Result()
	}
	id := "call_" + catalog.ETag([]any{t.ID, t.driver.Usage.Turns, t.Index})
	return &toolcall.Result{ID: id, Status: toolcall.RequiresAction, Content: "The client runs this tool.", Arguments: arguments}
}

// callerSteps returns a step for each of the results that a call to a caller's tool still waits for.
func (d *driver) callerSteps(results []ClientResult) (entries []*entry) {
	for _, waiting := range d.answers {
		i := slices.IndexFunc(results, func(r ClientResult) bool { return d.awaitsCaller(waiting) && r.CallID == waiting.Result.ID })
		if i < 0 {
			continue
		}
		sent := results[i]
		text := cmp.Or(sent.Error, string(sent.Content))
		if sent.Error == "" {
			_ = json.Unmarshal(sent.Content, &text) // any but a string stays JSON
		}
		r := d.CallersResult(text)
		if r.ID = waiting.Result.ID; sent.Error != "" {
			r.Status, r.Error = toolcall.Failed, toolcall.BusinessRule.Errorf("%s", r.Content)
			r.Content = r.Error.Result().Content
		}
		e := *waiting
		e.Type, e.Result, e.DurationMS = CallStep, r, 0
		entries = append(entries, &e)
	}
	return entries
}

// handBack stores the results of a caller's tools, which takes the run's lease, and sets it going
// under runCtx. It does nothing if no call waits for one of them.
func (l *Loop) handBack(ctx, runCtx context.Context, key *catalog.Key, id string, results []ClientResult) error {
	for {
		d, err := l.load(ctx, key, id)
		if err != nil || len(d.callerSteps(results)) == 0 {
			return err
		}
		if d.Status == Running {
			_, err = l.Watch(ctx, key, id, Watcher{})
		} else if err = d.claim(ctx); err == nil {
			if err = d.record(d.callerSteps(results)...); err == nil {
				l.launch(runCtx, d)
				return nil
			}
		}
		if err != nil && !errors.Is(err, ErrTaken) {
			return err
		}
	}
}
