package agentloop

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcrib/catalog"
	"toolcrib/toolcall"
)

const parallel = 8 // reads of one turn that run at once

// A round makes some of a turn's calls. However they overlap, they meet the run's guard in call
// order, so a cap is exact and refuses the same ones every time.
type round struct {
	*driver
	key      *catalog.Key
	again    bool           // an earlier driver may have made these calls
	closed   bool           // the run is ending, so no call is made
	underWay map[string]int // admitted in this round, by tool
}

// A ticket is one call's place in a round. It is that call's [toolcall.Guard].
type ticket struct {
	*round
	entry
	before <-chan struct{} // closed once the call before it has met the guard, or never will
	pass   func()
	writes bool
}

// Admit implements [toolcall.Guard].
func (t *ticket) Admit(tool *catalog.Tool, p *catalog.Policy, fingerprint string) *toolcall.Error {
	<-t.before
	defer t.pass()
	t.Fingerprint = fingerprint
	switch position := t.driver.Usage.Calls - len(t.batch) + t.Index + 1; {
	case t.closed:
		return toolcall.Limit.Errorf("the run ended before this call was made")
	case position > t.Limits.Calls:
		return toolcall.Limit.Errorf("the run may make %d calls", t.Limits.Calls)
	}
	refusal := t.guard.refuse(tool.Name, p, fingerprint, t.writes, t.underWay[tool.Name])
	if t.Admitted = refusal == nil; t.Admitted {
		t.underWay[tool.Name]++
	}
	return refusal
}

// play returns a step for each of the calls that has news.
func (r *round) play(ctx context.Context, indexes []int) ([]*entry, error) {
	r.underWay = map[string]int{}
	var group errgroup.Group
	group.SetLimit(parallel)
	entries, before := make([]*entry, len(indexes)), make(chan struct{})
	close(before)
	for n, i := range indexes {
		passed := make(chan struct{})
		t := &ticket{round: r, Index: i, before: before, pass: sync.OnceFunc(func() { close(passed) })}
		entries[n], before = &t.entry, passed
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a call panicked: %v\n%s", cause, debug.Stack())
				}
				<-t.before
				t.pass()
			}()
			return t.call(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(entries, func(e *entry) bool {
		earlier := r.answers[e.Index]
		return earlier != nil && earlier.Result.Status == e.Result.Status
	}), nil
}

func (t *ticket) call(ctx context.Context) (err error) {
	proposed := t.batch[t.Index]
	name, arguments := t.target(t.Index)
	t.Start, t.Tool, t.Arguments = time.Now(), name, string(arguments)
	switch refusal := Misplaced(proposed.Name, []byte(proposed.Arguments)); {
	case refusal != nil && !t.opening.isCallers(proposed.Name):
		t.Result = refusal.Result()
	case t.opening.isCallers(name):
		t.Result = t.handOver(name, arguments)
	case name == SearchTools.Name:
		t.Result = t.search(ctx, arguments)
	default:
		t.writes = !t.reads(ctx, t.key, t.Index)
		raw, _ := json.Marshal(string(arguments))
		t.Result, err = t.Loop.Calls.Call(ctx, t.key, &toolcall.Request{
			Tool: name, Arguments: raw, Context: t.opening.Context, Offered: t.refs(), ServerOnly: t.opening.ServerOnly,
			Run: &toolcall.Run{
				ID: t.ID, Session: t.SessionID, Turn: t.driver.Usage.Turns, Index: t.Index,
				Tainted: t.guard.tainted, Again: t.again || t.answers[t.Index] != nil, Ending: t.closed, Guard: t, Held: t.held,
			},
		})
	}
	if err != nil {
		return err
	}
	if t.Result.Tool != "" {
		t.Tool, _ = catalog.ParseRef(t.Result.Tool)
	}
	if t.Result.Replayed {
		t.Admitted, t.Fingerprint = true, t.Result.Fingerprint
	}
	if t.closed && !t.Result.Status.Final() {
		t.Result = toolcall.OutcomeUnknown.Errorf("the run ended while the call was being made").Result()
	}
	if t.Type, t.DurationMS = CallStep, milliseconds(t.Start); !t.Result.Status.Final() {
		t.Type = WaitStep
	}
	return nil
}

func (t *ticket) search(ctx context.Context, arguments []byte) *toolcall.Result {
	if refusal := t.Admit(&catalog.Tool{Name: SearchTools.Name}, &catalog.Policy{}, toolcall.Digest(t.Box, SearchTools.Name, arguments)); refusal != nil {
		return refusal.Result()
	}
	result, found, err := Search(context.WithoutCancel(ctx), t.Router, t.key, arguments, t.opening.ServerOnly)
	if err != nil {
		slog.Warn("a run's search failed", "run", t.ID, "error", err)
		return toolcall.Internal.Errorf("the search failed").Result()
	}
	t.Offered = offeredTools(found, true)
	return result
}
