package agentloop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"toolcrib/agentloop/model"
	"toolcrib/catalog"
)

var (
	errClosing   = errors.New("the server is stopping")
	errOutOfTime = errors.New("the run's time is spent")
)

const serverFailed = "the server failed: its log has the cause"

// drive is the loop. An error means that this server cannot go on with the run, and leaves it as it
// is stored.
func (d *driver) drive(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a run panicked", "run", d.ID, "cause", cause, "stack", string(debug.Stack()))
			err = d.record(ending(ServerError, serverFailed))
		}
	}()
	left := time.Duration((d.Limits.Seconds - d.spent) * float64(time.Second))
	ctx, cancel := context.WithTimeoutCause(ctx, left, errOutOfTime)
	defer cancel()

	for again := true; err == nil && d.Status == Running; again = false {
		key, _ := d.Catalog.Snapshot().Key(d.KeyID)
		switch cause := context.Cause(ctx); {
		case errors.Is(cause, ErrTaken):
			return cause
		case d.open.Err() != nil:
			return errClosing
		case errors.Is(cause, errOutOfTime):
			err = d.abort(ctx, key, TimeLimit, "")
		case cause != nil || d.abandoned():
			err = d.abort(ctx, key, CancelledByYou, "")
		case key == nil || key.Status() != catalog.KeyActive || !key.Has(catalog.MayRun):
			err = d.abort(ctx, key, KeyEnded, "the key that started the run may no longer run")
		case len(d.unanswered()) > 0:
			err = d.answerCalls(ctx, key, again)
		default:
			err = d.takeTurn(ctx)
		}
		if err != nil && d.stuck() {
			slog.Error("a run cannot go on", "run", d.ID, "error", err)
			err = d.abort(ctx, key, ServerError, serverFailed)
		}
	}
	return err
}

func ending(reason Reason, text string) *entry {
	return &entry{Type: EndStep, Reason: reason, Text: text}
}

// overrun returns the limit or guard that forbids another turn with calls, if one does.
func (d *driver) overrun() (Reason, string) {
	switch {
	case d.guard.looped:
		return LoopDetected, "it kept repeating the same calls"
	case d.guard.badTurns >= d.ArgumentErrors:
		return ArgumentErrors, "too many calls were malformed"
	case d.Usage.Calls > d.Limits.Calls:
		return CallLimit, "it has used all its calls"
	case d.Usage.Turns >= d.Limits.Turns:
		return TurnLimit, "it has used all its turns"
	case d.tokensLeft() < 2*d.lastInput: // no room for both another turn and a last one
		return TokenLimit, "it has used nearly all its tokens"
	case d.Usage.Turns > 0 && d.Limits.Seconds-d.Usage.Seconds < 2*d.modelTime/float64(d.Usage.Turns):
		return TimeLimit, "it has used nearly all its time"
	}
	return "", ""
}

func (d *driver) tokensLeft() int { return d.Limits.Tokens - d.Usage.Input - d.Usage.Output }

func (d *driver) takeTurn(ctx context.Context) error {
	reason, why := d.overrun()
	tokensLeft := d.tokensLeft()
	switch {
	case tokensLeft <= 0:
		return d.record(ending(cmp.Or(d.halt, reason, TokenLimit), ""))
	case d.Models[d.Model] == nil:
		return d.record(ending(ModelError, fmt.Sprintf("the model %q is no longer configured", d.Model)))
	case reason != "" && d.halt == "":
		return d.record(&entry{Type: LimitStep, Reason: reason, Text: "This run is being stopped, because " + why +
			". Make no more calls. Tell the user briefly what has been done and what has not."})
	}

	req := &model.Request{System: d.opening.System, Tools: d.opening.Tools, Messages: d.transcript, NoCalls: d.halt != "" || d.opening.NoCalls}
	const roomy = 32_000 // tokens: more than this would be past many models' own limit on a reply
	if tokensLeft < roomy {
		req.MaxTokens = tokensLeft
	}
	if d.opening.Stream {
		req.OnText = d.say
	}
	// A turn can be taken again, so a server that is stopping does not wait for one.
	asking, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.open, cancel)()
	start := time.Now()
	turn, err := d.Models[d.Model].Next(asking, req)
	switch {
	case err != nil && asking.Err() != nil:
		return nil // the loop sees why
	case err != nil:
		return d.record(ending(cmp.Or(d.halt, ModelError), err.Error()))
	}

	if turn.Usage == (model.Usage{}) {
		turn.Usage = estimate(req, turn)
	}
	said := &entry{Type: ModelStep, Start: start, Text: turn.Text, Usage: &turn.Usage, Raw: turn.Raw, API: turn.API}
	switch {
	case d.halt != "":
		reason = d.halt
	case turn.End == model.CutOff && turn.Usage.Output >= tokensLeft:
		reason = TokenLimit
	case turn.End == model.CutOff:
		reason = CutOff
	case turn.End == model.Refused:
		reason = Refused
	case len(turn.Calls) > 0 && !req.NoCalls || turn.End == model.Paused:
		said.Calls = turn.Calls
		return d.record(said)
	case strings.TrimSpace(turn.Text) != "":
		reason = Answered
	case d.empty:
		return d.record(said, ending(ModelError, "the model's reply was empty twice in a row"))
	default:
		said.Empty = true
		return d.record(said)
	}
	return d.record(said, ending(reason, ""))
}

// estimate stands in for the usage that a provider does not report.
func estimate(req *model.Request, turn *model.Turn) model.Usage {
	size := func(m model.Message) int {
		n := len(m.Text)
		for _, c := range m.Calls {
			n += len(c.Name) + len(c.Arguments)
		}
		return n
	}
	input := len(req.System)
	for _, t := range req.Tools {
		input += len(t.Name) + len(t.Description) + len(t.Parameters)
	}
	for _, m := range req.Messages {
		input += size(m)
	}
	const bytesPerToken = 4
	return model.Usage{Input: input / bytesPerToken, Output: size(turn.Message) / bytesPerToken}
}

func (d *driver) say(text string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.text = append(d.text, text...)
	d.announce()
}
