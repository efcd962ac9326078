package model

import (
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

const (
	constrainedPrompt = `Reply with one JSON object and nothing else. To call a tool: {"tool": NAME, "arguments": {...}}; ` +
		`its result comes in the next message. To answer the user: {"answer": TEXT}.

The tools, each as the JSON Schema of a call to it:`
	answerSchema = `{"type":"object","properties":{"answer":{"type":"string"}},"required":["answer"],"additionalProperties":false}`
)

// writeConstrained writes a request for a server without tool support. The tools go in the system
// prompt, and a schema holds the reply to a call or an answer.
func (c chat) writeConstrained(b *body, req *Request) {
	system := body(req.System + "\n\n" + constrainedPrompt)
	choices := body("[")
	for _, t := range req.Tools {
		call := c.declare(t, callSchema)
		system.raw("\n").bytes(call)
		if !req.NoCalls {
			choices.item().bytes(call)
		}
	}
	choices.item().raw(answerSchema + "]")
	c.writeMessages(b, strings.TrimSpace(string(system)), withoutCalls(req.Messages))
	b.raw(`,"response_format":{"type":"json_schema","json_schema":{"name":"turn","schema":{"anyOf":`).bytes(choices).raw("}}}")
}

func callSchema(t schema.Tool) []byte {
	return *new(body).raw(`{"description":`).text(t.Description).
		raw(`,"type":"object","properties":{"tool":{"type":"string","enum":[`).text(t.Name).
		raw(`]},"arguments":`).bytes(schema.Embeddable(t.Parameters)).
		raw(`},"required":["tool","arguments"],"additionalProperties":false}`)
}

// withoutCalls restates a transcript as text, in the alternating roles that chat templates insist on.
func withoutCalls(messages []Message) []Message {
	var plain []Message
	for _, m := range messages {
		var text body
		switch {
		case m.replays(constrainedCalls):
			plain = append(plain, Message{Role: Assistant, Raw: m.Raw, API: chatAPI})
			continue
		case m.Role == Tool:
			m.Role = User
			text.raw("Result of the call:\n").raw(m.result())
		case m.Role == User:
			text.raw(m.Text)
		case len(m.Calls) == 0:
			text.raw(`{"answer":`).text(m.Text).raw("}")
		}
		for _, call := range m.Calls {
			text.raw(`{"tool":`).text(call.Name).raw(`,"arguments":`).raw(call.object()).raw("}")
		}
		if last := len(plain) - 1; last >= 0 && plain[last].Role == m.Role && plain[last].Raw == nil {
			plain[last].Text += "\n\n" + string(text)
		} else {
			plain = append(plain, Message{Role: m.Role, Text: string(text)})
		}
	}
	return plain
}

// readConstrained turns m's text into the call or answer it holds. Any other text is an answer.
func readConstrained(m *Message) {
	reply, err := tree.Parse([]byte(m.Text), replyLimits)
	if err != nil {
		return
	}
	if name := reply.Get("tool").Str(); name != "" {
		m.Text, m.Calls = "", []Call{{Name: name, Arguments: argumentsOf(reply.Get("arguments"))}}
	} else if answer := reply.Get("answer"); answer != nil {
		m.Text = literal(answer)
	}
}
