package router

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"toolcrib/catalog"
)

// A Message is one turn of a conversation in OpenAI chat or Anthropic form.
type Message struct {
	_         struct{}        `additionalProperties:"true"`
	Role      string          `json:"role" required:"false"`
	Content   json.RawMessage `json:"content,omitempty" doc:"A string, or a list of parts."`
	ToolCalls json.RawMessage `json:"tool_calls,omitempty"`
}

// read returns what the message says in words, and the last tool that it calls. Images and the results
// of tools say nothing.
func (m *Message) read() (text, called string) {
	// Whatever has another shape stays empty.
	var parts, calls []struct {
		Type, Text, Name string
		Function         struct{ Name string }
	}
	if json.Unmarshal(m.Content, &text) != nil {
		_ = json.Unmarshal(m.Content, &parts)
	}
	_ = json.Unmarshal(m.ToolCalls, &calls)
	texts := []string{text}
	for _, part := range append(parts, calls...) {
		if name := cmp.Or(part.Function.Name, part.Name); name != "" {
			called = name
		} else if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.TrimSpace(strings.Join(texts, "\n")), called
}

// An Ask is what someone wants done: a sentence, or a conversation.
type Ask struct {
	Query    string    `json:"query,omitempty" doc:"The request in words. Give this or messages."`
	Messages []Message `json:"messages,omitempty" doc:"A conversation in OpenAI chat or Anthropic form."`
}

const maxEarlier = 8

// A talk is the part of a conversation that bears on the next tool.
type talk struct {
	last    string   // what the user said last
	earlier []string // what the user and the assistant said besides, latest first
	called  string   // the tool that was called last
}

func (a *Ask) talk() (t talk, err error) {
	switch t.last = strings.TrimSpace(a.Query); {
	case len(a.Messages) == 0 && t.last == "":
		return t, catalog.FieldErrorf("query", "give the request in words, or a conversation in messages")
	case len(a.Messages) > 0 && t.last != "":
		return t, catalog.FieldErrorf("messages", "give query or messages, not both")
	}
	for _, m := range slices.Backward(a.Messages) {
		if m.Role != "user" && m.Role != "assistant" || t.last != "" && len(t.earlier) == maxEarlier {
			continue
		}
		text, called := m.read()
		switch t.called = cmp.Or(t.called, called); {
		case t.last == "" && m.Role == "user":
			t.last = text
		case text != "" && len(t.earlier) < maxEarlier:
			t.earlier = append(t.earlier, text)
		}
	}
	if t.last == "" {
		return t, catalog.FieldErrorf("messages", `include a message with the role "user" and some text`)
	}
	return t, nil
}
