package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sashabaranov/go-openai"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// chat is OpenAI's Chat Completions API, as compatible servers speak it.
type chat struct {
	*endpoint
	completionTokens bool // the limit is max_completion_tokens, which other servers ignore
}

func newChat(e *endpoint) (chat, error) {
	probe := openai.ChatCompletionRequest{Model: e.Model, ReasoningEffort: e.extra.Get("reasoning_effort").Str()}
	if e.Calls != constrainedCalls {
		probe.Tools = []openai.Tool{{}}
	}
	rules := openai.NewReasoningValidator()
	if err := rules.Validate(probe); errors.Is(err, openai.ErrReasoningToolsRequireResponses) {
		return chat{}, fmt.Errorf("%s cannot call tools on the chat api: set api to responses", e.Model)
	} else if err != nil {
		return chat{}, err
	}
	probe.MaxTokens = 1 //nolint:staticcheck // to learn whether this model refuses it
	refused := errors.Is(rules.Validate(probe), openai.ErrReasoningModelMaxTokensDeprecated)
	return chat{e, refused || e.host == "api.openai.com"}, nil
}

func (c chat) send(ctx context.Context, req *Request) (*tree.Node, error) {
	settings := openai.ChatCompletionRequest{Model: c.Model}
	if c.completionTokens {
		settings.MaxCompletionTokens = c.maxTokens(req)
	} else {
		settings.MaxTokens = c.maxTokens(req) //nolint:staticcheck // the only limit that Ollama reads
	}
	b := newBody(req).raw("{")
	if c.Calls == constrainedCalls && len(req.Tools) > 0 {
		c.writeConstrained(b, req)
	} else {
		c.writeMessages(b, req.System, req.Messages)
		c.writeTools(b, schema.OpenAI, req.Tools)
		if req.NoCalls && len(req.Tools) > 0 {
			settings.ToolChoice = "none"
		}
	}
	x := c.exchange(req, b, newChatStream(req.OnText))
	if req.OnText == nil {
		_, err := x.openai().CreateChatCompletion(ctx, settings)
		return x.reply, err
	}
	settings.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	_, err := x.openai().CreateChatCompletionStream(ctx, settings)
	return x.reply, err
}

func (c chat) writeMessages(b *body, system string, messages []Message) {
	b.raw(`"messages":[`)
	if system != "" {
		b.raw(`{"role":"system","content":`).text(system).raw("}")
	}
	for _, m := range messages {
		switch b.item(); {
		case m.replays(chatAPI):
			b.bytes(m.Raw)
		case m.Role == Tool:
			b.raw(`{"role":"tool","tool_call_id":`).text(m.CallID).raw(`,"content":`).text(m.result()).raw("}")
		default:
			b.raw(`{"role":`).text(string(m.Role)).raw(`,"content":`).text(m.Text)
			if len(m.Calls) > 0 {
				b.raw(`,"tool_calls":`).bytes(c.toolCalls(m.Calls, nil).JSON())
			}
			b.raw("}")
		}
	}
	b.raw("]")
}

// toolCalls returns calls as a message's tool_calls, keeping all else of those that came.
func (c chat) toolCalls(calls []Call, came []*tree.Node) *tree.Node {
	list := tree.NewArray()
	for i, call := range calls {
		n := tree.NewObject()
		if i < len(came) {
			n = came[i]
		} else if c.host == "generativelanguage.googleapis.com" { // which refuses unsigned calls
			n.Ensure("extra_content", tree.Object).Ensure("google", tree.Object).
				Add("thought_signature", tree.NewString("skip_thought_signature_validator"))
		}
		n.Delete("index")
		n.Set("id", tree.NewString(call.ID))
		n.Set("type", tree.NewString("function"))
		function := n.Ensure("function", tree.Object)
		function.Set("name", tree.NewString(call.Name))
		function.Set("arguments", tree.NewString(call.object()))
		list.Items = append(list.Items, n)
	}
	return list
}

func firstChoice(reply *tree.Node) *tree.Node {
	if choices := reply.Get("choices").List(); len(choices) > 0 {
		return choices[0]
	}
	return nil
}

func (chat) read(_ *Request, reply *tree.Node) (*Turn, error) {
	choice, usage := firstChoice(reply), reply.Get("usage")
	message, reason := choice.Get("message"), choice.Get("finish_reason").Str()
	if !message.Is(tree.Object) || reason == "error" || reason == "abort" {
		return nil, reported(reply)
	}
	refusal := message.Get("refusal").Str()
	turn := &Turn{End: endOf(reason), Text: cmp.Or(textOf(message.Get("content")), refusal), Usage: Usage{
		Input:  count(usage.Get("prompt_tokens")),
		Cached: count(usage.Get("prompt_tokens_details").Get("cached_tokens")),
		Output: count(usage.Get("completion_tokens")),
	}}
	for _, call := range message.Get("tool_calls").List() {
		if !call.Is(tree.Object) {
			return nil, errors.New("the reply has a call that is not an object")
		}
		function := call.Get("function")
		turn.Calls = append(turn.Calls, Call{call.Get("id").Str(), function.Get("name").Str(), argumentsOf(function.Get("arguments"))})
	}
	if refusal != "" {
		turn.End = Refused
	}
	return turn, nil
}

func (c chat) raw(reply *tree.Node, m Message, rewritten bool) []byte {
	message := firstChoice(reply).Get("message")
	message.Set("role", tree.NewString("assistant"))
	if rewritten || len(m.Calls) == 0 && message.Get("content").Is(tree.Null) {
		message.Set("content", tree.NewString(m.Text))
	}
	if len(m.Calls) > 0 {
		message.Set("tool_calls", c.toolCalls(m.Calls, message.Get("tool_calls").List()))
	} else {
		message.Delete("tool_calls") // an empty list is refused
	}
	return message.JSON()
}
