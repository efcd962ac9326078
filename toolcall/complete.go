package toolcall

import (
	"context"
	"encoding/json"
	"errors"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor"
)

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
