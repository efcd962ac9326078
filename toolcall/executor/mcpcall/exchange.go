package mcpcall

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"toolcrib/toolcall/executor"
)

// An exchange is what a link saw of one request. The SDK decodes results into Go values, which
// loses the order of keys and the digits of large numbers, so the link keeps the text.
type exchange struct {
	ctx    context.Context
	abort  context.CancelCauseFunc
	method string

	mu sync.Mutex
	outcome
}

type outcome struct {
	sent    bool // the server may have acted on it
	replied bool // with a result or an error of its own
	result  json.RawMessage
	refusal *executor.Failure // an HTTP status that is not success, or the lack of a token
}

type exchangeKey struct{}

// exchangeOf returns a request's exchange, or one that nobody reads. The notice that a request is
// cancelled has that request's values, but is no part of its exchange.
func exchangeOf(ctx context.Context) (x *exchange, awaited bool) {
	if x, ok := ctx.Value(exchangeKey{}).(*exchange); ok && x.ctx.Err() == nil {
		return x, true
	}
	return &exchange{abort: func(error) {}}, false
}

func (x *exchange) record(change func(*outcome)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change(&x.outcome)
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
