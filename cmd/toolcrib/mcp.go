package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type mcpCommand struct {
	Remote remote `embed:""`
}

func (*mcpCommand) Help() string {
	return `An MCP client starts this command, which passes its messages to the server's /mcp.

Example:

	claude mcp add toolcrib --env TOOLCRIB_KEY=$KEY -- toolcrib mcp --url https://tools.example.com`
}

func (c *mcpCommand) Run(ctx context.Context) error {
	if c.Remote.Key == "" { // the saved admin key would give a model every tool
		return errors.New("set TOOLCRIB_KEY to a key for this client: `toolcrib keys create NAME --permissions select,call` makes one")
	}
	server, err := c.Remote.client()
	if err != nil {
		return err
	}
	stdio, err := new(mcp.StdioTransport).Connect(ctx)
	if err != nil {
		return err
	}
	return (&bridge{server: server, stdio: stdio}).run(ctx)
}

// A bridge relays requests without decoding their contents, so it changes no number and works for
// every revision that the server speaks.
type bridge struct {
	server   *client
	stdio    mcp.Connection
	underWay sync.Map // jsonrpc.ID to context.CancelFunc
}

// requestParams is what the bridge needs to know of a request.
type requestParams struct {
	Name      string
	RequestID any
	Meta      map[string]any `json:"_meta"`
}

// run ends when the input has, and every request has its answer.
func (b *bridge) run(ctx context.Context) error {
	var requests sync.WaitGroup
	defer requests.Wait()
	for {
		message, err := b.stdio.Read(ctx)
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading a JSON-RPC message from standard input: %w", err)
		}
		req, ok := message.(*jsonrpc.Request)
		if !ok {
			continue
		}
		var params requestParams
		_ = json.Unmarshal(req.Params, &params) // the server judges them
		switch {
		case req.IsCall():
			ctx, cancel := context.WithCancel(ctx)
			b.underWay.Store(req.ID, cancel)
			requests.Go(func() {
				defer cancel()
				b.relay(ctx, req, &params)
			})
		case req.Method == "notifications/cancelled": // no other means anything to a server without sessions
			id, _ := jsonrpc.MakeID(params.RequestID)
			if cancel, ok := b.underWay.Load(id); ok {
				cancel.(context.CancelFunc)()
			}
		}
	}
}

// relay answers a request, unless it is cancelled. A failure is that request's alone, so the
// bridge outlives a restart of the server.
func (b *bridge) relay(ctx context.Context, req *jsonrpc.Request, params *requestParams) {
	replies, err := b.post(ctx, req, params)
	b.underWay.Delete(req.ID)
	if err != nil {
		replies = []jsonrpc.Message{&jsonrpc.Response{ID: req.ID, Error: &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}}}
	}
	for _, reply := range replies {
		_ = b.stdio.Write(ctx, reply) // if the client has gone, so has its input
	}
}

func (b *bridge) post(ctx context.Context, req *jsonrpc.Request, params *requestParams) ([]jsonrpc.Message, error) {
	body, err := jsonrpc.EncodeMessage(req)
	if err != nil {
		return nil, err
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, b.server.url+"/mcp", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	post.Header.Set("Content-Type", "application/json")
	if version, ok := params.Meta[mcp.MetaKeyProtocolVersion].(string); ok {
		post.Header.Set("Mcp-Protocol-Version", version)
		post.Header.Set("Mcp-Method", req.Method)
		if params.Name != "" {
			post.Header.Set("Mcp-Name", params.Name)
		}
	}
	resp, err := b.server.do(post)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(resp.Body); err != nil {
		return nil, fmt.Errorf("reading the answer from %s: %w", post.URL.Host, err)
	}

	// The server writes a message on one line, alone or as an event.
	var replies []jsonrpc.Message
	for line := range bytes.Lines(body) {
		if reply, err := jsonrpc.DecodeMessage(bytes.TrimPrefix(line, []byte("data: "))); err == nil {
			replies = append(replies, reply)
		}
	}
	if replies == nil {
		var problem struct{ Detail string }
		_ = json.Unmarshal(body, &problem)
		return nil, fmt.Errorf("%s answered %s: %.300s", post.URL.Host, resp.Status, cmp.Or(problem.Detail, string(body)))
	}
	return replies, nil
}
