package toolcall

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

// An Approval is a call that waits for a person. Approving it allows exactly this.
type Approval struct {
	ID        string          `json:"id"`
	Tool      string          `json:"tool" doc:"name@version."`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Origin    string          `json:"origin,omitempty" doc:"Where the call would go."`
	KeyID     string          `json:"key_id"`
	KeyName   string          `json:"key_name"`
	RunID     string          `json:"run_id,omitempty"`
	Tainted   bool            `json:"tainted,omitempty" doc:"The model had read a result that seems to hold instructions."`
	CreatedAt time.Time       `json:"created_at"`
	ExpiresAt time.Time       `json:"expires_at"`
}

func (c *call) approval() *Approval {
	a := &Approval{
		ID: c.Result.ID, Tool: c.Result.Tool, Arguments: c.FinalArguments, Origin: c.Origin,
		KeyID: c.KeyID, CreatedAt: c.CreatedAt, ExpiresAt: c.CreatedAt.Add(patience),
	}
	if key, err := c.snapshot.Key(c.KeyID); err == nil {
		a.KeyName = key.Name
	}
	if c.Run != nil {
		a.RunID, a.Tainted = c.Run.ID, c.Run.Tainted
	}
	return a
}

func (c *call) needsApproval() bool {
	return c.snapshot.Scope(c.key).NeedsApproval(&c.policy, c.effect) || c.Run != nil && c.Run.Tainted && c.effect != catalog.Read
}

// destination is the origin of a call, with the base path if an admin set one.
func (c *call) destination() string {
	if origin := c.source.Origin(c.version.HTTP); !strings.HasPrefix(c.source.BaseURL, origin) {
		return origin
	}
	return c.source.BaseURL
}

// awaitApproval stores a call that needs approval. For one that has it, it checks that the call is
// still the one that the approver saw.
func (c *call) awaitApproval(ctx context.Context) (waits bool, err error) {
	if c.approved != nil {
		if c.approved.Origin != c.destination() || !sameJSON(c.approved.Arguments, c.FinalArguments) {
			return false, Denied.Errorf("the call's arguments or destination changed while it waited, so the approval does not cover it")
		}
		return false, nil
	}
	if !c.needsApproval() {
		return false, nil
	}
	if err := c.refusalFor(c.Storage.CheckRoom(ctx, c.allowances())); err != nil {
		return false, err
	}
	c.Origin, c.Result.Content = c.destination(), "The call waits for a person's approval, and has not been made."
	if err := c.save(ctx, PendingApproval, patience, nil); err != nil {
		c.Result.Content = ""
		return false, err
	}
	if c.Waiting != nil {
		c.Waiting(c.approval())
	}
	return true, nil
}

func sameJSON(a, b json.RawMessage) bool {
	x, errX := schema.ParseArguments(a)
	y, errY := schema.ParseArguments(b)
	return errX == nil && errY == nil && bytes.Equal(schema.Canonical(x), schema.Canonical(y))
}

// mayDecide reports whether an approver's toolset has the call's tool.
func (c *call) mayDecide(approver *catalog.Key) bool {
	name, _ := catalog.ParseRef(c.Result.Tool)
	_, err := c.snapshot.Scope(approver).Tool(name)
	return err == nil
}

// Approvals returns up to limit waiting calls to the tools that an approver sees, by id from after on.
func (g *Gate) Approvals(ctx context.Context, approver *catalog.Key, after string, limit int) ([]*Approval, error) {
	var approvals []*Approval
	for len(approvals) < limit {
		rows, err := g.Storage.Calls(ctx, PendingApproval, time.Now().Add(2*patience), after, limit)
		if len(rows) == 0 || err != nil {
			return approvals, err
		}
		for _, row := range rows {
			c, err := g.open(row)
			if after = row.ID; err == nil && c.mayDecide(approver) && time.Now().Before(row.Deadline) {
				approvals = append(approvals, c.approval())
			}
		}
	}
	return approvals[:limit], nil
}

// A Decision answers an [Approval].
type Decision struct {
	Approve bool   `json:"approve"`
	Reason  string `json:"reason,omitempty" maxLength:"1000" doc:"For a denial: what the model is told."`
}

// Decide denies a waiting call, or takes it through the guards again and runs it. Of several
// deciders, one succeeds. The result is the requesting key's to read, so only its status is returned.
func (g *Gate) Decide(ctx context.Context, approver *catalog.Key, id string, d Decision) (*Result, error) {
	c, err := g.load(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case c == nil || !c.mayDecide(approver):
		return nil, catalog.NotFound.Errorf("there is no such approval")
	case c.stored != PendingApproval:
		return nil, errDecided
	case d.Approve && approver.ID == c.KeyID:
		return nil, catalog.Forbidden.Errorf("a key never approves its own call: use another that has the approve permission")
	}
	c.Approver, c.approved = approver.ID, c.approval()
	err = c.end(ctx, func(ctx context.Context) error {
		if !d.Approve {
			return Denied.Errorf("a person denied the call: %s", cmp.Or(d.Reason, "no reason was given"))
		}
		if c.key, _ = c.snapshot.Key(c.KeyID); c.key == nil || c.key.Status() != catalog.KeyActive || c.key.Require(catalog.MayCall, catalog.MayRun) != nil {
			return Auth.Errorf("the key that asked for the call may no longer make it")
		}
		err := c.run(ctx)
		if e, ok := errors.AsType[*Error](err); ok && c.stored == PendingApproval && e.Advice == tryLater {
			return catalog.Conflict.Errorf("%s, so the call still waits: approve it later", e.Message)
		}
		return err
	})
	if errors.Is(err, ErrTaken) {
		return nil, errDecided
	}
	if !approver.Has(catalog.MayAdmin) {
		return &Result{ID: id, Status: c.Result.Status, Tool: c.Result.Tool, Error: c.Result.Error}, err
	}
	return &c.Result, err
}

var errDecided = catalog.Conflict.Errorf("the call no longer waits for approval")
