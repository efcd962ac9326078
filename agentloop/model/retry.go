package model

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"time"

	"toolcrib/catalog/schema/tree"
)

const (
	maxRetries = 4
	firstPause = 500 * time.Millisecond
	maxPause   = time.Minute // a provider that asks for more is not waited for
)

// A failure is an attempt that gave no turn.
type failure struct {
	message string
	passing bool          // another attempt may succeed
	after   time.Duration // how long the provider asked us to wait
}

func (f *failure) Error() string { return f.message }

// wait reports whether to try again after err, once it is time to.
func (c *client) wait(ctx context.Context, attempt int, err error) bool {
	f, ok := errors.AsType[*failure](err)
	if !ok || !f.passing || attempt == maxRetries {
		return false
	}
	pause := f.after
	if pause <= 0 {
		pause = c.pause << attempt
		pause -= rand.N(pause / 4)
	}
	if deadline, ok := ctx.Deadline(); pause > maxPause || ok && pause >= time.Until(deadline) {
		return false
	}
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}

// refusal describes a response that is not a success.
func refusal(resp *http.Response, body []byte) *failure {
	reply, _ := tree.Parse(body, tree.Unlimited) // a proxy's error may be any text
	if list := reply.List(); len(list) > 0 {     // Gemini's
		reply = list[0]
	}
	detail := errorOf(reply)
	status := resp.StatusCode
	f := &failure{
		message: "the provider answered " + resp.Status + ": " + cmp.Or(detail.Get("message").Str(), detail.Str(), string(body)),
		passing: status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests || status >= 500,
		after:   retryAfter(resp.Header, detail),
	}
	if advice := resp.Header.Get("X-Should-Retry"); advice != "" {
		f.passing = advice == "true"
	}
	if strings.Contains(kindOf(detail), "insufficient_quota") {
		f.passing = false
	}
	return f
}

func retryAfter(h http.Header, detail *tree.Node) time.Duration {
	delays := []string{h.Get("Retry-After-Ms") + "ms", h.Get("Retry-After") + "s"}
	for _, d := range detail.Get("details").List() {
		delays = append(delays, d.Get("retryDelay").Str())
	}
	for _, delay := range delays {
		if d, err := time.ParseDuration(delay); err == nil {
			return max(d, 1)
		}
	}
	if date, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return 0
}

// reported describes an error that came after a 200, in a reply or an event.
func reported(reply *tree.Node) *failure {
	detail := errorOf(reply)
	return &failure{
		message: "the provider reported: " + cmp.Or(detail.Get("message").Str(), detail.Str(), string(reply.JSON())),
		passing: passingKind.MatchString(kindOf(detail)),
	}
}

var passingKind = regexp.MustCompile(`overloaded|rate_limit|server_error|api_error|timeout|\b(408|429|5\d\d)$`)

func errorOf(reply *tree.Node) *tree.Node {
	if detail := reply.Get("error"); !detail.Is(tree.Null) {
		return detail
	}
	return reply
}

// kindOf returns an error's type and code, since providers differ on which names the cause.
func kindOf(detail *tree.Node) string {
	return detail.Get("type").Str() + " " + literal(detail.Get("code"))
}
