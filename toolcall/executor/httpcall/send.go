package httpcall

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

const maxRedirects = 5

var redirects = []int{http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect}

// send makes the request and follows the redirects that keep its origin, its path and its meaning.
func (r *request) send(ctx context.Context, transport *http.Transport, secret string) (*executor.Reply, error) {
	// The caller redacts the credential's own secret, but does not know its other forms.
	if wire := r.slot.Wire(secret); wire != "" && wire != r.call.Credential.Secret {
		r.secrets = append(r.secrets, wire)
	}
	for address, hops := r.url, 0; ; hops++ {
		response, reply, err := r.exchange(ctx, transport, address, secret) //nolint:bodyclose // exchange closes it
		if err != nil {
			return nil, err
		}
		if reply.Status < 300 || reply.Status == http.StatusNotModified {
			return reply, nil
		}
		message := "the service answered " + outbound.Status(reply.Status)
		if next, err := response.Location(); err == nil && slices.Contains(redirects, reply.Status) {
			keepsMethod := reply.Status == http.StatusTemporaryRedirect || reply.Status == http.StatusPermanentRedirect
			switch {
			case reply.Status == http.StatusSeeOther && !r.plainRead(): // the service has done the work
				next.User, next.RawQuery = nil, ""
				reply.Body, reply.MediaType = fmt.Appendf(nil, "%s, pointing to %s", message, next), "text/plain"
				return reply, nil
			case !sameOrigin(next, r.url):
				message += ", a redirect to another origin, which is not followed"
			case !keepsMethod && !r.plainRead():
				message += ", a redirect that would change the request, which is not followed"
			case strings.TrimSuffix(next.EscapedPath(), "/") != strings.TrimSuffix(r.url.EscapedPath(), "/"):
				message += ", a redirect to another path, which the guards have not seen and is not followed"
			case hops == maxRedirects:
				message += " after too many redirects"
			default:
				address = next
				continue
			}
		}
		return nil, &executor.Failure{Kind: executor.Answered, Message: message, Reply: reply, RetryAfter: outbound.RetryAfter(response.Header)}
	}
}

// plainRead reports whether the request is harmless to repeat.
func (r *request) plainRead() bool {
	return (r.Method == http.MethodGet || r.Method == http.MethodHead) && r.call.Version.Effect == catalog.Read && r.call.IdempotencyKey == ""
}

// exchange sends one request and reads its answer. The response's body is closed.
func (r *request) exchange(ctx context.Context, transport *http.Transport, address *url.URL, secret string) (*http.Response, *executor.Reply, error) {
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { r.connected.Store(true) }}
	out := http.Request{Method: r.Method, ContentLength: int64(len(r.body))}
	out.URL, out.Header = r.slot.Fill(address, r.header, secret)
	// When a connection fails, net/http sends a request again if it cannot have been processed, or
	// if it looks harmless: it has an idempotency key, which [request.setHeader] hides, or a safe
	// method. A body that cannot be had twice, even an empty one, prevents both.
	body := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(r.body)), nil }
	if !r.plainRead() && slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace}, r.Method) {
		out.Body, _ = body()
	} else if len(r.body) > 0 {
		out.Body, _ = body()
		out.GetBody = body
	}
	response, err := transport.RoundTrip(out.WithContext(httptrace.WithClientTrace(ctx, trace)))
	if err != nil {
		return nil, nil, r.failure(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusSwitchingProtocols { // its body would not end with ctx
		return nil, nil, executor.Interrupted.Failf("the service switched to another protocol")
	}
	reply := &executor.Reply{Status: response.StatusCode, MediaType: response.Header.Get("Content-Type"), Secrets: r.secrets}
	if reply.Body, reply.Cut, err = outbound.ReadAtMost(response.Body, r.call.MaxBytes); err != nil {
		return nil, nil, r.failure(ctx, err)
	}
	return response, reply, nil
}

// failure quotes err only if there was no connection: after that it may hold an echo of the secret.
func (r *request) failure(ctx context.Context, err error) error {
	switch connected := r.connected.Load(); {
	case connected && errors.Is(ctx.Err(), context.DeadlineExceeded):
		return executor.Interrupted.Failf("the service gave no whole answer in time")
	case connected:
		return executor.Interrupted.Failf("the connection ended before a whole answer came")
	case !errors.Is(err, outbound.ErrRefused):
		return executor.Unsent.Failf("the service could not be reached: %v", err)
	case r.call.Source.Trusts(r.HTTPBinding):
		return executor.Refused.Failf("%s is link-local or a metadata service, which no call may reach", r.url.Host)
	}
	return executor.Refused.Failf("%s is not a public address, and only the imported document names it: %s", r.url.Host, baseURLRemedy(r.call.Source))
}

func sameOrigin(a, b *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && cmp.Or(a.Port(), usual) == cmp.Or(b.Port(), usual)
}
