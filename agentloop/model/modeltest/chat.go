package modeltest

import (
	"errors"
	"fmt"
	"net/http"

	"toolcrib/catalog/schema/tree"
)

// The chat API has the demands of several compatible servers at once.

func readChat(_ http.Header, body *tree.Node) (*conversation, error) {
	c := &conversation{hideUsage: !body.Get("stream_options").Get("include_usage").True()}
	c.NoCalls = body.Get("tool_choice").Str() == "none"
	for _, tool := range body.Get("tools").List() {
		f := tool.Get("function")
		if err := c.declare(f.Get("name").Str(), 64, f.Get("parameters")); err != nil {
			return nil, err
		}
	}
	if len(c.Tools) > 128 {
		return nil, errors.New("there are more than 128 tools")
	}
	for i, m := range body.Get("messages").List() {
		e, err := chatEntry(m, c.turns)
		if err != nil {
			return nil, fmt.Errorf("messages[%d]: %w", i, err)
		}
		c.add(e)
	}
	return c, nil
}

func chatEntry(m *tree.Node, turn int) (e entry, err error) {
	e = entry{role: m.Get("role").Str(), answers: m.Get("tool_call_id").Str()}
	if thought := m.Get("reasoning_content").Str(); thought != "" {
		if thought != reasoning(turn) {
			return e, errors.New("its reasoning was changed")
		}
		e.reasoned = true
	}
	for i, call := range m.Get("tool_calls").List() {
		if !isObject(call.Get("function").Get("arguments").Str()) {
			return e, errors.New("a call's arguments are not a JSON object")
		}
		if i == 0 {
			e.unsigned = call.Get("extra_content").Get("google").Get("thought_signature").Str() != signature(turn)
		}
		e.calls = append(e.calls, call.Get("id").Str())
	}
	e.text, err = textOf(m.Get("content"))
	return e, err
}

func (a answer) chatCall(i int, arguments string) object {
	function := object{"name": a.Calls[i].Name, "arguments": arguments}
	call := object{"id": a.id("call", i), "type": "function", "function": function}
	if i == 0 { // as Gemini signs parallel calls
		call["extra_content"] = object{"google": object{"thought_signature": signature(a.to.turns)}}
	}
	return call
}

func (a answer) chatBody(kind string, choices ...object) object {
	return object{
		"id": a.id("chatcmpl", 0), "object": kind, "created": 1, "model": a.to.model,
		"choices": append([]object{}, choices...),
	}
}

func (a answer) chatUsage() object {
	return object{"usage": object{
		"prompt_tokens": InputTokens, "completion_tokens": a.Tokens, "total_tokens": InputTokens + a.Tokens,
		"prompt_tokens_details": object{"cached_tokens": CachedTokens},
	}}
}

func (a answer) finishReason() string {
	return a.reason("stop", "tool_calls", "length", "content_filter")
}

func plainChat(a answer) object {
	message := object{"role": "assistant", "content": nil, "reasoning_content": reasoning(a.to.turns)}
	if a.Text != "" {
		message["content"] = a.Text
	}
	var calls []object
	for i, call := range a.Calls {
		calls = append(calls, a.chatCall(i, call.Arguments))
	}
	if calls != nil {
		message["tool_calls"] = calls
	}
	choice := object{"index": 0, "message": message, "finish_reason": a.finishReason()}
	return with(a.chatBody("chat.completion", choice), a.chatUsage())
}

func streamChat(a answer, e events) {
	const kind = "chat.completion.chunk"
	send := func(delta object) { e.data(a.chatBody(kind, object{"index": 0, "delta": delta, "finish_reason": nil})) }
	send(object{"role": "assistant", "content": ""})
	for _, part := range fragments(reasoning(a.to.turns)) {
		send(object{"reasoning_content": part})
	}
	for _, part := range fragments(a.Text) {
		send(object{"content": part})
	}
	for i, call := range a.Calls {
		send(object{"tool_calls": []object{with(a.chatCall(i, ""), object{"index": i})}})
		for _, part := range fragments(call.Arguments) {
			send(object{"tool_calls": []object{{"index": i, "function": object{"arguments": part}}}})
		}
	}
	e.data(a.chatBody(kind, object{"index": 0, "delta": object{}, "finish_reason": a.finishReason()}))
	if !a.to.hideUsage {
		e.data(with(a.chatBody(kind), a.chatUsage()))
	}
	fmt.Fprint(e.w, "data: [DONE]\n\n")
}
