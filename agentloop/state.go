package agentloop

import (
	"encoding/json"
	"slices"

	"toolcrib/agentloop/model"
	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/router"
)

// An entry is a step as it is stored, with what only the loop needs.
type entry struct {
	Step
	Seconds float64 `json:"seconds"` // that the run had spent by its end

	Opening *opening      `json:"opening,omitempty"`
	Offered []OfferedTool `json:"offered,omitempty"` // by routing or by a search

	Raw   []byte `json:"raw,omitempty"`
	API   string `json:"api,omitempty"`
	Empty bool   `json:"empty,omitzero"` // the model said nothing, and is asked again

	Fingerprint string `json:"fingerprint,omitempty"`
	Admitted    bool   `json:"admitted,omitzero"` // so it counts toward its tool's caps
}

// An opening is all that a run starts from. The model is sent the same at every turn.
type opening struct {
	Run        Run             `json:"run"`
	Digest     string          `json:"digest"` // of the request
	Ask        router.Ask      `json:"ask"`
	Context    json.RawMessage `json:"context,omitempty"`
	Stream     bool            `json:"stream,omitzero"`
	System     string          `json:"system"`
	Tools      []schema.Tool   `json:"tools"`
	Messages   []model.Message `json:"messages"`
	Tainted    bool            `json:"tainted,omitzero"` // a result among the messages is flagged
	NoCalls    bool            `json:"no_calls,omitzero"`
	ServerOnly bool            `json:"server_only,omitzero"`

	Callers map[string]schema.Renames `json:"callers,omitempty"` // those of the tools that came with the request
}

// A state is a run as its steps so far make it.
type state struct {
	Run
	opening    *opening
	transcript []model.Message
	guard      guard

	batch     []model.Call // of the last turn
	answers   []*entry     // by index: each call's last step, or nil
	observed  int          // how many of the answers the guard and the transcript have
	lastInput int          // tokens
	modelTime float64      // seconds, over all turns
	empty     bool         // the last turn was
	halt      Reason       // why the model has been told to wrap up
}

// askAgain stands for an empty turn. Providers refuse to have one back, and the same request would
// get the same reply.
var askAgain = []model.Message{
	{Role: model.Assistant, Text: "(no reply)"},
	{Role: model.User, Text: "Your reply was empty. Go on with the task or, if it is done, tell me the outcome."},
}

func (s *state) apply(e *entry) {
	switch e.Type {
	case RouteStep:
		s.Run, s.opening, s.transcript = e.Opening.Run, e.Opening, slices.Clone(e.Opening.Messages)
		s.guard.tainted = e.Opening.Tainted
	case ModelStep:
		if s.empty = e.Empty; s.empty {
			s.transcript = append(s.transcript, askAgain...)
		} else {
			s.transcript = append(s.transcript, model.Message{Role: model.Assistant, Text: e.Text, Calls: e.Calls, Raw: e.Raw, API: e.API})
		}
		s.batch, s.answers, s.observed, s.lastInput = e.Calls, make([]*entry, len(e.Calls)), 0, e.Usage.Input
		s.modelTime += e.DurationMS / 1000
		s.Usage.Turns++
		s.Usage.Calls += len(e.Calls)
		s.Usage.Input, s.Usage.Cached, s.Usage.Output = s.Usage.Input+e.Usage.Input, s.Usage.Cached+e.Usage.Cached, s.Usage.Output+e.Usage.Output
		if len(e.Calls) == 0 {
			s.Output = e.Text
		}
		s.guard.newTurn()
	case WaitStep, CallStep:
		s.answer(e)
	case LimitStep:
		s.halt, s.transcript = e.Reason, append(s.transcript, model.Message{Role: model.User, Text: e.Text})
	case EndStep:
		s.Status, s.StopReason, s.Error, s.answers = e.Reason.status(), e.Reason, e.Text, nil
	}
	for _, t := range e.Offered {
		if s.offered(t.Name) == nil {
			s.Tools = append(s.Tools, t)
		}
	}
	s.Steps, s.Usage.Seconds = append(s.Steps, e.Step), e.Seconds
}

func (s *state) answer(e *entry) {
	if earlier := s.answers[e.Index]; earlier == nil && e.Admitted {
		s.guard.count(e)
	}
	s.answers[e.Index] = e
	if t := s.offered(e.Tool); t != nil {
		t.Used = true
	}
	// The guards and the model both get the results in call order, however they came.
	for _, e := range s.answers[s.observed:] {
		if e == nil || e.Type != CallStep {
			break
		}
		s.observed++
		text := untrusted(e.Tool, e.Result) + s.guard.observe(e)
		s.transcript = append(s.transcript, model.Message{Role: model.Tool, CallID: s.batch[e.Index].ID, Text: text, Failed: e.Result.Error != nil})
	}
}

// unanswered returns the indexes of the last turn's calls that have no result.
func (s *state) unanswered() (indexes []int) {
	for i, e := range s.answers {
		if e == nil || e.Type != CallStep {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (s *state) offered(name string) *OfferedTool {
	if i := slices.IndexFunc(s.Tools, func(t OfferedTool) bool { return t.Name == name }); i >= 0 {
		return &s.Tools[i]
	}
	return nil
}

// refs returns the offered tools at the versions that the model saw.
func (s *state) refs() []string {
	refs := make([]string, len(s.Tools))
	for i, t := range s.Tools {
		refs[i] = (&catalog.Version{Tool: t.Name, Number: t.Version}).Ref()
	}
	return refs
}

// view returns the run as a caller sees it. It shares nothing that the state will change.
func (s *state) view() *Run {
	run := s.Run
	run.Tools, run.Steps = slices.Clone(s.Tools), slices.Clip(s.Steps)
	for _, e := range s.answers {
		if e != nil && e.Type == WaitStep {
			run.Waiting = append(run.Waiting, e.Step)
		}
	}
	return &run
}
