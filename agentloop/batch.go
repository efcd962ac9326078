package agentloop

import (
	"cmp"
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
	"toolcrib/router"
	"toolcrib/toolcall"
)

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

// answerCalls makes the last turn's calls that have no result, and pauses the run if one must wait.
func (d *driver) answerCalls(ctx context.Context, key *catalog.Key, again bool) error {
	// Only reads overlap. Otherwise each call is stored before the next begins.
	indexes, size := d.unanswered(), 1
	if !slices.ContainsFunc(indexes, func(i int) bool { return !d.reads(ctx, key, i) }) {
		size = len(indexes)
	}
	for some := range slices.Chunk(indexes, size) {
		if ctx.Err() != nil || d.open.Err() != nil {
			return nil
		}
		entries, err := (&round{driver: d, key: key, again: again}).play(ctx, some)
		if err != nil {
			return err
		}
		if err := d.record(entries...); err != nil {
			return err
		}
		d.learn(ctx, key, entries)
		if slices.ContainsFunc(some, func(i int) bool { return d.answers[i].Type == WaitStep }) {
			return d.pause(ctx, key)
		}
	}
	return nil
}

func (d *driver) reads(ctx context.Context, key *catalog.Key, i int) bool {
	name, _ := d.target(i)
	if d.opening.isCallers(name) {
		return true // the caller decides whether its own calls overlap
	}
	snapshot := d.Catalog.Snapshot()
	t, v, err := snapshot.Scope(key).Resolve(ctx, toolcall.OfferedAs(name, d.refs()))
	return name == SearchTools.Name || catalog.NotFound.Is(err) || err == nil && snapshot.Effect(t, v) == catalog.Read
}

// pause gives up the lease. A call may have moved on before that, while nobody could resume the run.
func (d *driver) pause(ctx context.Context, key *catalog.Key) error {
	if err := d.setStatus(RequiresAction); err != nil {
		return err
	}
	for _, waiting := range d.view().Waiting {
		if d.opening.isCallers(waiting.Tool) {
			continue
		}
		now, err := d.Calls.Find(ctx, key, waiting.Result.ID)
		if err != nil {
			return err
		}
		if now.Status != waiting.Result.Status && now.Status != toolcall.Running {
			return d.setStatus(Running)
		}
	}
	return nil
}

func (d *driver) setStatus(status Status) error {
	d.mu.Lock()
	d.Status = status
	d.mu.Unlock()
	return d.record()
}

// play returns a step for each of the calls that has news.
func (r *round) play(ctx context.Context, indexes []int) ([]*entry, error) {
	r.underWay = map[string]int{}
	var group errgroup.Group
	group.SetLimit(r.Parallel)
	entries, before := make([]*entry, len(indexes)), make(chan struct{})
	close(before)
	for n, i := range indexes {
		passed := make(chan struct{})
		t := &ticket{round: r, entry: entry{Step: Step{Index: i}}, before: before, pass: sync.OnceFunc(func() { close(passed) })}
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
	result, found, err := Search(context.WithoutCancel(ctx), t.Router, t.key, arguments)
	if err != nil {
		slog.Warn("a run's search failed", "run", t.ID, "error", err)
		return toolcall.Internal.Errorf("the search failed").Result()
	}
	t.Offered = offeredTools(found, true)
	return result
}

// learn tells the router of a tool that served the task though it had to be searched for.
func (d *driver) learn(ctx context.Context, key *catalog.Key, entries []*entry) {
	for _, e := range entries {
		served := func(s Step) bool { return s.Tool == e.Tool && s.Result != nil && s.Result.Status == toolcall.OK }
		if t := d.offered(e.Tool); t != nil && t.Searched && key.Has(catalog.MayFeedback) && slices.IndexFunc(d.Steps, served) == e.Number {
			if err := d.Router.Learn(ctx, key, &router.Feedback{Ask: d.opening.Ask, Tools: []string{e.Tool}}); err != nil {
				slog.Warn("a run's feedback was not kept", "run", d.ID, "error", err)
			}
		}
	}
}

// abort ends the run, with a result for each call that lacks one, unless that is what it is stuck on.
func (d *driver) abort(ctx context.Context, key *catalog.Key, reason Reason, text string) error {
	ctx = context.WithoutCancel(ctx)
	r := &round{driver: d, key: cmp.Or(key, &catalog.Key{ID: d.KeyID}), again: true, closed: true}
	entries, err := r.play(ctx, d.unanswered())
	if err != nil && !d.stuck() {
		return err
	}
	return d.record(append(entries, ending(reason, text))...)
}
