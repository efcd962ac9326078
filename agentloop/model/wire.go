package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

var replyLimits = tree.Limits{Depth: 256, Values: 1 << 20}

// A body is JSON being written. A transcript is written once for each turn, and the providers' own
// turns are copied into it without being parsed again.
type body []byte

// newBody returns a body with room for req.
func newBody(req *Request) *body {
	size := 1024 + len(req.System)
	for _, t := range req.Tools {
		size += 128 + len(t.Description) + len(t.Parameters)
	}
	for _, m := range req.Messages {
		size += 128 + max(len(m.Raw), len(m.Text)+len(m.Text)/4)
	}
	b := make(body, 0, size)
	return &b
}

func (b *body) raw(s string) *body {
	*b = append(*b, s...)
	return b
}

func (b *body) bytes(data []byte) *body {
	*b = append(*b, data...)
	return b
}

func (b *body) text(s string) *body {
	*b, _ = jsontext.AppendQuote(*b, s) // invalid UTF-8 is replaced as well as reported
	return b
}

// item begins the next element of an array or member of an object.
func (b *body) item() *body {
	if last := (*b)[len(*b)-1]; last != '[' && last != '{' {
		b.raw(",")
	}
	return b
}

// items adds the elements of an array to the one being written.
func (b *body) items(array []byte) {
	if inner := bytes.TrimSpace(array); len(inner) > 2 {
		b.item().bytes(inner[1 : len(inner)-1])
	}
}

// replays reports whether m is to be sent as it came from api.
func (m Message) replays(api string) bool { return m.API == api && len(m.Raw) > 0 }

// result returns a tool message's text. Some servers refuse an empty one.
func (m Message) result() string {
	if strings.TrimSpace(m.Text) == "" {
		return "(no output)"
	}
	return m.Text
}

// object returns the arguments to send back: servers refuse a history with any but an object.
func (c Call) object() string {
	if isObject(c.Arguments) {
		return c.Arguments
	}
	return "{}"
}

func isObject(s string) bool {
	return strings.HasPrefix(strings.TrimSpace(s), "{") && jsontext.Value(s).IsValid()
}

// argumentsOf reads arguments that came as JSON text, as an object, or encoded twice.
func argumentsOf(n *tree.Node) string {
	text := literal(n)
	var inner string
	if strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &inner) == nil && isObject(inner) {
		return inner
	}
	return text
}

// literal returns a string's value, nothing for null, and anything else as JSON.
func literal(n *tree.Node) string {
	if n.Is(tree.Null) || n.Is(tree.String) {
		return n.Str()
	}
	return string(n.JSON())
}

// textOf returns the text of content that is a string or a list of parts.
func textOf(content *tree.Node) string {
	var text strings.Builder
	for _, part := range content.List() {
		if kind := part.Get("type").Str(); kind == "text" || kind == "output_text" {
			text.WriteString(part.Get("text").Str())
		}
	}
	return cmp.Or(content.Str(), text.String())
}

// count returns a number of tokens, or zero.
func count(n *tree.Node) int {
	v, _ := strconv.ParseInt(literal(n), 10, 32)
	return max(int(v), 0)
}

// endOf reads any API's reason for stopping. Servers make up their own for an ordinary end.
func endOf(reason string) End {
	reason = strings.ToLower(reason)
	switch reason {
	case "length", "model_length", "max_tokens", "model_context_window_exceeded", "insufficient_system_resource":
		return CutOff
	case "refusal", "schema_enforcement_failed", "safety", "recitation", "prohibited_content", "blocklist", "spii",
		"unexpected_tool_call", "too_many_tool_calls", "missing_thought_signature", "guardrail_intervened":
		return Refused
	case "pause_turn":
		return Paused
	}
	// Gemini follows content_filter with a cause, and it and Bedrock name several things as malformed.
	if strings.Contains(reason, "_filter") || strings.HasPrefix(reason, "malformed_") {
		return Refused
	}
	return Done
}
