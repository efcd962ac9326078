package toolcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"toolcrib/catalog"
)

const (
	patience  = 24 * time.Hour     // for an approval, or for the client's outcome
	retention = 7 * 24 * time.Hour // of a result
)

// A record is what is stored of a call, encrypted.
type record struct {
	KeyID     string    `json:"key_id"`
	Request   Request   `json:"request"`
	Run       *Run      `json:"run,omitempty"`
	CreatedAt time.Time `json:"created_at"`

	UpstreamKey    string          `json:"upstream_key"`
	FinalArguments json.RawMessage `json:"final_arguments,omitempty"`
	Fingerprint    string          `json:"fingerprint,omitempty"`
	Origin         string          `json:"origin,omitempty"` // as the approver saw it
	Approver       string          `json:"approver,omitempty"`
	Result         Result          `json:"result"`
}

// save moves the stored call to a status, for a time.
func (c *call) save(ctx context.Context, status Status, lasts time.Duration, spend []Allowance) error {
	c.Result.Status = status
	text, err := json.Marshal(&c.record)
	if err != nil {
		return err
	}
	row := &Row{ID: c.Result.ID, Status: status, Deadline: time.Now().Add(lasts)}
	if row.Sealed, err = c.Box.Seal(row.ID, text); err != nil {
		return catalog.Unavailable.Errorf("the call must be stored, and %v", err)
	}
	if err := c.Storage.SaveCall(ctx, row, c.stored, spend); err != nil {
		return c.refusalFor(err)
	}
	c.stored = status
	return nil
}

func (c *call) refusalFor(err error) error {
	switch {
	case errors.Is(err, ErrSpent):
		c.Result.Content, c.Result.Arguments = "", nil
		return Limit.Errorf("the quota for this tool is spent").later()
	case err != nil && !errors.Is(err, ErrTaken):
		cause := "try again later"
		if shown, ok := errors.AsType[*catalog.Error](err); ok {
			cause = shown.Message
		}
		return fmt.Errorf("%w: %w", catalog.Unavailable.Errorf("the call could not be recorded, so it was not made: %s", cause), err)
	}
	return err
}

// load returns a stored call, or nil. One that is past its deadline is ended first.
func (g *Gate) load(ctx context.Context, id string) (*call, error) {
	row, err := g.Storage.Call(ctx, id)
	if row == nil || err != nil {
		return nil, err
	}
	c, err := g.open(row)
	if err != nil || row.Status.Final() || time.Now().Before(row.Deadline) {
		return c, err
	}
	if err := c.lapse(ctx); errors.Is(err, ErrTaken) {
		return g.load(ctx, id)
	} else if err != nil {
		return nil, err
	}
	return c, nil
}

func (g *Gate) open(row *Row) (*call, error) {
	text, err := g.Box.Open(row.ID, row.Sealed)
	if err != nil {
		return nil, catalog.Unavailable.Errorf("the call cannot be read: %v", err)
	}
	c := g.newCall(nil, record{})
	c.stored = row.Status
	return c, json.Unmarshal(text, &c.record)
}

// lapse ends a call that nobody will finish.
func (c *call) lapse(ctx context.Context) error {
	return c.end(ctx, func(context.Context) error {
		switch c.stored {
		case PendingApproval:
			return Denied.Errorf("nobody approved the call in time")
		case RequiresAction:
			return OutcomeUnknown.Errorf("the client never said what came of the call")
		}
		return OutcomeUnknown.Errorf("the server stopped while it was making the call")
	})
}

// end concludes a stored call, and tells its run if that was waiting for an approval.
func (c *call) end(ctx context.Context, step func(context.Context) error) error {
	waited := c.stored == PendingApproval || c.stored == Running && c.Approver != ""
	err := c.conclude(ctx, step)
	if err == nil && waited {
		c.wake()
	}
	return err
}

// wake tells the call's run, if it has one, that the call no longer waits.
func (c *call) wake() {
	if c.Run != nil && c.decided != nil {
		c.decided(c.Run.ID)
	}
}

// loadOwn returns a call that a key made, or any for an admin.
func (g *Gate) loadOwn(ctx context.Context, key *catalog.Key, id string) (*call, error) {
	c, err := g.load(ctx, id)
	if err == nil && (c == nil || c.KeyID != key.ID && !key.Has(catalog.MayAdmin)) {
		return nil, catalog.NotFound.Errorf("there is no such call: a read is kept only if it had an Idempotency-Key, and any call for 7 days")
	}
	return c, err
}

// Find returns where a stored call stands.
func (g *Gate) Find(ctx context.Context, key *catalog.Key, id string) (*Result, error) {
	c, err := g.loadOwn(ctx, key, id)
	if err != nil {
		return nil, err
	}
	return &c.Result, nil
}

// Sweep ends the calls that are past their deadlines. Any number of servers may run it at once.
func (g *Gate) Sweep(ctx context.Context) error {
	var failures []error
	for _, status := range []Status{PendingApproval, RequiresAction, Running} {
		rows, err := g.Storage.Calls(ctx, status, time.Now(), "", 1000)
		failures = append(failures, err)
		for _, row := range rows {
			_, err := g.load(ctx, row.ID)
			failures = append(failures, err)
		}
	}
	return cmp.Or(failures...)
}
