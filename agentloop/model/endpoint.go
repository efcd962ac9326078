package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"
	"github.com/sashabaranov/go-openai"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

const (
	maxReplyBytes = 64 << 20 // a stream spends some 300 bytes on each token
	maxErrorBytes = 64 << 10
	maxIdle       = 1024
)

// httpClient keeps a connection for each concurrent run. It follows no redirect, which would take a
// key and a conversation to a place that nobody configured.
var httpClient = &http.Client{
	Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, TLSHandshakeTimeout: 10 * time.Second,
		MaxIdleConns: maxIdle, MaxIdleConnsPerHost: maxIdle, IdleConnTimeout: 90 * time.Second,
	},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// CloseIdleConnections closes the connections that are kept for later turns.
func CloseIdleConnections() { httpClient.CloseIdleConnections() }

// An endpoint is what the dialects share.
type endpoint struct {
	Config
	host     string
	extra    *tree.Node
	declared *otter.Cache[toolKey, []byte] // so that a schema is adapted once, not on each turn
}

type toolKey struct {
	name, description, parameters string
	deferred                      bool
}

func newEndpoint(c Config, host string, extra *tree.Node) *endpoint {
	return &endpoint{c, host, extra, otter.Must(&otter.Options[toolKey, []byte]{MaximumSize: 2048})}
}

// declare returns a tool in the model's format, which must always be the same.
func (e *endpoint) declare(t schema.Tool, format func(schema.Tool) []byte) []byte {
	key := toolKey{t.Name, t.Description, string(t.Parameters), t.Deferred}
	declared, ok := e.declared.GetIfPresent(key)
	if !ok {
		t.Parameters = schema.Server(e.Server).Adapt(t.Parameters)
		declared = format(t)
		e.declared.Set(key, declared)
	}
	return declared
}

// writeTools adds a request's "tools" member, if it has any.
func (e *endpoint) writeTools(b *body, f schema.Format, tools []schema.Tool) {
	if len(tools) == 0 {
		return
	}
	b.raw(`,"tools":[`)
	for _, t := range tools {
		b.item().bytes(e.declare(t, func(t schema.Tool) []byte { return f.Declare(t) }))
	}
	b.raw(`]`)
}

// An exchange is one request and its reply.
//
// It is also go-openai's HTTP client. That library's types lose the state that providers want back,
// so it writes only a request's settings; the exchange joins them to the conversation, and keeps the
// reply's bytes.
type exchange struct {
	*endpoint
	body    *body // an object left open for the settings
	stream  bool
	noCalls bool

	cancel context.CancelFunc
	resp   *http.Response
	reply  *tree.Node // unless it is a stream
}

func (e *endpoint) exchange(req *Request, b *body) *exchange {
	return &exchange{endpoint: e, body: b, stream: req.OnText != nil, noCalls: req.NoCalls || len(req.Tools) == 0}
}

func (x *exchange) openai() *openai.Client {
	config := openai.DefaultConfig(x.Key)
	config.BaseURL, config.HTTPClient = x.URL, x
	config.EmptyMessagesLimit = math.MaxUint // keep-alives are bounded by maxReplyBytes
	return openai.NewClientWithConfig(config)
}

// Do sends the conversation with the settings that are the body of req.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	if err := x.addSettings(req.Body); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(req.Context())
	x.cancel = cancel
	whole, err := http.NewRequestWithContext(ctx, req.Method, req.URL.String(), bytes.NewReader(*x.body))
	if err != nil {
		return nil, err
	}
	whole.Header = req.Header
	if x.resp, err = httpClient.Do(whole); err != nil { //nolint:bodyclose // by close
		return nil, x.broken(err)
	}
	if x.resp.StatusCode != http.StatusOK {
		detail, _ := io.ReadAll(io.LimitReader(x.resp.Body, maxErrorBytes)) // the status says enough
		return nil, refusal(x.resp, detail)
	}
	// The line break ends a last event that came without one.
	content := io.MultiReader(http.MaxBytesReader(nil, x.resp.Body, maxReplyBytes), strings.NewReader("\n"))
	if !x.stream {
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, x.broken(err)
		}
		if x.reply, err = tree.Parse(data, replyLimits); err != nil {
			return nil, fmt.Errorf("the reply is not JSON; is the url the API's base, ending in /v1? %w", err)
		}
		content = strings.NewReader("{}")
	}
	return &http.Response{StatusCode: http.StatusOK, Header: x.resp.Header, Body: io.NopCloser(content)}, nil
}

func (x *exchange) addSettings(r io.Reader) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	settings, err := tree.Parse(data, tree.Unlimited)
	if err != nil {
		return err
	}
	for _, m := range x.extra.Fields() {
		if m.Key != "tool_choice" || !x.noCalls {
			settings.Set(m.Key, m.Value)
		}
	}
	for _, m := range settings.Fields() {
		if !m.Value.Is(tree.Null) {
			x.body.item().text(m.Key).raw(":").bytes(m.Value.JSON())
		}
	}
	x.body.raw("}")
	return nil
}

// close ends the exchange. A connection is reused only if its reply was read to the end, which
// is worth a moment's wait but no more.
func (x *exchange) close() {
	if x.resp != nil {
		patience := time.AfterFunc(100*time.Millisecond, x.cancel)
		_, _ = io.CopyN(io.Discard, x.resp.Body, maxErrorBytes)
		patience.Stop()
		x.resp.Body.Close()
	}
	if x.cancel != nil {
		x.cancel()
	}
}

// broken describes an error in reaching the provider or reading from it.
func (x *exchange) broken(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fmt.Errorf("the reply is larger than %d MiB", maxReplyBytes>>20)
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return reportedAs(fmt.Sprint(e.Type, " ", e.Code), e.Message)
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err // without the URL, which may hold a secret
	}
	return &failure{message: fmt.Sprintf("talking to %s: %v", x.host, err), passing: true}
}

// An assembler builds a reply from the events of a stream.
type assembler interface {
	// add reports whether the event is the stream's last.
	add(event *tree.Node) (last bool, err error)
	// reply returns nil if the provider has not said that the reply is finished.
	reply() *tree.Node
}

// assemble reads the data of each event from next.
func (x *exchange) assemble(next func() ([]byte, error), a assembler) (*tree.Node, error) {
	for last := false; !last; {
		data, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, x.broken(err)
		}
		if len(data) == 0 { // all that go-openai leaves of an error that follows a comment
			return nil, &failure{message: "the stream reported an error", passing: true}
		}
		event, err := tree.Parse(data, replyLimits)
		if err != nil {
			return nil, &failure{message: "the stream has a broken event: " + err.Error(), passing: true}
		}
		if !event.Get("error").Is(tree.Null) || event.Get("type").Str() == "error" {
			return nil, reported(event)
		}
		if last, err = a.add(event); err != nil {
			return nil, err
		}
	}
	if reply := a.reply(); reply != nil {
		return reply, nil
	}
	return nil, errUnfinished
}
