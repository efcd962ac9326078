package mcpcall

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/toolcall/executor"
)

var _ executor.Executor = (*Servers)(nil)

func callParams(call *executor.Call) *mcp.CallToolParams {
	return &mcp.CallToolParams{Name: call.Tool.OriginalName, Arguments: call.Arguments}
}

// Describe shows the parameters of the tools/call request.
func (*Servers) Describe(_ context.Context, call *executor.Call) (*executor.Request, error) {
	body, err := json.Marshal(callParams(call))
	return &executor.Request{Method: "tools/call", URL: call.Source.BaseURL, Body: string(body)}, err
}

// Execute sends the call once, over its source's session and so with its source's credential.
func (s *Servers) Execute(ctx context.Context, call *executor.Call) (*executor.Reply, error) {
	srv, err := s.server(call.Source.Name)
	if err != nil {
		return nil, executor.Unsent.Failf("%v", err)
	}
	srv.awaitFirstAttempt(ctx)
	srv.mu.Lock()
	session := srv.session
	srv.mu.Unlock()
	if session == nil {
		return nil, executor.Unsent.Failf("the MCP server %q is not connected", call.Source.Name)
	}
	o, err := session.request(ctx, "tools/call", func(ctx context.Context) error {
		_, err := session.client.CallTool(ctx, callParams(call))
		return err
	})
	var reply *executor.Reply
	var failure *executor.Failure
	if err == nil {
		reply, failure = readResult(o.result)
	} else {
		if failure = classify(o, err); !errors.Is(ctx.Err(), context.Canceled) {
			session.markStale() // the tool or the session may be gone, or the server stuck
		}
	}
	if failure != nil {
		reply = failure.Reply
	}
	if reply != nil {
		reply.Secrets = session.link.secrets()
		cut(reply, call.MaxBytes)
	}
	if failure != nil {
		return nil, failure
	}
	return reply, nil
}

// classify says how a request without a result failed. Causes that name addresses or commands are
// for admins, who find them in [Health].
func classify(o outcome, err error) *executor.Failure {
	rpcError, answered := errors.AsType[*jsonrpc.Error](err)
	switch {
	case o.refusal != nil:
		return o.refusal
	case !o.sent:
		return &executor.Failure{Kind: executor.Unsent, Message: "the MCP server could not be reached"}
	case errors.Is(err, errTooLarge):
		return answer("the tool ran, but its reply cannot be read", textReply(errTooLarge.Error()+": ask for less"))
	case answered && o.replied:
		return answer(fmt.Sprintf("the MCP server answered with error %d", rpcError.Code), textReply(rpcError.Message))
	}
	return &executor.Failure{Kind: executor.Interrupted, Message: "the MCP server gave no whole answer"}
}

func answer(message string, reply *executor.Reply) *executor.Failure {
	return &executor.Failure{Kind: executor.Answered, Message: message, Reply: reply}
}

func textReply(text string) *executor.Reply {
	return &executor.Reply{Body: []byte(text), MediaType: "text/plain"}
}

// A block is what is needed of one item of content to pass it on or describe it.
type block struct {
	Type, Text, MimeType, URI, Name string
	Resource                        struct{ URI, MimeType string }
}

func (b *block) String() string {
	if b.Type == "text" {
		return b.Text
	}
	words := strings.Fields(strings.Join([]string{b.Type, b.Name, cmp.Or(b.URI, b.Resource.URI), cmp.Or(b.MimeType, b.Resource.MimeType)}, " "))
	return fmt.Sprintf("[%.300s]", strings.Join(words, " "))
}

func readResult(raw json.RawMessage) (*executor.Reply, *executor.Failure) {
	var result struct {
		Content           []json.RawMessage
		StructuredContent json.RawMessage
		IsError           bool
		ResultType        string
	}
	err := json.Unmarshal(raw, &result)
	var lines []string
	var others []json.RawMessage
	for _, item := range result.Content {
		var b block
		err = cmp.Or(err, json.Unmarshal(item, &b))
		if lines = append(lines, b.String()); b.Type != "text" {
			others = append(others, item)
		}
	}
	reply := textReply(strings.Join(lines, "\n"))
	if others != nil && err == nil {
		reply.Blocks, err = json.Marshal(others)
	}
	// An error's reason is in its text.
	if s := result.StructuredContent; s != nil && string(s) != "null" && (!result.IsError || lines == nil) {
		reply.Body, reply.MediaType = s, "application/json"
	}
	switch {
	case err != nil:
		return nil, &executor.Failure{Kind: executor.Interrupted, Message: "the MCP server's answer is not a tool's result"}
	case result.ResultType == "input_required":
		return nil, answer("the tool did not finish", textReply("It asks its client for more input, which cannot be given here."))
	case result.IsError:
		return nil, answer("the tool reported an error", reply)
	}
	return reply, nil
}

// cut keeps a reply within limit. Blocks go whole or not at all.
func cut(reply *executor.Reply, limit int64) {
	if int64(len(reply.Body)+len(reply.Blocks)) > limit {
		reply.Body, reply.Blocks, reply.Cut = reply.Body[:min(int64(len(reply.Body)), limit)], nil, true
	}
}
