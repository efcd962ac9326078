package mcpcall

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/http/httptrace"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/credential"
)

// A remote is a link over Streamable HTTP. It works beneath the SDK's connection, as its
// [http.RoundTripper], because wrapping that connection would hide the hooks that set the protocol
// version and listen for changes.
type remote struct {
	endpoint
	source      string
	ctx         context.Context // of the session
	transport   *http.Transport
	credentials *credential.Keeper

	mu   sync.Mutex
	sent [2]string // the latest forms of the credential: a reply may quote a token that was just replaced
}

func newRemote(ctx context.Context, source string, e endpoint) *remote {
	return &remote{endpoint: e, source: source, ctx: ctx, transport: outbound.Transport(outbound.Check), credentials: credential.NewKeeper()}
}

// Connect leaves redirects to the SDK, which follows only those that keep the origin and the method.
func (r *remote) Connect(ctx context.Context) (mcp.Connection, error) {
	return (&mcp.StreamableClientTransport{Endpoint: r.url, HTTPClient: &http.Client{Transport: r}, MaxEventSize: maxMessage}).Connect(ctx)
}

func (r *remote) RoundTrip(req *http.Request) (*http.Response, error) {
	x, awaited := exchangeOf(req.Context())
	ctx, cancel := context.WithCancel(req.Context())
	detach := func() bool { return false }
	if req.Method != http.MethodDelete { // the farewell follows the session's end
		detach = context.AfterFunc(r.ctx, cancel)
	}
	done := func() { detach(); cancel() }

	resp, err := r.send(ctx, req, x)
	if err != nil {
		done()
		return nil, err
	}
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	if mediaType == "text/event-stream" && resp.StatusCode == http.StatusOK {
		resp.Body = &eventTap{ReadCloser: resp.Body, done: done, exchange: x, awaited: awaited}
		return resp, nil
	}

	// The SDK would read this body without a limit, and might end the session if that failed.
	defer done()
	defer resp.Body.Close()
	body, cut, err := outbound.ReadAtMost(resp.Body, maxMessage)
	if cut {
		err = errTooLarge
	}
	if err != nil {
		return nil, err
	}
	x.take(body)
	switch status := resp.StatusCode; {
	case req.Method != http.MethodPost || status < http.StatusMultipleChoices:
	case status == http.StatusNotFound && req.Header.Get("Mcp-Session-Id") != "": // the server has forgotten the session
		x.record(func(o *outcome) { o.sent = false })
	default:
		f := answer("the MCP server answered "+outbound.Status(status), &executor.Reply{Body: body, MediaType: mediaType, Status: status})
		f.RetryAfter = outbound.RetryAfter(resp.Header)
		x.record(func(o *outcome) { o.refusal = f })
	}
	whole := *resp
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, nil
}

// send makes a request with the endpoint's headers and credential.
func (r *remote) send(ctx context.Context, req *http.Request, x *exchange) (resp *http.Response, err error) {
	slot, err := credential.SlotFor(r.source, r.credential, nil)
	if err != nil {
		return nil, err
	}
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { x.record(func(o *outcome) { o.sent = true }) }}
	if err := r.credentials.Use(ctx, r.credential, func(secret string) bool {
		if req.Method == http.MethodPost { // what came of one before, such as a redirect, says nothing of this one
			x.record(func(o *outcome) { *o = outcome{} })
		}
		out := req.Clone(httptrace.WithClientTrace(ctx, trace))
		if resp != nil {
			resp.Body.Close()
			if req.GetBody != nil {
				out.Body, _ = req.GetBody() // it is in memory
			}
		}
		for name, value := range r.headers {
			out.Header.Set(name, value)
		}
		r.note(secret)
		out.URL, out.Header = slot.Fill(out.URL, out.Header, secret)
		resp, err = r.transport.RoundTrip(out) //nolint:bodyclose // it is returned, or closed when it is replaced
		return err == nil && resp.StatusCode == http.StatusUnauthorized
	}); err != nil {
		if resp != nil {
			resp.Body.Close()
		}
		if f, ok := errors.AsType[*executor.Failure](err); ok && req.Method == http.MethodPost {
			x.record(func(o *outcome) { o.refusal = f })
		}
		return nil, err
	}
	return resp, err
}

func (r *remote) note(secret string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.sent[:], secret) {
		r.sent = [2]string{secret, r.sent[0]}
	}
}

func (r *remote) secrets() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	secrets := slices.Concat(r.sent[:], r.endpoint.secrets)
	if r.credential != nil {
		secrets = append(secrets, r.credential.Secret)
	}
	if r.private {
		secrets = append(secrets, r.url)
	}
	return secrets
}

func (*remote) lastWords() string { return "" }

func (r *remote) release() {
	r.transport.CloseIdleConnections()
	r.credentials.Close()
}
