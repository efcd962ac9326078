package agentloop_test

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model"
	"toolcrib/agentloop/model/modeltest"
	"toolcrib/store/storetest"
)

func TestARunOutOfTimeSaysSo(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", modeltest.Reply{Text: "Doing it now.", Calls: calls("hang").Calls})
	run := f.await(f.start(agentloop.Request{Limits: agentloop.Limits{Seconds: 1}}))
	equal(t, []any{agentloop.TimeLimit, ""}, []any{run.StopReason, run.Output})
	equal(t, "the call was cut short, as the run's time is spent", run.Steps[2].Result.Error.Message)
}

// pondering is a model that takes half a minute for each turn.
type pondering struct{}

func (pondering) Next(_ context.Context, req *model.Request) (*model.Turn, error) {
	time.Sleep(30 * time.Second)
	turn := &model.Turn{End: model.Done, Text: "So far."}
	if !req.NoCalls {
		turn.Calls = []model.Call{{ID: "c", Name: "search_tools", Arguments: fmt.Sprintf(`{"query":"page %d"}`, len(req.Messages))}}
	}
	return turn, nil
}

func TestTheTimeLimitLeavesATurnToWrapUp(t *testing.T) {
	f := open(t, storetest.Memory(t), "chat", done)
	f.Models["m"] = pondering{}
	synctest.Test(t, func(t *testing.T) {
		f.Loop, f.t = agentloop.New(f.Options), t
		defer f.Close()
		run := f.await(f.start(agentloop.Request{Limits: agentloop.Limits{Seconds: 100}}))
		equal(t, []any{agentloop.TimeLimit, "So far.", 3}, []any{run.StopReason, run.Output, run.Usage.Turns})
	})
}

// unmetered is a model whose provider reports no usage.
type unmetered struct{ model.Model }

func (m unmetered) Next(ctx context.Context, req *model.Request) (*model.Turn, error) {
	turn, err := m.Model.Next(ctx, req)
	if err == nil {
		turn.Usage = model.Usage{}
	}
	return turn, err
}

func TestTheTokenLimit(t *testing.T) {
	t.Parallel()
	t.Run("leaves a turn to wrap up", func(t *testing.T) {
		f := open(t, storetest.Memory(t), "chat", calls("poll"))
		limit := 3 * (modeltest.InputTokens + 10)
		run := f.await(f.start(agentloop.Request{Limits: agentloop.Limits{Tokens: limit}}))
		equal(t, []any{agentloop.TokenLimit, "ok ok", "Wrapping up.", limit}, []any{run.StopReason, results(run), run.Output, run.Usage.Input + run.Usage.Output})
	})
	t.Run("holds without reported usage", func(t *testing.T) {
		f := open(t, storetest.Memory(t), "chat", calls("poll"))
		f.Models["m"] = unmetered{f.Models["m"]}
		run := f.await(f.start(agentloop.Request{System: strings.Repeat("word", 1000), Limits: agentloop.Limits{Tokens: 1000}}))
		equal(t, []any{agentloop.TokenLimit, 1}, []any{run.StopReason, run.Usage.Turns})
	})
}

// A thought is a model made of a function.
type thought func(context.Context, *model.Request) (*model.Turn, error)

func (m thought) Next(ctx context.Context, req *model.Request) (*model.Turn, error) {
	return m(ctx, req)
}

func TestSecondsAddUpOverPausesAndAreNeverPassed(t *testing.T) {
	f := open(t, storetest.Memory(t), "chat", done)
	f.Models["m"] = thought(func(ctx context.Context, req *model.Request) (*model.Turn, error) {
		if len(req.Messages) > 1 {
			<-ctx.Done()
			return nil, ctx.Err()
		}
		time.Sleep(20 * time.Second)
		return &model.Turn{End: model.Done, Calls: []model.Call{{ID: "c", Name: "ask", Arguments: "{}"}}}, nil
	})
	synctest.Test(t, func(t *testing.T) {
		f.Loop, f.t = agentloop.New(f.Options), t
		defer f.Close()
		run := f.await(f.start(agentloop.Request{Tools: callersTools("ask"), Limits: agentloop.Limits{Seconds: 100}}))
		time.Sleep(10 * time.Minute)
		run = f.answer(run, "yes")
		equal(t, []any{agentloop.TimeLimit, 100.0}, []any{run.StopReason, run.Usage.Seconds})
	})
}

func TestAReplyMayUseOnlyTheTokensThatAreLeft(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", done)
	f.Models["m"] = thought(func(_ context.Context, req *model.Request) (*model.Turn, error) {
		return &model.Turn{End: model.CutOff, Usage: model.Usage{Output: cmp.Or(req.MaxTokens, 8192)}}, nil
	})
	run := f.await(f.start(agentloop.Request{Limits: agentloop.Limits{Tokens: 700}}))
	equal(t, []any{agentloop.TokenLimit, 700}, []any{run.StopReason, run.Usage.Output})
}

func TestNoRunMayAskForMoreThanTheServersLimits(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", done)
	f.MaxLimits = agentloop.Limits{Turns: 2, Calls: 3, Tokens: 400, Seconds: 50}
	for name, limits := range map[string]agentloop.Limits{"turns": {Turns: 3}, "calls": {Calls: 4}, "tokens": {Tokens: 401}, "seconds": {Seconds: 51}} {
		_, err := f.Start(t.Context(), f.key, &agentloop.Request{Input: task, Limits: limits})
		refused(t, err, "--max-"+name)
	}
	equal(t, f.MaxLimits, f.await(f.start(agentloop.Request{})).Limits)
}

func TestAnEmptyReplyIsNoAnswer(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		second string
		reason agentloop.Reason
	}{{"Done.", agentloop.Answered}, {"", agentloop.ModelError}} {
		f := open(t, storetest.Memory(t), "chat", done)
		f.Models["m"] = thought(func(_ context.Context, req *model.Request) (*model.Turn, error) {
			turn := &model.Turn{End: model.Done, Text: "\n"}
			if strings.Contains(req.Messages[len(req.Messages)-1].Text, "reply was empty") {
				turn.Text = tt.second
			}
			return turn, nil
		})
		run := f.await(f.start(agentloop.Request{}))
		equal(t, []any{tt.reason, tt.second, 2}, []any{run.StopReason, run.Output, run.Usage.Turns})
	}
}
