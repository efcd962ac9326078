package toolcall

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"toolcrib/toolcall/executor"
)

// outage reports whether a failure says that the service is down, not that the call was wrong.
func outage(f *executor.Failure) bool {
	return f.Kind == executor.Unsent || f.Kind == executor.Interrupted || f.Kind == executor.Answered && f.Reply.Status >= 500
}

// unanswered reports whether a call may have reached the service without its answer coming back.
func unanswered(f *executor.Failure) bool {
	return f.Kind == executor.Interrupted ||
		f.Kind == executor.Answered && (f.Reply.Status == http.StatusBadGateway || f.Reply.Status == http.StatusGatewayTimeout)
}

// passing reports whether another attempt could well succeed.
func passing(f *executor.Failure) bool {
	if f.Kind != executor.Answered {
		return outage(f)
	}
	status := f.Reply.Status
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || outage(f) && status != http.StatusNotImplemented
}

// explain says what a failed execution means. ctx is the one that it ran under.
func (c *call) explain(ctx context.Context, f *executor.Failure) *Error {
	timedOut := errors.Is(ctx.Err(), context.DeadlineExceeded) && f.Kind != executor.Answered
	if timedOut {
		f.Message = fmt.Sprintf("no answer came within %v", c.timeout())
		if cause := context.Cause(ctx); !errors.Is(cause, context.DeadlineExceeded) {
			f.Message = fmt.Sprintf("the call was cut short, as %v", cause) // by its caller's deadline
		}
	}
	category := Transient
	switch {
	case c.unsure:
		category = OutcomeUnknown
	case timedOut:
		category = Timeout
	case f.Kind == executor.BadArguments:
		category = Schema
	case f.Kind == executor.Refused:
		category = Sandbox
	case f.Kind == executor.Misconfigured:
		category = Upstream
	case f.Kind == executor.NotFound:
		category = NotFound
	case f.Kind == executor.Answered:
		return c.explainAnswer(f)
	}
	e := category.Errorf("%s", f.Message)
	e.Status = c.upstreamStatus
	return e
}

func (c *call) explainAnswer(f *executor.Failure) *Error {
	e := Upstream.Errorf("%s", f.Message)
	switch status := f.Reply.Status; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		e = Auth.Errorf("%s", f.Message)
	case status == http.StatusNotFound || status == http.StatusGone:
		e = NotFound.Errorf("%s", f.Message)
	case status == http.StatusTooManyRequests || passing(f) && c.version.Repeatable(c.effect):
		e = Transient.Errorf("%s", f.Message)
	case status >= 500:
		e.Advice = advice[OutcomeUnknown]
	default:
		e.Advice = readReason
	}
	e.Status = f.Reply.Status
	return e
}
