package model

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/sashabaranov/go-openai"

	"toolcrib/catalog/schema/tree"
)

const (
	maxReplyBytes = 64 << 20 // a stream spends some 300 bytes on each token
	maxErrorBytes = 64 << 10
	maxIdle       = 1024
)

// httpClient keeps a connection for each concurrent run. It follows no redirect, which would take a
// key and a conversation to a place that nobody configured.
var httpClient = func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = maxIdle, maxIdle
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}()

// An exchange is one request and its reply.
//
// It is also go-openai's HTTP client. That library's types lose the state that providers want back,
// and its streams lose an error that follows a comment. So it writes only a request's settings: the
// exchange joins them to the conversation, and reads the reply.
type exchange struct {
	*endpoint
	body      *body     // an object left open for the settings
	assembler assembler // nil unless a stream is asked for
	noCalls   bool

	reply *tree.Node
}

func (e *endpoint) exchange(req *Request, b *body, a assembler) *exchange {
	if req.OnText == nil {
		a = nil
	}
	return &exchange{endpoint: e, body: b, assembler: a, noCalls: req.NoCalls || len(req.Tools) == 0}
}

func (x *exchange) openai() *openai.Client {
	config := openai.DefaultConfig(x.Key)
	config.BaseURL, config.HTTPClient = x.URL, x
	return openai.NewClientWithConfig(config)
}

// Do is [exchange.post] for go-openai, which is given an empty reply.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	settings, err := io.ReadAll(req.Body)
	if err == nil {
		err = x.post(req.Context(), req.URL.String(), req.Header, settings)
	}
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

// post sends the conversation with some settings, and keeps the reply.
func (x *exchange) post(ctx context.Context, address string, header http.Header, settings []byte) error {
	if err := x.addSettings(settings); err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(*x.body))
	if err != nil {
		return err
	}
	req.Header = header
	resp, err := httpClient.Do(req)
	if err != nil {
		return x.broken(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		detail, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBytes)) // the status says enough
		return refusal(resp, detail)
	}
	x.reply, err = x.receive(http.MaxBytesReader(nil, resp.Body, maxReplyBytes))
	return err
}

func (x *exchange) addSettings(data []byte) error {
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

// receive reads a stream or a whole reply, which some servers send though a stream was asked for.
func (x *exchange) receive(r io.Reader) (*tree.Node, error) {
	content := bufio.NewReader(r)
	first, err := content.Peek(1)
	if err != nil {
		return nil, x.broken(err)
	}
	if x.assembler != nil && first[0] != '{' {
		return x.assemble(content)
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return nil, x.broken(err)
	}
	reply, err := tree.Parse(data, replyLimits)
	if err != nil {
		return nil, fmt.Errorf("the reply is not JSON; is the url the API's base, ending in /v1? %w", err)
	}
	return reply, nil
}

// broken describes an error in reaching the provider or reading from it.
func (x *exchange) broken(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fmt.Errorf("the reply is larger than %d MiB", maxReplyBytes>>20)
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err // without the URL, which may hold a secret
	}
	return &failure{message: fmt.Sprintf("talking to %s: %v", x.host, err), passing: true}
}
