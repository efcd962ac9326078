package model

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"toolcrib/agentloop/model/textcall"
	"toolcrib/catalog/schema/tree"
)

// A dialect is one API's way of putting a turn.
type dialect interface {
	// send makes one request. It assembles a stream into the reply that a plain request would get.
	send(ctx context.Context, req *Request) (*tree.Node, error)
	// read returns a reply's turn, with its calls as they came and without Raw.
	read(req *Request, reply *tree.Node) (*Turn, error)
	// raw returns what to send back of a reply, amended to agree with m: its calls may have new ids,
	// and if rewritten, its text and calls were both taken from the reply's text.
	raw(reply *tree.Node, m Message, rewritten bool) []byte
}

// A client is a [Model] of any dialect.
type client struct {
	*endpoint
	dialect dialect
	pause   time.Duration // before the first retry
}

func (c *client) Next(ctx context.Context, req *Request) (*Turn, error) {
	for attempt := 0; ; attempt++ {
		live := &liveText{hear: req.OnText, markup: len(req.Tools) > 0, fenced: c.Calls == fencedCalls}
		turn, err := c.try(ctx, *req, live)
		if err == nil {
			live.finish(turn.Text)
			return turn, nil
		}
		again := live.sent == 0 && c.wait(ctx, attempt, err)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !again {
			return nil, c.explain(err)
		}
	}
}

func (c *client) try(ctx context.Context, req Request, live *liveText) (*Turn, error) {
	constrained := c.Calls == constrainedCalls && len(req.Tools) > 0
	if req.OnText != nil {
		req.OnText, live.held = live.add, constrained
	}
	reply, err := c.dialect.send(ctx, &req)
	if err != nil {
		return nil, err
	}
	turn, err := c.dialect.read(&req, reply)
	if err != nil {
		return nil, err
	}
	turn.Role = Assistant
	written, native := turn.Text, len(turn.Calls) > 0
	switch {
	case turn.End == CutOff, turn.End == Refused:
		turn.Calls = nil // and no Raw, which would hold calls that nothing answers
		return turn, nil
	case native:
		turn.End = Done
	case constrained:
		readConstrained(&turn.Message)
	case turn.End == Done && len(req.Tools) > 0:
		if rest, calls := textcall.Parse(turn.Text, req.Tools, c.Calls == fencedCalls); len(calls) > 0 {
			turn.Text = rest
			for _, call := range calls {
				turn.Calls = append(turn.Calls, Call{Name: call.Name, Arguments: call.Arguments})
			}
		}
	}
	rewritten := turn.Text != written || req.NoCalls && native
	if req.NoCalls { // some servers ignore the request for none
		turn.Calls = nil
	}
	completeCalls(turn.Calls, req.Messages)
	if !constrained {
		turn.Raw, turn.API = c.dialect.raw(reply, turn.Message, rewritten), c.API
	} else if !native { // a form of its own, whose calls stay in the text
		turn.Raw, turn.API = c.dialect.raw(reply, Message{Text: written}, false), constrainedCalls
	}
	return turn, nil
}

// completeCalls gives each call arguments, and an id that the conversation has not used.
func completeCalls(calls []Call, earlier []Message) {
	if len(calls) == 0 {
		return
	}
	used := make(map[string]bool, len(earlier))
	for _, m := range earlier {
		used[m.CallID] = true
	}
	for i := range calls {
		call := &calls[i]
		if call.ID == "" || used[call.ID] {
			call.ID = rand.Text()[:9] // the only form that Mistral takes
		}
		used[call.ID] = true
		if strings.TrimSpace(call.Arguments) == "" {
			call.Arguments = "{}"
		}
	}
}

// explain returns an error that names the model, and holds neither its key nor a page of text.
func (c *client) explain(err error) error {
	text := err.Error()
	if c.Key != "" {
		text = strings.ReplaceAll(text, c.Key, "[key]")
	}
	return fmt.Errorf("model %s: %.600s", cmp.Or(c.Name, c.Model), strings.Join(strings.Fields(text), " "))
}

// defaultMaxTokens is a limit on a reply that current models accept.
const defaultMaxTokens = 8192

// maxTokens returns the limit on a reply, or zero for none. A run's budget can be more than a model
// accepts, so it is sent only when it is the lower limit.
func (c Config) maxTokens(req *Request) int {
	if req.MaxTokens > 0 && req.MaxTokens < cmp.Or(c.MaxTokens, defaultMaxTokens) {
		return req.MaxTokens
	}
	return c.MaxTokens
}
