package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// anthropic is Anthropic's Messages API.
type anthropic struct{ *endpoint }

const cacheControl = `"cache_control":{"type":"ephemeral"}`

func (a anthropic) send(ctx context.Context, req *Request) (*tree.Node, error) {
	b := newBody(req).raw(`{"model":`).text(a.Model)
	a.writeTools(b, schema.Anthropic, req.Tools)
	if strings.TrimSpace(req.System) != "" {
		// This mark lets runs share the tools and the prompt; the request's own follows the conversation.
		b.raw(`,"system":[{"type":"text","text":`).text(req.System).raw("," + cacheControl + "}]")
	}
	writeTurns(b, req.Messages)

	settings := fmt.Sprintf(`{"max_tokens":%d,"stream":%t,%s`, cmp.Or(a.maxTokens(req), defaultMaxTokens), req.OnText != nil, cacheControl)
	if req.NoCalls && len(req.Tools) > 0 {
		settings += `,"tool_choice":{"type":"none"}`
	}
	header := http.Header{"Content-Type": {"application/json"}, "Anthropic-Version": {"2023-06-01"}}
	if a.Key != "" {
		header.Set("X-Api-Key", a.Key)
	}
	x := a.exchange(req, b, newAnthropicStream(req.OnText))
	err := x.post(ctx, a.URL+"/messages", header, []byte(settings+"}"))
	return x.reply, err
}

// writeTurns joins neighbouring messages of one side, since all results must be in one user turn.
func writeTurns(b *body, messages []Message) {
	b.raw(`,"messages":[`)
	var open Role
	for _, m := range messages {
		if m.Role != Tool && !m.replays(anthropicAPI) && len(m.Calls) == 0 && strings.TrimSpace(m.Text) == "" {
			continue // an empty turn is refused
		}
		side := User
		if m.Role == Assistant {
			side = Assistant
		}
		if side != open {
			if open != "" {
				b.raw("]}")
			}
			b.item().raw(`{"role":`).text(string(side)).raw(`,"content":[`)
			open = side
		}
		writeBlocks(b, m)
	}
	if open != "" {
		b.raw("]}")
	}
	b.raw("]")
}

func writeBlocks(b *body, m Message) {
	switch {
	case m.replays(anthropicAPI):
		b.items(m.Raw)
		return
	case m.Role == Tool:
		b.item().raw(`{"type":"tool_result","tool_use_id":`).text(toolUseID(m.CallID)).raw(`,"content":`).text(m.result())
		if m.Failed {
			b.raw(`,"is_error":true`)
		}
		b.raw("}")
	case strings.TrimSpace(m.Text) != "":
		b.item().raw(`{"type":"text","text":`).text(m.Text).raw("}")
	}
	for _, call := range m.Calls {
		b.item().raw(`{"type":"tool_use","id":`).text(toolUseID(call.ID)).raw(`,"name":`).text(call.Name).
			raw(`,"input":`).raw(call.object()).raw("}")
	}
}

var illegalInID = regexp.MustCompile(`[^\w-]`)

// toolUseID replaces an id from another provider that this API would refuse.
func toolUseID(id string) string {
	if illegalInID.MatchString(id) {
		return fmt.Sprintf("%.12x", sha256.Sum256([]byte(id)))
	}
	return id
}

func (anthropic) read(_ *Request, reply *tree.Node) (*Turn, error) {
	content, usage := reply.Get("content"), reply.Get("usage")
	reason := reply.Get("stop_reason").Str()
	if reason == "" {
		return nil, reported(reply)
	}
	cached := count(usage.Get("cache_read_input_tokens"))
	turn := &Turn{End: endOf(reason), Text: textOf(content), Usage: Usage{
		Input:  count(usage.Get("input_tokens")) + count(usage.Get("cache_creation_input_tokens")) + cached,
		Cached: cached,
		Output: count(usage.Get("output_tokens")),
	}}
	for _, block := range content.List() {
		if block.Get("type").Str() == "tool_use" {
			turn.Calls = append(turn.Calls, Call{block.Get("id").Str(), block.Get("name").Str(), argumentsOf(block.Get("input"))})
		}
	}
	return turn, nil
}

func (anthropic) raw(reply *tree.Node, m Message, rewritten bool) []byte {
	b, calls := body("["), m.Calls
	for _, block := range reply.Get("content").List() {
		kind := block.Get("type").Str()
		if kind == "text" && (rewritten || strings.TrimSpace(block.Get("text").Str()) == "") || kind == "tool_use" && rewritten {
			continue
		}
		if kind == "tool_use" {
			block.Set("id", tree.NewString(toolUseID(calls[0].ID)))
			block.Set("input", objectOf(calls[0].Arguments))
			calls = calls[1:]
		}
		b.item().bytes(block.JSON())
	}
	if rewritten {
		writeBlocks(&b, m)
	}
	if len(b) == 1 {
		return nil
	}
	return *b.raw("]")
}

// objectOf returns the object that text holds, or an empty one.
func objectOf(text string) *tree.Node {
	if n, err := tree.Parse([]byte(text), replyLimits); err == nil && n.Is(tree.Object) {
		return n
	}
	return tree.NewObject()
}
