package modeltest

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// A prefix digests all that a thinking block is bound to.
type prefix struct{ hash.Hash }

func (p prefix) add(role string, blocks []*tree.Node) {
	for _, block := range blocks {
		block.Delete("cache_control")
		for _, inner := range block.Get("content").List() {
			inner.Delete("cache_control")
		}
		p.Write([]byte(role))
		p.Write(schema.Canonical(block))
	}
}

func (p prefix) String() string { return fmt.Sprintf("%.12x", p.Sum(nil)) }

// blocksOf returns content as blocks: a string is short for one of text.
func blocksOf(content *tree.Node) []*tree.Node {
	if content.Is(tree.String) {
		return []*tree.Node{tree.NewObject().Add("type", tree.NewString("text")).Add("text", content)}
	}
	return content.List()
}

func readAnthropic(header http.Header, body *tree.Node) (c *conversation, err error) {
	if header.Get("anthropic-version") == "" {
		return nil, errors.New("the anthropic-version header is required")
	}
	if limit := body.Get("max_tokens"); !limit.Is(tree.Number) || !positive(limit.Text) {
		return nil, errors.New("max_tokens is required, and at least 1")
	}
	c = &conversation{}
	c.NoCalls = body.Get("tool_choice").Get("type").Str() == "none"
	if c.System, err = textOf(body.Get("system")); err != nil {
		return nil, fmt.Errorf("system: %w", err)
	}
	tools := body.Get("tools").List()
	for _, tool := range tools {
		if err := c.declare(tool.Get("name").Str(), 128, tool.Get("input_schema")); err != nil {
			return nil, err
		}
	}
	// Reordering tools does not break the binding.
	slices.SortFunc(tools, func(a, b *tree.Node) int { return strings.Compare(a.Get("name").Str(), b.Get("name").Str()) })
	p := prefix{sha256.New()}
	p.add("tools", tools)
	p.add("system", blocksOf(body.Get("system")))
	for i, m := range body.Get("messages").List() {
		role, blocks := m.Get("role").Str(), blocksOf(m.Get("content"))
		switch {
		case len(blocks) == 0:
			err = errors.New("the content is empty")
		case role == "user":
			err = c.addUser(blocks)
		case role == "assistant":
			err = c.addAssistant(blocks, p.String())
		default:
			err = fmt.Errorf("unknown role %q", role)
		}
		if err != nil {
			return nil, fmt.Errorf("messages[%d]: %w", i, err)
		}
		p.add(role, blocks)
	}
	c.prefix = p.String()
	return c, nil
}

func positive(number string) bool {
	n, err := strconv.Atoi(number)
	return err == nil && n > 0
}

// addUser reads a user's message. All of a turn's results must lead the one that follows it.
func (c *conversation) addUser(blocks []*tree.Node) error {
	follows := len(c.entries) > 0 && c.entries[len(c.entries)-1].role == "assistant"
	for len(blocks) > 0 && blocks[0].Get("type").Str() == "tool_result" {
		if !follows {
			return errors.New("a result has no call in the previous message")
		}
		text, err := textOf(blocks[0].Get("content"))
		if err != nil {
			return err
		}
		c.add(entry{role: "tool", text: text, answers: blocks[0].Get("tool_use_id").Str()})
		blocks = blocks[1:]
	}
	if slices.ContainsFunc(blocks, func(b *tree.Node) bool { return b.Get("type").Str() == "tool_result" }) {
		return errors.New("results must come before any text")
	}
	text, err := textOf(tree.NewArray(blocks...))
	if len(blocks) > 0 {
		c.add(entry{role: "user", text: text})
	}
	return err
}

func (c *conversation) addAssistant(blocks []*tree.Node, prefix string) (err error) {
	e := entry{role: "assistant"}
	for i, block := range blocks {
		switch block.Get("type").Str() {
		case "thinking":
			bound, signed := strings.CutPrefix(block.Get("signature").Str(), signature(c.turns))
			if i > 0 || !signed || block.Get("thinking").Str() != reasoning(c.turns) {
				return errors.New("its reasoning was changed")
			}
			if bound != prefix {
				return errors.New("the thinking block is bound to a different conversation")
			}
			e.reasoned = true
		case "tool_use":
			id := block.Get("id").Str()
			if !legalName.MatchString(id) || !block.Get("input").Is(tree.Object) {
				return errors.New("a call has an illegal id, or its arguments are not a JSON object")
			}
			e.calls = append(e.calls, id)
		}
	}
	e.text, err = textOf(tree.NewArray(blocks...))
	c.add(e)
	return err
}

func (a answer) thinking() object {
	return object{"type": "thinking", "thinking": reasoning(a.to.turns), "signature": signature(a.to.turns) + a.to.prefix}
}

func (a answer) toolUse(i int, input string) object {
	if !isObject(input) {
		input = "{}"
	}
	return object{"type": "tool_use", "id": a.id("toolu", i), "name": a.Calls[i].Name, "input": json.RawMessage(input)}
}

func (a answer) stop() object {
	return object{"stop_reason": a.reason("end_turn", "tool_use", "max_tokens", "refusal"), "stop_sequence": nil}
}

func (a answer) message(content []object, tokens int) object {
	return object{
		"id": a.id("msg", 0), "type": "message", "role": "assistant", "model": a.to.model,
		"content": content, "stop_reason": nil, "stop_sequence": nil,
		"usage": object{
			"input_tokens": InputTokens - CachedTokens, "output_tokens": tokens,
			"cache_read_input_tokens": CachedTokens, "cache_creation_input_tokens": 0,
		},
	}
}

func plainAnthropic(a answer) object {
	content := []object{a.thinking()}
	if a.Text != "" {
		content = append(content, object{"type": "text", "text": a.Text})
	}
	for i, call := range a.Calls {
		content = append(content, a.toolUse(i, call.Arguments))
	}
	return with(a.message(content, a.Tokens), a.stop())
}

func streamAnthropic(a answer, e events) {
	index := 0
	block := func(start object, kind, field, text string, last ...object) {
		e.named("content_block_start", object{"index": index, "content_block": start})
		var deltas []object
		for _, part := range fragments(text) {
			deltas = append(deltas, object{"type": kind, field: part})
		}
		for _, delta := range append(deltas, last...) {
			e.named("content_block_delta", object{"index": index, "delta": delta})
		}
		e.named("content_block_stop", object{"index": index})
		index++
	}
	e.named("message_start", object{"message": a.message([]object{}, 1)})
	e.named("ping", object{})
	block(object{"type": "thinking", "thinking": "", "signature": ""}, "thinking_delta", "thinking", reasoning(a.to.turns),
		object{"type": "signature_delta", "signature": a.thinking()["signature"]})
	if a.Text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", a.Text)
	}
	for i, call := range a.Calls {
		block(a.toolUse(i, "{}"), "input_json_delta", "partial_json", call.Arguments)
	}
	e.named("message_delta", object{"delta": a.stop(), "usage": object{"output_tokens": a.Tokens}})
	e.named("message_stop", object{})
}
