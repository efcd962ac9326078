package agentloop

import (
	"cmp"
	"encoding/json"
	"time"

	"toolcrib/agentloop/model"
	"toolcrib/catalog/schema"
	"toolcrib/toolcall"
)

// A Request starts a run.
type Request struct {
	Input      string            `json:"input,omitempty" doc:"The task. Give this or messages."`
	Messages   []json.RawMessage `json:"messages,omitempty" doc:"A conversation in OpenAI chat or Anthropic form."`
	System     string            `json:"system,omitempty"`
	SessionID  string            `json:"session_id,omitempty" maxLength:"200" pattern:"^[ -~]*$" doc:"A label to list runs and events by. It carries no history."`
	Model      string            `json:"model,omitempty" doc:"The name of a configured model."`
	Context    json.RawMessage   `json:"context,omitempty" doc:"Facts for policies, as in a call. The model does not see them."`
	Limits     Limits            `json:"limits,omitzero"`
	Stream     bool              `json:"stream,omitempty" doc:"Answer with server-sent events."`
	Background bool              `json:"background,omitempty" doc:"Go on if the caller leaves. Without stream, answer at once."`

	IdempotencyKey string `json:"-"`
	// Tools are the caller's own, which it runs itself. Each hides any other tool of its name.
	Tools []schema.Tool `json:"-"`
	// NoCalls asks for an answer without calls.
	NoCalls bool `json:"-"`
	// ServerOnly refuses calls to the catalog's client-run tools.
	ServerOnly bool `json:"-"`
}

// Limits are independent: the first to be met ends the run.
type Limits struct {
	Turns   int     `json:"turns,omitempty" minimum:"1" doc:"Of the model, besides a last one to wrap up; 12 by default."`
	Calls   int     `json:"calls,omitempty" minimum:"1" doc:"Refused ones included; 50 by default."`
	Tokens  int     `json:"tokens,omitempty" minimum:"1" doc:"In and out, over all turns; 500,000 by default."`
	Seconds float64 `json:"seconds,omitempty" exclusiveMinimum:"0" doc:"Not counting pauses; 300 by default."`
}

func (l Limits) or(other Limits) Limits {
	return Limits{cmp.Or(l.Turns, other.Turns), cmp.Or(l.Calls, other.Calls), cmp.Or(l.Tokens, other.Tokens), cmp.Or(l.Seconds, other.Seconds)}
}

// A Status says where a run stands.
type Status string

// The statuses. All but the first two are final.
const (
	Running        Status = "running"
	RequiresAction Status = "requires_action" // a call waits for approval, or for the client to run it
	Completed      Status = "completed"
	Stopped        Status = "stopped"
	Failed         Status = "failed"
	Cancelled      Status = "cancelled"
)

// Final reports whether a run in this status has ended.
func (s Status) Final() bool { return s != Running && s != RequiresAction }

// A Reason is why a run ended.
type Reason string

// The reasons.
const (
	Answered       Reason = "answered"
	TurnLimit      Reason = "turn_limit"
	CallLimit      Reason = "call_limit"
	TokenLimit     Reason = "token_limit"
	TimeLimit      Reason = "time_limit"
	LoopDetected   Reason = "loop_detected"
	ArgumentErrors Reason = "argument_errors"
	CutOff         Reason = "cut_off"
	Refused        Reason = "refused"
	ModelError     Reason = "model_error"
	KeyEnded       Reason = "key_ended"
	ServerError    Reason = "server_error"
	CancelledByYou Reason = "cancelled"
)

func (r Reason) status() Status {
	switch r {
	case Answered:
		return Completed
	case CancelledByYou:
		return Cancelled
	case ModelError, KeyEnded, ServerError:
		return Failed
	}
	return Stopped
}

// A Run is a task and what has come of it.
type Run struct {
	ID         string    `json:"id"`
	Status     Status    `json:"status" enum:"running,requires_action,completed,stopped,failed,cancelled"`
	StopReason Reason    `json:"stop_reason,omitempty" enum:"answered,turn_limit,call_limit,token_limit,time_limit,loop_detected,argument_errors,cut_off,refused,model_error,key_ended,server_error,cancelled"`
	Error      string    `json:"error,omitempty" doc:"Why it failed."`
	Input      string    `json:"input" doc:"The start of the task."`
	Output     string    `json:"output"`
	Model      string    `json:"model"`
	KeyID      string    `json:"key_id"`
	SessionID  string    `json:"session_id,omitempty"`
	CreatedAt  time.Time `json:"created_at"`
	Limits     Limits    `json:"limits"`
	Usage      RunUsage  `json:"usage"`

	Tools   []OfferedTool `json:"tools,omitempty" doc:"Those that were routed, then those that the model searched for."`
	Waiting []Step        `json:"waiting,omitempty" doc:"The calls that need action."`
	Steps   []Step        `json:"steps,omitempty" doc:"Absent in lists."`
}

// RunUsage is what a run has spent.
type RunUsage struct {
	model.Usage
	Turns   int     `json:"turns"`
	Calls   int     `json:"calls"`
	Seconds float64 `json:"seconds"`
}

// An OfferedTool is one that the model was told of. One that it needed and had to search for is a
// routing miss; one that it was offered and did not use is its own choice.
type OfferedTool struct {
	Name     string  `json:"name"`
	Version  int     `json:"version"`
	Score    float64 `json:"score"`
	Searched bool    `json:"searched,omitempty"`
	Used     bool    `json:"used"`
}

// A StepType says what a step is.
type StepType string

// The types of step.
const (
	RouteStep StepType = "route" // the first
	ModelStep StepType = "model"
	WaitStep  StepType = "wait"  // a call has begun to wait
	CallStep  StepType = "call"  // a call has its result
	LimitStep StepType = "limit" // the model is told to wrap up
	EndStep   StepType = "end"
)

// A Step is one thing that happened in a run.
type Step struct {
	Number     int       `json:"number"`
	Type       StepType  `json:"type" enum:"route,model,wait,call,limit,end"`
	Turn       int       `json:"turn"`
	Start      time.Time `json:"start"`
	DurationMS float64   `json:"duration_ms"`
	Text       string    `json:"text,omitempty"`
	Reason     Reason    `json:"reason,omitempty"`

	Calls []model.Call `json:"calls,omitempty" doc:"That the model asks for."`
	Usage *model.Usage `json:"usage,omitempty"`

	Index     int              `json:"index,omitempty" doc:"Of the call in its turn, from 0."`
	Tool      string           `json:"tool,omitempty" doc:"The inner one, for call_tool."`
	Arguments string           `json:"arguments,omitempty" doc:"As the model wrote them."`
	Result    *toolcall.Result `json:"result,omitempty"`
}
