package mcpcall

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

// A remote is a link over Streamable HTTP. It works beneath the SDK's connection, as its
// [http.RoundTripper], because wrapping that connection would hide the hooks that set the protocol
// version and listen for changes.
type remote struct {
	endpoint
	ctx       context.Context // of the session
	transport *http.Transport
	signer    *signer
}

func newRemote(ctx context.Context, e endpoint) *remote {
	transport := outbound.Transport(outbound.Check)
	return &remote{endpoint: e, ctx: ctx, transport: transport, signer: newSigner(ctx, e.credential, transport)}
}

func (r *remote) Connect(ctx context.Context) (mcp.Connection, error) {
	client := &http.Client{Transport: r, CheckRedirect: checkRedirect}
	return (&mcp.StreamableClientTransport{Endpoint: r.url, HTTPClient: client, MaxEventSize: maxMessage}).Connect(ctx)
}

// checkRedirect keeps every request, and so every secret, at the server's origin.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if first := via[0]; len(via) > 3 || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	next.Header.Del("Referer") // which would quote a key in the query
	return nil
}

func (r *remote) RoundTrip(req *http.Request) (_ *http.Response, err error) {
	x, awaited := exchangeOf(req.Context())
	ctx, cancel := context.WithCancel(req.Context())
	detach := func() bool { return false }
	if req.Method != http.MethodDelete { // the farewell follows the session's end
		detach = context.AfterFunc(r.ctx, cancel)
	}
	done := func() { detach(); cancel() }

	req = req.Clone(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { x.record(func(o *outcome) { o.sent = true }) },
	}))
	for name, value := range r.headers {
		req.Header.Set(name, value)
	}
	var resp *http.Response
	if err = r.signer.sign(req); err == nil {
		resp, err = r.transport.RoundTrip(req)
	}
	if err != nil {
		done()
		return nil, err
	}
	mediaType, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type"))
	if mediaType == "text/event-stream" && resp.StatusCode == http.StatusOK {
		resp.Body = &eventTap{ReadCloser: resp.Body, done: done, exchange: x, awaited: awaited}
		return resp, nil
	}

	// The SDK would read this body without a limit, and end the session if that failed.
	defer done()
	defer resp.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxMessage))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		err = errTooLarge
	}
	if err != nil {
		return nil, err
	}
	x.take(body)
	if req.Method == http.MethodPost {
		x.record(func(o *outcome) { o.refusal = refusal(resp, mediaType, body) })
	}
	whole := *resp
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, nil
}

func refusal(resp *http.Response, mediaType string, body []byte) *executor.Failure {
	if resp.StatusCode < http.StatusMultipleChoices {
		return nil
	}
	f := answer(fmt.Sprintf("the MCP server answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode)),
		&executor.Reply{Body: body, MediaType: mediaType, Status: resp.StatusCode})
	if seconds, err := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 31); err == nil {
		f.RetryAfter = time.Duration(seconds) * time.Second
	}
	return f
}

// take keeps a message if it is a response, and reports whether it was.
func (x *exchange) take(message []byte) bool {
	msg, _ := jsonrpc.DecodeMessage(message)
	response, ok := msg.(*jsonrpc.Response)
	if ok {
		x.record(func(o *outcome) { o.replied, o.result = true, response.Result })
	}
	return ok
}

// An eventTap finds the response in a stream of server-sent events as the SDK reads it.
type eventTap struct {
	io.ReadCloser
	done     func()
	exchange *exchange
	awaited  bool

	size       int
	line, data []byte
}

func (t *eventTap) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p)
	if !t.awaited {
		return n, err
	}
	if t.size += n; t.size > maxMessage {
		t.exchange.abort(errTooLarge)
		return 0, errTooLarge
	}
	t.scan(p[:n])
	if errors.Is(err, io.EOF) {
		t.scan([]byte("\n\n"))
	}
	return n, err
}

func (t *eventTap) scan(chunk []byte) {
	for piece := range bytes.Lines(chunk) {
		if t.line = append(t.line, piece...); piece[len(piece)-1] != '\n' {
			return
		}
		if data, ok := bytes.CutPrefix(t.line, []byte("data:")); ok {
			t.data = append(t.data, data...)
		} else if len(bytes.TrimSpace(t.line)) == 0 {
			t.awaited, t.data = t.awaited && !t.exchange.take(t.data), nil
		}
		t.line = t.line[:0]
	}
}

func (t *eventTap) Close() error {
	defer t.done()
	return t.ReadCloser.Close()
}

func (r *remote) secrets() []string {
	secrets := slices.Concat(r.signer.secrets(), r.endpoint.secrets)
	if r.private {
		secrets = slices.Insert(secrets, 0, r.url)
	}
	return secrets
}

func (*remote) lastWords() string { return "" }

func (r *remote) release() { r.transport.CloseIdleConnections() }
