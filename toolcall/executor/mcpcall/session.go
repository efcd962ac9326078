package mcpcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/toolcall/result"
)

const (
	maxMessage  = 16 << 20    // the most that is read of one reply, or of all the pages of a list
	dialTimeout = time.Minute // a command may first have to download its server
	listTimeout = 30 * time.Second
)

var (
	errTooLarge = fmt.Errorf("the reply is larger than %d MiB", maxMessage>>20)
	errClosed   = errors.New("the connection was closed")
)

// A link is a transport that fills in the [exchange] in a request's context.
type link interface {
	mcp.Transport
	secrets() []string
	lastWords() string // what the other end has said outside the protocol, if anything
	release()
}

// A session is one connection to a server.
type session struct {
	client *mcp.ClientSession
	link   link
	ctx    context.Context // ends with the connection, and says why
	end    context.CancelCauseFunc
	stale  chan struct{} // holds a value when the tools should be listed again
}

// dial connects. The session outlives ctx, and its errors hold no secret.
func dial(ctx context.Context, name string, e endpoint) (_ *session, err error) {
	s := &session{stale: make(chan struct{}, 1)}
	s.ctx, s.end = context.WithCancelCause(context.Background())
	if e.command == "" {
		s.link = newRemote(s.ctx, name, e)
	} else {
		s.link = newChild(name, e)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "toolcrib", Version: "1"}, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		MultiRoundTrip:         &mcp.MultiRoundTripOptions{Disabled: true}, // which would repeat a call
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { s.markStale() },
	})
	client.AddSendingMiddleware(s.sending)
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	// Parts of the SDK's handshake do not heed ctx.
	keep := context.AfterFunc(ctx, func() { s.end(ctx.Err()) })
	s.client, err = client.Connect(ctx, s.link, nil)
	if keep(); err != nil {
		s.close()
		return nil, s.explain(fmt.Errorf("cannot connect: %w", err))
	}
	go func() { s.end(cmp.Or(s.client.Wait(), errClosed)) }()
	return s, nil
}

// sending sees each request of the SDK's, also those that it makes of its own accord.
func (s *session) sending(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if x, awaited := exchangeOf(ctx); awaited && x.method != method {
			ctx = context.WithValue(ctx, exchangeKey{}, nil) // a call that is refused for its headers lists the tools
		}
		// The SDK does not listen for changes again once that stream has ended.
		for delays := backoff.NewExponentialBackOff(); method == "subscriptions/listen"; s.markStale() {
			_, _ = next(ctx, method, req)
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(delays.NextBackOff()):
			}
		}
		reply, err := next(ctx, method, req)
		if list, ok := reply.(*mcp.ListToolsResult); ok {
			list.TTLMs = 0 // or the SDK would answer the next request from its cache
		}
		return reply, err
	}
}

func (s *session) close() {
	s.end(errClosed)
	if s.client != nil {
		_ = s.client.Close() // a farewell that fails changes nothing
	}
	s.link.release()
}

func (s *session) markStale() {
	select {
	case s.stale <- struct{}{}:
	default:
	}
}

// explain returns an error for an admin, with the server's last words and without secrets.
func (s *session) explain(err error) error {
	text := err.Error()
	if words := s.link.lastWords(); words != "" {
		text += " (" + words + ")"
	}
	return fmt.Errorf("%.1000s", result.Redact(text, s.link.secrets()))
}

// request lets send make one request. It returns an error just if there is no result, so one that
// the SDK cannot decode still counts.
func (s *session) request(ctx context.Context, method string, send func(context.Context) error) (o outcome, err error) {
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	defer context.AfterFunc(s.ctx, func() { abort(context.Cause(s.ctx)) })()
	x := &exchange{ctx: ctx, abort: abort, method: method}
	err = send(context.WithValue(ctx, exchangeKey{}, x))
	if x.record(func(seen *outcome) { o = *seen }); o.result != nil {
		return o, nil
	}
	return o, cmp.Or(context.Cause(ctx), err, errors.New("the reply has no result"))
}

// listTools returns the tools of every page as {"tools": [...]}, in the server's own text.
func (s *session) listTools(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	type list struct {
		Tools      []json.RawMessage `json:"tools"`
		NextCursor string            `json:"nextCursor,omitempty"`
	}
	all := list{Tools: []json.RawMessage{}}
	for cursor, size := "", 0; ; {
		o, err := s.request(ctx, "tools/list", func(ctx context.Context) error {
			_, err := s.client.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
			return err
		})
		var page list
		if size += len(o.result); size > maxMessage {
			err = errTooLarge
		} else if err == nil {
			err = json.Unmarshal(o.result, &page)
		}
		if err == nil && (page.Tools == nil || cursor != "" && page.NextCursor == cursor) {
			err = errors.New("a page has no list, or leads to itself")
		}
		if err != nil {
			return nil, s.explain(fmt.Errorf("listing tools: %w", err))
		}
		all.Tools = append(all.Tools, page.Tools...)
		if cursor = page.NextCursor; cursor == "" {
			return json.Marshal(all)
		}
	}
}
