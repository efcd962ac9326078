package openai

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	wire "github.com/sashabaranov/go-openai"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model"
	"toolcrib/catalog"
	"toolcrib/toolcall"
)

// A call's id names its run and step, within the 40 characters that OpenAI allows.
var ourCallID = regexp.MustCompile(`^call_([a-z0-9]+)_(\d{1,6})$`)

// The notice of a wait for approval names its run too.
var ourNotice = regexp.MustCompile(`goes on by itself: see /v1/runs/(run_[a-z0-9]+)]\s*$`)

func toolCall(run *agentloop.Run, step agentloop.Step, arguments string) wire.ToolCall {
	return wire.ToolCall{
		ID:   fmt.Sprintf("call_%s_%d", strings.TrimPrefix(run.ID, "run_"), step.Number),
		Type: wire.ToolTypeFunction, Function: wire.FunctionCall{Name: step.Tool, Arguments: arguments},
	}
}

// A sequel is a request whose last assistant message is where a run paused.
type sequel struct {
	run     *agentloop.Run
	results []agentloop.ClientResult
	after   int  // the last of the steps that they answer
	differs bool // the user has written since, or a result is not the one that the run was given
}

// begin resumes the run whose calls the request answers, or else starts one. It returns the run and
// the last step that the caller has had. With an error, it returns any run that forbids a retry.
func (s *server) begin(ctx context.Context, key *catalog.Key, r *request) (*agentloop.Run, int, error) {
	q, err := s.sequelOf(ctx, key, r.parsed)
	if err != nil {
		return nil, 0, err
	}
	if q.run != nil && !q.differs && strings.HasPrefix(q.run.SessionID, r.setup) && q.run.Status != agentloop.Failed && q.run.Status != agentloop.Cancelled {
		return q.run, q.after, s.runs.Resume(ctx, key, q.run.ID, q.results, false)
	}
	if r.retried {
		if run, err := s.checkRetry(ctx, key, r, q); err != nil {
			return run, 0, err
		}
	}
	req := r.run()
	if q.run != nil {
		req.Messages = q.recap(r.Messages)
	}
	run, err := s.runs.Start(ctx, key, req)
	if err == nil && q.run != nil {
		_, err = s.runs.Cancel(ctx, key, q.run.ID)
	}
	return run, 0, err
}

// sequelOf finds the run that a conversation goes on from. It is nil if the key has no such run.
func (s *server) sequelOf(ctx context.Context, key *catalog.Key, messages []model.Message) (_ *sequel, err error) {
	q := &sequel{}
	for _, m := range slices.Backward(messages) {
		if m.Role == model.Assistant {
			if notice := ourNotice.FindStringSubmatch(m.Text); notice != nil && q.run == nil {
				q.differs = true
				if q.run, err = s.runs.Watch(ctx, key, notice[1], agentloop.Watcher{}); err != nil && !catalog.NotFound.Is(err) {
					return nil, err
				}
			}
			break
		}
		q.differs = q.differs || m.Role == model.User
		parts := ourCallID.FindStringSubmatch(m.CallID)
		if parts == nil {
			continue
		}
		id := "run_" + parts[1]
		if q.run == nil {
			// It may still be at work on an earlier try of this request.
			if q.run, err = s.runs.Watch(ctx, key, id, agentloop.Watcher{}); catalog.NotFound.Is(err) {
				return &sequel{}, nil
			} else if err != nil {
				return nil, err
			}
		}
		n, _ := strconv.Atoi(parts[2])
		if id != q.run.ID || n >= len(q.run.Steps) || !leftToCaller(q.run.Steps[n]) {
			return nil, catalog.FieldErrorf("messages", "the run %s did not ask for a call %q", q.run.ID, m.CallID)
		}
		q.differs = q.differs || slices.ContainsFunc(q.run.Steps[n:], func(step agentloop.Step) bool {
			return step.Type == agentloop.CallStep && step.Result.ID == q.run.Steps[n].Result.ID && step.Result.Content != s.runs.CallersResult(m.Text).Content
		})
		content, _ := json.Marshal(m.Text)
		q.results = append(q.results, agentloop.ClientResult{CallID: q.run.Steps[n].Result.ID, Content: content})
		q.after = max(q.after, n)
	}
	return q, nil
}

func leftToCaller(step agentloop.Step) bool {
	return step.Type == agentloop.WaitStep && step.Result.Status == toolcall.RequiresAction
}

// mayHaveWritten reports whether a step changed something, or will once it is approved.
func mayHaveWritten(step agentloop.Step) bool {
	r := step.Result
	return r != nil && (r.Wrote || r.Status == toolcall.PendingApproval || r.Error != nil && r.Error.Category == toolcall.OutcomeUnknown)
}

// recap is for a run that cannot be resumed. The caller never saw the calls that the server made in
// it, so they are put before the last assistant message, for the model to know what has been done.
func (q *sequel) recap(messages []json.RawMessage) []json.RawMessage {
	var made []json.RawMessage
	callers := map[[2]int]bool{} // by turn and index
	for _, step := range q.run.Steps {
		place := [2]int{step.Turn, step.Index}
		if callers[place] = callers[place] || leftToCaller(step); step.Type != agentloop.CallStep || callers[place] || step.Tool == "" {
			continue
		}
		call := toolCall(q.run, step, step.Arguments)
		asked, _ := json.Marshal(wire.ChatCompletionMessage{Role: wire.ChatMessageRoleAssistant, ToolCalls: []wire.ToolCall{call}})
		answered, _ := json.Marshal(wire.ChatCompletionMessage{Role: wire.ChatMessageRoleTool, ToolCallID: call.ID, Content: step.Result.Content})
		made = append(made, asked, answered)
	}
	for i, raw := range slices.Backward(messages) {
		var m struct{ Role string }
		if json.Unmarshal(raw, &m) == nil && m.Role == wire.ChatMessageRoleAssistant {
			return slices.Concat(messages[:i], made, messages[i:])
		}
	}
	return messages
}

// checkRetry refuses an SDK's retry of a request that wrote. After a timeout or a lost connection
// there was no reply that could have told the SDK not to retry.
func (s *server) checkRetry(ctx context.Context, key *catalog.Key, r *request, q *sequel) (*agentloop.Run, error) {
	const recent = 15 * time.Minute // the SDKs wait ten for a reply
	tries, err := s.runs.List(ctx, key, agentloop.Query{KeyID: key.ID, SessionID: r.session, Limit: 1})
	if err != nil {
		return nil, err
	}
	run, after := q.run, q.after
	if len(tries) > 0 && time.Since(tries[0].CreatedAt) < recent {
		if run, err = s.runs.Watch(ctx, key, tries[0].ID, agentloop.Watcher{}); err != nil {
			return nil, err
		}
		after = 0
	}
	if run != nil && slices.ContainsFunc(run.Steps[after:], mayHaveWritten) {
		return run, catalog.Conflict.Errorf("an earlier try of this request may have made changes, so it is not run again: see /v1/runs/%s", run.ID)
	}
	return nil, nil
}
