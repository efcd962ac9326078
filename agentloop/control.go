package agentloop

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"toolcrib/catalog"
	"toolcrib/toolcall"
)

// Get returns a run that the key started, or any for an admin.
func (l *Loop) Get(ctx context.Context, key *catalog.Key, id string) (*Run, error) {
	d, err := l.load(ctx, key, id)
	if err != nil {
		return nil, err
	}
	return d.view(), nil
}

// List returns runs without their steps: the key's own, or any for an admin.
func (l *Loop) List(ctx context.Context, key *catalog.Key, q Query) ([]*Run, error) {
	if !key.Has(catalog.MayAdmin) {
		q.KeyID = key.ID
	}
	rows, err := l.Storage.Runs(ctx, q)
	runs := make([]*Run, len(rows))
	for i, row := range rows {
		if l.unseal(row.ID, row.Summary, &runs[i]) != nil {
			runs[i] = &Run{ID: row.ID, Status: row.Status, KeyID: row.KeyID, CreatedAt: row.CreatedAt, Error: "it was stored under another master key"}
		}
	}
	return runs, err
}

// A ClientResult is what came of a call that the client ran.
type ClientResult struct {
	CallID string `json:"call_id" pattern:"^\\w+$" doc:"The id in the waiting step's result."`
	toolcall.Outcome
}

// Resume takes the client's results, and sets a paused run going. Unless it goes on in the
// background, it is cancelled when ctx ends. A run that is not paused is left as it is.
func (l *Loop) Resume(ctx context.Context, key *catalog.Key, id string, results []ClientResult, background bool) error {
	d, err := l.load(ctx, key, id)
	if err != nil {
		return err
	}
	for _, r := range results {
		i := slices.IndexFunc(d.Steps, func(s Step) bool { return s.Type == WaitStep && s.Result.ID == r.CallID })
		if i < 0 {
			return catalog.FieldErrorf("results", "the run has not waited for a call %q", r.CallID)
		}
		if d.opening.isCallers(d.Steps[i].Tool) {
			continue
		}
		// A result that was sent before stands, so a resume can be sent twice.
		if now, err := l.Calls.Find(ctx, key, r.CallID); err == nil && now.Status.Final() {
			continue
		}
		r.Resuming = true
		if _, err := l.Calls.Complete(ctx, key, r.CallID, r.Outcome); err != nil {
			return err
		}
	}
	runCtx := ctx
	if background {
		runCtx = context.WithoutCancel(ctx)
	}
	if len(d.callerSteps(results)) > 0 {
		return l.handBack(ctx, runCtx, key, id, results)
	}
	if d, err = l.load(ctx, key, id); err != nil || d.Status != RequiresAction {
		return err // a driver that is still at work sees the results when it pauses
	}
	return l.takeOver(runCtx, d)
}

// decided resumes a run whose call has been approved, denied, or answered by the client.
func (l *Loop) decided(id string) {
	if err := l.Resume(l.open, catalog.ServerKey, id, nil, true); err != nil {
		slog.Warn("a run will be resumed later", "run", id, "error", err)
	}
}

// Cancel ends a run, on whichever server has it, and returns it. One that has ended stays as it is.
func (l *Loop) Cancel(ctx context.Context, key *catalog.Key, id string) (*Run, error) {
	for {
		d, err := l.load(ctx, key, id)
		if err != nil {
			return nil, err
		}
		if d.Status.Final() {
			return d.view(), nil
		}
		if local := l.driver(id); local != nil {
			local.cancel(nil)
			<-local.done
			continue
		}
		if err = d.claim(ctx); err == nil {
			owner, _ := l.Catalog.Snapshot().Key(d.KeyID)
			err = d.abort(ctx, owner, CancelledByYou, "")
		}
		if err != nil && !errors.Is(err, ErrTaken) {
			return nil, err
		}
	}
}
