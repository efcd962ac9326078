package toolcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor"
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

var errInFlight = catalog.Conflict.Errorf("a call with this Idempotency-Key is in flight: ask again shortly")

// replay returns what came of an earlier request with the same id, or nil if there was none.
func (c *call) replay(ctx context.Context) (*Result, error) {
	earlier, err := c.load(ctx, c.Result.ID)
	if earlier != nil && !earlier.stored.Final() {
		err = cmp.Or(err, c.Run.held(ctx)) // or the call may be a later server's, and still going on
	}
	switch {
	case earlier == nil || err != nil:
		return nil, err
	case earlier.digest() != c.digest():
		return nil, catalog.FieldErrorf("Idempotency-Key", "it was used for another call: use a new one for each")
	case c.Run != nil && c.Run.Ending && !earlier.stored.Final() && earlier.stored != Running:
		if err := earlier.conclude(ctx, func(context.Context) error { return Denied.Errorf("its run has ended") }); errors.Is(err, ErrTaken) {
			return c.replay(ctx)
		} else if err != nil {
			return nil, err
		}
	case earlier.stored != Running:
	case earlier.Approver != "":
		earlier.Result.Status = PendingApproval // its outcome is on the way
	case c.Run == nil:
		return nil, errInFlight
	default: // a run is driven by one server at a time, so the one that began this is gone
		if err := earlier.lapse(ctx); errors.Is(err, ErrTaken) {
			return c.replay(ctx)
		} else if err != nil {
			return nil, err
		}
	}
	earlier.Result.Replayed, earlier.Result.Fingerprint = true, earlier.Fingerprint
	return &earlier.Result, nil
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

// An Outcome is what came of a tool that the client ran.
type Outcome struct {
	Content json.RawMessage `json:"content,omitempty" doc:"The result: text, or any JSON."`
	Error   string          `json:"error,omitempty" doc:"Why it failed, if it did."`

	// Resuming says that the caller will set the call's run going itself.
	Resuming bool `json:"-"`
}

// Complete takes the outcome of a call that the client ran, and cleans it like any other.
func (g *Gate) Complete(ctx context.Context, key *catalog.Key, id string, o Outcome) (*Result, error) {
	c, err := g.loadOwn(ctx, key, id)
	if err != nil {
		return nil, err
	}
	if (o.Content == nil) == (o.Error == "") {
		return nil, catalog.FieldErrorf("content", "give either content or error")
	}
	if c.stored == RequiresAction {
		c.start = c.CreatedAt
		err = c.conclude(ctx, func(ctx context.Context) error {
			// The tool's policy cleans the result even if the key has lost the tool meanwhile.
			name, number := catalog.ParseRef(c.Result.Tool)
			t, err := c.snapshot.Scope(catalog.ServerKey).Tool(name)
			if err != nil {
				return err
			}
			c.policy = c.snapshot.Policy(t)
			if v, err := c.snapshot.Version(ctx, t, number); err == nil {
				c.validators, _ = c.validatorsOf(v)
			}
			if o.Error != "" {
				c.clean(&executor.Reply{Body: []byte(o.Error), MediaType: "text/plain"}, false)
				e := Upstream.Errorf("the tool failed")
				e.Advice = readReason
				return e
			}
			reply := &executor.Reply{Body: o.Content, MediaType: "application/json"}
			if text := ""; json.Unmarshal(o.Content, &text) == nil {
				reply = &executor.Reply{Body: []byte(text), MediaType: "text/plain"}
			}
			c.clean(reply, true)
			return nil
		})
		if err == nil && !o.Resuming {
			c.wake()
		}
		if !errors.Is(err, ErrTaken) {
			return &c.Result, err
		}
	}
	return nil, catalog.Conflict.Errorf("the call is not waiting for its outcome")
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
