// Package problem turns errors into RFC 9457 replies. It is the one place that gives an error a
// status and decides what of it a caller may see.
package problem

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"toolcrib/catalog"
)

const mediaType = "application/problem+json"

// A Problem says what went wrong and what to do about it.
type Problem struct {
	Title  string  `json:"title"`
	Status int     `json:"status"`
	Detail string  `json:"detail" doc:"The cause and the remedy."`
	Errors []Fault `json:"errors,omitempty" doc:"The inputs at fault."`
}

// A Fault is one input that cannot be used. It never repeats the value, which may be a secret.
type Fault struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

// New returns a problem with the standard title for its status.
func New(status int, detail string, faults ...Fault) *Problem {
	return &Problem{Title: http.StatusText(status), Status: status, Detail: detail, Errors: faults}
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (p *Problem) ContentType(string) string { return mediaType }

var statuses = map[catalog.Fault]int{
	catalog.Invalid:      http.StatusUnprocessableEntity,
	catalog.NotFound:     http.StatusNotFound,
	catalog.Conflict:     http.StatusConflict,
	catalog.Stale:        http.StatusPreconditionFailed,
	catalog.Unauthorized: http.StatusUnauthorized,
	catalog.Forbidden:    http.StatusForbidden,
	catalog.RateLimited:  http.StatusTooManyRequests,
	catalog.Unavailable:  http.StatusServiceUnavailable,
}

var outages = rate.Sometimes{Interval: 10 * time.Second}

// From returns the problem for an error. An unknown cause is logged, not shown.
func From(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if errors.Is(err, context.Canceled) {
		const clientClosedRequest = 499
		return New(clientClosedRequest, "the request was cancelled")
	}
	refusal, ok := errors.AsType[*catalog.Error](err)
	if !ok {
		slog.Error("a request failed", "error", err)
		return New(http.StatusInternalServerError, "the server failed: its log has the cause")
	}
	if refusal.Fault == catalog.Unavailable && err.Error() != refusal.Error() {
		outages.Do(func() { slog.Warn("requests are being refused", "error", err) })
	}
	p := New(statuses[refusal.Fault], refusal.Error())
	if refusal.Field != "" {
		p.Errors = []Fault{{refusal.Field, refusal.Message}}
	}
	return p
}

// Abort ends a request with the problem for an error.
func Abort(c *gin.Context, err error) {
	p := From(err)
	if p.Status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Header("Content-Type", mediaType)
	c.Abort()
	c.PureJSON(p.Status, p)
}
