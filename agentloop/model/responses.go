package model

import (
	"context"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// responses is OpenAI's Responses API, used without storage: every item is sent back.
type responses struct{ *endpoint }

// minOutputTokens is the lowest limit that the API accepts.
const minOutputTokens = 16

func (r responses) limit(req *Request) int {
	if limit := r.maxTokens(req); limit > 0 {
		return max(limit, minOutputTokens)
	}
	return 0
}

func (r responses) send(ctx context.Context, req *Request) (*tree.Node, error) {
	settings := openai.CreateResponseRequest{Model: r.Model, Instructions: req.System, MaxOutputTokens: r.limit(req), Store: new(false)}
	if req.NoCalls && len(req.Tools) > 0 {
		settings.ToolChoice = "none"
	}
	b := newBody(req).raw(`{"input":[`)
	for _, m := range req.Messages {
		writeItems(b, m)
	}
	r.writeTools(b.raw("]"), schema.Responses, req.Tools)
	x := r.exchange(req, b, &responsesStream{onText: req.OnText})
	if req.OnText == nil {
		_, err := x.openai().CreateResponse(ctx, settings)
		return x.reply, err
	}
	_, err := x.openai().CreateResponseStream(ctx, settings)
	return x.reply, err
}

func writeItems(b *body, m Message) {
	switch {
	case m.replays(responsesAPI):
		b.items(m.Raw)
		return
	case m.Role == Tool:
		b.item().raw(`{"type":"function_call_output","call_id":`).text(m.CallID).raw(`,"output":`).text(m.result()).raw("}")
	case m.Role == User || m.Text != "":
		b.item().raw(`{"type":"message","role":`).text(string(m.Role)).raw(`,"content":`).text(m.Text).raw("}")
	}
	for _, call := range m.Calls {
		b.item().raw(`{"type":"function_call","call_id":`).text(call.ID).raw(`,"name":`).text(call.Name).
			raw(`,"arguments":`).text(call.object()).raw("}")
	}
}

func (r responses) read(req *Request, reply *tree.Node) (*Turn, error) {
	usage := reply.Get("usage")
	turn := &Turn{End: Done, Usage: Usage{
		Input:  count(usage.Get("input_tokens")),
		Cached: count(usage.Get("input_tokens_details").Get("cached_tokens")),
		Output: count(usage.Get("output_tokens")),
	}}
	switch reply.Get("status").Str() {
	case "completed":
	case "incomplete":
		if turn.End = endOf(reply.Get("incomplete_details").Get("reason").Str()); turn.End != Refused {
			turn.End = CutOff
		}
	default:
		return nil, reported(reply)
	}
	var text strings.Builder
	for _, item := range reply.Get("output").List() {
		switch item.Get("type").Str() {
		case "function_call":
			turn.Calls = append(turn.Calls, Call{item.Get("call_id").Str(), item.Get("name").Str(), argumentsOf(item.Get("arguments"))})
			if item.Get("status").Str() == "incomplete" && turn.End == Done {
				turn.End = CutOff
			}
		case "message":
			text.WriteString(textOf(item.Get("content")))
			for _, part := range item.Get("content").List() {
				if part.Get("type").Str() == "refusal" {
					text.WriteString(part.Get("refusal").Str())
					turn.End = Refused
				}
			}
		}
	}
	if turn.Text = text.String(); turn.End == Done && r.stoppedShort(req, turn) {
		turn.End = CutOff
	}
	return turn, nil
}

// stoppedShort recognises a cut-off turn that llama.cpp calls completed. Its grammar allows no
// other cause of broken arguments.
func (r responses) stoppedShort(req *Request, turn *Turn) bool {
	limit := r.limit(req)
	atLimit, llama := limit > 0 && turn.Usage.Output >= limit, schema.Server(r.Server) == schema.LlamaCpp
	if len(turn.Calls) == 0 {
		return atLimit && llama
	}
	return (atLimit || llama) && !isObject(turn.Calls[len(turn.Calls)-1].Arguments)
}

func (responses) raw(reply *tree.Node, m Message, rewritten bool) []byte {
	b, calls := body("["), m.Calls
	for _, item := range reply.Get("output").List() {
		kind := item.Get("type").Str()
		if rewritten && slices.Contains([]string{"message", "function_call"}, kind) {
			continue
		}
		if kind == "function_call" {
			item.Set("call_id", tree.NewString(calls[0].ID))
			item.Set("arguments", tree.NewString(calls[0].object()))
			calls = calls[1:]
		}
		b.item().bytes(item.JSON())
	}
	if rewritten {
		writeItems(&b, m)
	}
	return *b.raw("]")
}

// A responsesStream takes whole items from a stream, and its text as it comes.
type responsesStream struct {
	onText   func(string)
	items    []*tree.Node
	response *tree.Node
}

func (s *responsesStream) add(event *tree.Node) (bool, error) {
	switch kind := event.Get("type").Str(); kind {
	case "response.output_text.delta":
		s.onText(event.Get("delta").Str())
	case "response.output_item.done":
		if item := event.Get("item"); item.Is(tree.Object) {
			s.items = append(s.items, item)
		}
	case "response.completed", "response.incomplete", "response.failed":
		s.response = event.Ensure("response", tree.Object)
		if s.response.Get("status").Str() == "" {
			s.response.Set("status", tree.NewString(strings.TrimPrefix(kind, "response.")))
		}
		if len(s.items) >= len(s.response.Get("output").List()) {
			s.response.Set("output", tree.NewArray(s.items...))
		}
	}
	return s.response != nil, nil
}

func (s *responsesStream) reply() *tree.Node { return s.response }
