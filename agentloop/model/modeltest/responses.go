package modeltest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"toolcrib/catalog/schema/tree"
)

func readResponses(_ http.Header, body *tree.Node) (*conversation, error) {
	if store := body.Get("store"); !store.Is(tree.Bool) || store.True() {
		return nil, errors.New("store must be false")
	}
	c := &conversation{}
	c.System, c.NoCalls = body.Get("instructions").Str(), body.Get("tool_choice").Str() == "none"
	for _, tool := range body.Get("tools").List() {
		name := tool.Get("name").Str()
		if err := c.declare(name, 128, tool.Get("parameters")); err != nil {
			return nil, err
		}
		if !tool.Get("strict").Is(tree.Bool) {
			return nil, fmt.Errorf("tool %s: strict is omitted", name)
		}
	}
	if text := body.Get("input").Str(); text != "" {
		c.add(entry{role: "user", text: text})
	}
	for i, item := range body.Get("input").List() {
		if err := c.addItem(item); err != nil {
			return nil, fmt.Errorf("input[%d]: %w", i, err)
		}
	}
	return c, nil
}

func (c *conversation) addItem(item *tree.Node) error {
	text, err := textOf(cmp.Or(item.Get("content"), item.Get("output")))
	if err != nil {
		return err
	}
	switch kind := item.Get("type").Str(); kind {
	case "reasoning":
		if item.Get("encrypted_content").Str() != signature(c.turns) || !item.Get("summary").Is(tree.Array) {
			return errors.New("its reasoning was changed")
		}
		c.add(entry{role: "assistant", reasoned: true})
	case "function_call":
		turn := c.openTurn()
		turn.calls = append(turn.calls, item.Get("call_id").Str())
	case "function_call_output":
		c.add(entry{role: "tool", text: text, answers: item.Get("call_id").Str()})
	case "message", "":
		if role := item.Get("role").Str(); role == "assistant" {
			c.openTurn().text += text
		} else {
			c.add(entry{role: role, text: text})
		}
	default:
		return fmt.Errorf("unknown item type %q", kind)
	}
	return nil
}

// openTurn returns the assistant's turn that the next item belongs to.
func (c *conversation) openTurn() *entry {
	if n := len(c.entries); n == 0 || c.entries[n-1].role != "assistant" {
		c.add(entry{role: "assistant"})
	}
	return &c.entries[len(c.entries)-1]
}

func outputText(text string) object {
	return object{"type": "output_text", "text": text, "annotations": []object{}}
}

func (a answer) items() []object {
	items := []object{{
		"type": "reasoning", "id": a.id("rs", 0), "summary": []object{}, "encrypted_content": signature(a.to.turns),
	}}
	if a.Text != "" {
		items = append(items, object{
			"type": "message", "id": a.id("msg", 0), "status": a.status(), "role": "assistant",
			"content": []object{outputText(a.Text)},
		})
	}
	for i, call := range a.Calls {
		items = append(items, object{
			"type": "function_call", "id": a.id("fc", i), "status": a.status(),
			"call_id": a.id("call", i), "name": call.Name, "arguments": call.Arguments,
		})
	}
	return items
}

func (a answer) status() string {
	return a.reason("completed", "completed", "incomplete", "incomplete")
}

func plainResponses(a answer) object {
	response := object{
		"id": a.id("resp", 0), "object": "response", "created_at": 1, "model": a.to.model,
		"status": a.status(), "output": a.items(), "error": nil, "incomplete_details": nil,
		"usage": object{
			"input_tokens": InputTokens, "output_tokens": a.Tokens, "total_tokens": InputTokens + a.Tokens,
			"input_tokens_details": object{"cached_tokens": CachedTokens},
		},
	}
	if reason := a.reason("", "", "max_output_tokens", "content_filter"); reason != "" {
		response["incomplete_details"] = object{"reason": reason}
	}
	return response
}

func streamResponses(a answer, e events) {
	sequence := 0
	send := func(name string, v object) {
		e.named("response."+name, with(v, object{"sequence_number": sequence}))
		sequence++
	}
	response := plainResponses(a)
	begun := object{"status": "in_progress", "output": []object{}, "usage": nil, "incomplete_details": nil}
	send("created", object{"response": with(response, begun)})
	for i, item := range a.items() {
		added := func(empty object) { send("output_item.added", object{"output_index": i, "item": with(item, empty)}) }
		at := object{"output_index": i, "item_id": item["id"]}
		switch item["type"] {
		case "reasoning": // whole only when it is done
			added(object{"encrypted_content": fragments(signature(a.to.turns))[0]})
		case "message":
			added(object{"status": "in_progress", "content": []object{}})
			at["content_index"] = 0
			send("content_part.added", with(at, object{"part": outputText("")}))
			for _, part := range fragments(a.Text) {
				send("output_text.delta", with(at, object{"delta": part}))
			}
			send("output_text.done", with(at, object{"text": a.Text}))
			send("content_part.done", with(at, object{"part": outputText(a.Text)}))
		case "function_call":
			added(object{"status": "in_progress", "arguments": ""})
			for _, part := range fragments(item["arguments"].(string)) {
				send("function_call_arguments.delta", with(at, object{"delta": part}))
			}
			send("function_call_arguments.done", with(at, object{"arguments": item["arguments"]}))
		}
		send("output_item.done", object{"output_index": i, "item": item})
	}
	send(a.status(), object{"response": response})
}
