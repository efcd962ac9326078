package router

import (
	"encoding/json"
	"slices"
	"strings"

	"toolcrib/catalog"
)

// A Message is one turn of a conversation in OpenAI chat or Anthropic form. Only its text is read.
type Message struct {
	_       struct{}        `additionalProperties:"true"`
	Role    string          `json:"role" required:"false"`
	Content json.RawMessage `json:"content,omitempty" doc:"A string, or a list of parts."`
}

// text returns what the message says in words. Images, tool calls and tool results say nothing.
func (m *Message) text() string {
	var text string
	if json.Unmarshal(m.Content, &text) == nil {
		return text
	}
	var parts []struct{ Text string }
	_ = json.Unmarshal(m.Content, &parts) // parts of other shapes stay empty
	var texts []string
	for _, part := range parts {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// An Ask is what someone wants done: a sentence, or a conversation.
type Ask struct {
	Query    string    `json:"query,omitempty" doc:"The request in words. Give this or messages."`
	Messages []Message `json:"messages,omitempty" doc:"A conversation in OpenAI chat or Anthropic form."`
}

// text returns the last thing that the user said.
func (a *Ask) text() (string, error) {
	if len(a.Messages) == 0 {
		if strings.TrimSpace(a.Query) == "" {
			return "", catalog.FieldErrorf("query", "give the request in words, or a conversation in messages")
		}
		return a.Query, nil
	}
	if a.Query != "" {
		return "", catalog.FieldErrorf("messages", "give query or messages, not both")
	}
	for _, m := range slices.Backward(a.Messages) {
		if text := m.text(); m.Role == "user" && strings.TrimSpace(text) != "" {
			return text, nil
		}
	}
	return "", catalog.FieldErrorf("messages", `include a message with the role "user" and some text`)
}
