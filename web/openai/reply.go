package openai

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	wire "github.com/sashabaranov/go-openai"

	"toolcrib/agentloop"
	"toolcrib/web/access"
	"toolcrib/web/problem"
	"toolcrib/web/sse"
)

// A completion is a reply or a chunk of one. go-openai's own would add the verdicts of a content
// filter that never ran.
type completion struct {
	ID      string      `json:"id"`
	Object  string      `json:"object"`
	Created int64       `json:"created"`
	Model   string      `json:"model"`
	Choices []choice    `json:"choices"`
	Usage   *wire.Usage `json:"usage,omitempty"`
}

type choice struct {
	Index        int               `json:"index"`
	Message      *message          `json:"message,omitempty"`
	Delta        *message          `json:"delta,omitempty"`
	FinishReason wire.FinishReason `json:"finish_reason"`
}

type message struct {
	Role      string          `json:"role,omitempty"`
	Content   string          `json:"content"`
	ToolCalls []wire.ToolCall `json:"tool_calls,omitempty"`
}

func newCompletion(object string, run *agentloop.Run, after int) completion {
	return completion{ID: fmt.Sprintf("chatcmpl-%s-%d", run.ID, after), Object: object, Created: time.Now().Unix(), Model: run.Model}
}

// An outcome is what a run has come to since a step.
type outcome struct {
	text   string // of the model's last turn
	notice string // why that is not a whole answer
	calls  []wire.ToolCall
	finish wire.FinishReason
	usage  wire.Usage
}

var failures = map[agentloop.Reason]int{
	agentloop.ModelError: http.StatusBadGateway, agentloop.KeyEnded: http.StatusForbidden, agentloop.ServerError: http.StatusInternalServerError,
}

// await follows a run until it ends or pauses.
func (s *server) await(c *gin.Context, id string, w agentloop.Watcher) (*outcome, error) {
	ctx := c.Request.Context()
	run, err := s.runs.Watch(ctx, access.Key(ctx), id, w)
	if err != nil {
		return nil, err
	}
	o := &outcome{finish: wire.FinishReasonStop, usage: wire.Usage{PromptTokensDetails: &wire.PromptTokensDetails{}}}
	for _, step := range run.Steps[w.After+1:] {
		if step.Type == agentloop.ModelStep {
			o.text = step.Text
			o.usage.PromptTokens += step.Usage.Input
			o.usage.PromptTokensDetails.CachedTokens += step.Usage.Cached
			o.usage.CompletionTokens += step.Usage.Output
			o.usage.TotalTokens += step.Usage.Input + step.Usage.Output
		}
	}
	for _, step := range run.Waiting {
		if leftToCaller(step) {
			o.calls = append(o.calls, toolCall(run, step, string(step.Result.Arguments)))
		}
	}
	switch {
	case run.Status == agentloop.Failed:
		return nil, problem.New(failures[run.StopReason], fmt.Sprintf("the run %s failed: %s", id, run.Error))
	case run.Status == agentloop.Cancelled:
		return nil, problem.New(http.StatusConflict, fmt.Sprintf("the run %s was cancelled", id))
	case len(o.calls) > 0:
		o.finish = wire.FinishReasonToolCalls
	case len(run.Waiting) > 0:
		o.notice = fmt.Sprintf("[The call to %s waits for a person's approval. Once that is decided, the run goes on by itself: see /v1/runs/%s]", run.Waiting[0].Tool, id)
	case run.StopReason == agentloop.Refused:
		o.finish = wire.FinishReasonContentFilter
	case run.Status == agentloop.Stopped:
		o.finish, o.notice = wire.FinishReasonLength, fmt.Sprintf("[The run was stopped early (%s): see /v1/runs/%s]", run.StopReason, id)
	}
	return o, nil
}

func (s *server) reply(c *gin.Context, run *agentloop.Run, after int) {
	o, err := s.await(c, run.ID, agentloop.Watcher{After: after})
	if err != nil {
		problem.Abort(c, err)
		return
	}
	content := strings.Join(slices.DeleteFunc([]string{o.text, o.notice}, func(s string) bool { return s == "" }), "\n\n")
	reply := newCompletion("chat.completion", run, after)
	reply.Choices = []choice{{Message: &message{wire.ChatMessageRoleAssistant, content, o.calls}, FinishReason: o.finish}}
	reply.Usage = &o.usage
	c.PureJSON(http.StatusOK, reply)
}

func (s *server) stream(c *gin.Context, run *agentloop.Run, after int, withUsage bool) {
	events, chunk := sse.Open(c.Writer), newCompletion("chat.completion.chunk", run, after)
	defer events.Close()
	send := func(delta message, finish wire.FinishReason) {
		chunk.Choices = []choice{{Delta: &delta, FinishReason: finish}}
		events.Send("", "", chunk)
	}
	send(message{Role: wire.ChatMessageRoleAssistant}, "")
	var gap string // a blank line, once a turn has had text
	var spoke bool
	say := func(text string) {
		send(message{Content: gap + text}, "")
		gap, spoke = "", true
	}
	endTurn := func(agentloop.Step) {
		if spoke {
			gap = "\n\n"
		}
	}
	o, err := s.await(c, run.ID, agentloop.Watcher{After: after, Text: say, Step: endTurn})
	if err != nil {
		events.Send("", "", errorOf(problem.From(err)))
		return
	}
	if o.notice != "" {
		say(o.notice)
	}
	for i, call := range o.calls {
		call.Index = &i
		send(message{ToolCalls: []wire.ToolCall{call}}, "")
	}
	send(message{}, o.finish)
	if withUsage {
		chunk.Choices, chunk.Usage = []choice{}, &o.usage
		events.Send("", "", chunk)
	}
	events.Close() // the last event is not JSON
	fmt.Fprint(c.Writer, "data: [DONE]\n\n")
}
