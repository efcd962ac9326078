package toolcall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall/events"
	"toolcrib/toolcall/result"
)

// A call is a request on its way through the gate.
type call struct {
	*Gate
	record   // what is stored of it, if it is
	key      *catalog.Key
	snapshot *catalog.Snapshot
	start    time.Time
	stored   Status    // empty while it is not
	approved *Approval // what an approver saw

	// Known once it is admitted.
	tool       *catalog.Tool
	version    *catalog.Version
	source     *catalog.Source
	policy     catalog.Policy
	effect     catalog.Effect
	validators *validators
	arguments  *tree.Node

	// Known once it is executed.
	attempts, outputBytes, upstreamStatus int
	secrets                               []string
	unsure                                bool // a write may have been done, though no answer says so
}

// Call takes a request through every guard and, if they pass, runs it.
func (g *Gate) Call(ctx context.Context, key *catalog.Key, req *Request) (*Result, error) {
	if err := CheckContext(req.Context); err != nil {
		return nil, err
	}
	c := g.newCall(key, record{KeyID: key.ID, Request: *req, Run: req.Run, CreatedAt: time.Now().UTC()})
	c.Result.ID, c.UpstreamKey = identify(key, req)
	if req.Run != nil && req.Run.Again || req.IdempotencyKey != "" && !req.DryRun {
		if earlier, err := c.replay(ctx); earlier != nil || err != nil {
			return earlier, err
		}
	}
	err := c.conclude(ctx, c.run)
	if !errors.Is(err, ErrTaken) {
		return &c.Result, err
	}
	if twin, err := c.replay(ctx); twin != nil || err != nil {
		return twin, err
	}
	return nil, errInFlight // the twin that came first has just given up the id
}

func (g *Gate) newCall(key *catalog.Key, r record) *call {
	return &call{Gate: g, record: r, key: key, snapshot: g.Catalog.Snapshot(), start: time.Now()}
}

// run is the path: admit, limit, approve, record, execute.
func (c *call) run(ctx context.Context) error {
	if err := c.admit(ctx); err != nil {
		return err
	}
	if c.Request.ServerOnly && c.executor() == nil {
		return Denied.Errorf("%s is a client-run tool: the server has only its definition, and cannot run it", c.tool.Name)
	}
	if c.Request.DryRun {
		return c.describe(ctx)
	}
	if c.Run != nil && c.Run.Guard != nil {
		if refusal := c.Run.Guard.Admit(c.tool, &c.policy, c.Fingerprint); refusal != nil {
			return refusal
		}
	}
	if waits, err := c.awaitApproval(ctx); waits || err != nil {
		return err
	}
	if c.executor() == nil {
		c.Result.Arguments, c.Result.Content = c.FinalArguments, "The client runs this tool."
		return c.save(ctx, RequiresAction, patience, c.allowances())
	}
	return c.execute(ctx)
}

// conclude runs a step that may end the call. If it does, conclude stores the result and emits the
// call's one event.
func (c *call) conclude(ctx context.Context, step func(context.Context) error) error {
	c.Result = Result{ID: c.Result.ID, Tool: c.Result.Tool, Repairs: c.Result.Repairs}
	err := recovering(ctx, step)
	refusal, refused := errors.AsType[*Error](err)
	switch {
	case errors.Is(err, ErrTaken) || err == nil && c.Result.Status != "" && !c.Result.Status.Final():
		return err
	case err != nil && !refused:
		if c.stored == "" {
			c.fail(Internal.Errorf("the server could not make the call"))
			c.emit()
		}
		return err
	case refused:
		c.fail(refusal)
	default:
		c.Result.Status, c.Result.Wrote = OK, c.attempts > 0 && c.effect != catalog.Read
	}
	if err := c.settle(context.WithoutCancel(ctx)); err != nil && c.attempts == 0 {
		return err
	} else if err != nil {
		// The caller still learns the outcome. The stored call stays unfinished, which is safe, and
		// gets its event when it lapses.
		slog.Error("a call's result was not stored", "call", c.Result.ID, "error", err)
		return nil
	}
	c.emit()
	return nil
}

// settle stores the result of a stored call. One that did nothing and is to be tried later gives
// up its idempotency key instead, or every retry would be told the same.
func (c *call) settle(ctx context.Context) error {
	switch e := c.Result.Error; {
	case c.stored == "":
		return nil
	case e != nil && e.Advice == tryLater && c.attempts > 0 && c.Run == nil && c.Approver == "":
		return c.Storage.ReleaseCall(ctx, c.Result.ID)
	}
	return c.save(ctx, c.Result.Status, retention, nil)
}

func recovering(ctx context.Context, step func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a call panicked", "cause", cause, "stack", string(debug.Stack()))
			err = Internal.Errorf("the server failed while making the call")
		}
	}()
	return step(ctx)
}

// fail makes the result an error. Content that is already there is the service's own reason.
func (c *call) fail(e *Error) {
	e.Message = result.Redact(e.Message, c.secrets)
	content := e.Result().Content
	if c.Result.Content != "" {
		content += "\n" + c.Result.Content
	}
	c.Result.Status, c.Result.Error, c.Result.Content = Failed, e, content
}

func (c *call) emit() {
	if c.Request.DryRun {
		return
	}
	e := &events.Event{
		CallID: c.Result.ID, KeyID: c.KeyID, Fingerprint: c.Fingerprint, Start: c.start.UTC(),
		DurationMS: float64(time.Since(c.start).Microseconds()) / 1000, Attempts: c.attempts,
		Success: c.Result.Error == nil, OutputBytes: c.outputBytes, UpstreamStatus: c.upstreamStatus,
		Truncated: c.Result.Truncated, Flagged: c.Result.Flagged, Approver: c.Approver,
	}
	e.Tool, e.Version = catalog.ParseRef(c.Result.Tool)
	if c.Run != nil {
		e.RunID, e.SessionID, e.Turn, e.Index = c.Run.ID, c.Run.Session, c.Run.Turn, c.Run.Index
	}
	if failure := c.Result.Error; failure != nil {
		e.Category, e.Reason = string(failure.Category), fmt.Sprintf("%.200s", failure.Message)
	}
	c.Events.Add(e)
}

// CheckContext refuses a context that is not an object.
func CheckContext(context json.RawMessage) error {
	if context == nil {
		return nil
	}
	if facts, err := tree.Parse(context, tree.Limits{Depth: 64, Values: 1 << 16}); err != nil || !facts.Is(tree.Object) && !facts.Is(tree.Null) {
		return catalog.FieldErrorf("context", "give an object of modest size")
	}
	return nil
}
