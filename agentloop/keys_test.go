package agentloop_test

import (
	"slices"
	"strings"
	"testing"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model/modeltest"
	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/store/storetest"
)

// newKey returns another key that may run the fixture's tools, and do no more.
func (f *fixture) newKey() *catalog.Key {
	key, _, err := f.Catalog.CreateKey(f.t.Context(), catalog.ServerKey, catalog.KeySpec{Name: "other", Toolset: "ours", Permissions: []catalog.Permission{catalog.MayRun}})
	check(f.t, err)
	return key
}

func refused(t *testing.T, err error, why string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("got the error %v, want one with %q", err, why)
	}
}

func TestARunIsItsKeysAlone(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", calls("ask"), modeltest.Reply{Hang: true})
	ctx, other := t.Context(), f.newKey()
	run := f.await(f.start(agentloop.Request{Tools: callersTools("ask"), Limits: agentloop.Limits{Seconds: 20}}))
	sent := []agentloop.ClientResult{{CallID: run.Waiting[0].Result.ID, Content: []byte("1")}}
	const hidden = "no such run"

	_, err := f.Get(ctx, other, run.ID)
	refused(t, err, hidden)
	refused(t, f.Resume(ctx, other, run.ID, sent, true), hidden)
	refused(t, f.Resume(ctx, f.key, run.ID, []agentloop.ClientResult{{CallID: "call_0"}}, true), "has not waited")
	for key, want := range map[*catalog.Key]int{other: 0, f.key: 1, catalog.ServerKey: 1} {
		runs, err := f.List(ctx, key, agentloop.Query{KeyID: f.key.ID, Limit: 10})
		check(t, err)
		equal(t, want, len(runs))
	}

	check(t, f.Resume(ctx, f.key, run.ID, sent, true)) // so that it is in memory
	_, err = f.Watch(ctx, other, run.ID, agentloop.Watcher{})
	refused(t, err, hidden)
	_, err = f.Cancel(ctx, other, run.ID)
	refused(t, err, hidden)
}

func TestAnIdempotencyKeyStartsOneRun(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", calls("save"), modeltest.Reply{Hang: true})
	req := agentloop.Request{Input: task, IdempotencyKey: "once"}
	id := f.start(req)
	eventually(t, func() bool { return len(f.model.Requests()) == 2 })
	_, err := f.Start(t.Context(), f.key, &req)
	refused(t, err, "in flight")
	_, err = f.Cancel(t.Context(), f.key, id)
	check(t, err)
	equal(t, []any{id, int32(1)}, []any{f.start(req), f.service.requests.Load()})

	req.System = "Be brief."
	_, err = f.Start(t.Context(), f.key, &req)
	refused(t, err, "used for another run")
	f.key = f.newKey()
	equal(t, false, f.start(req) == id)
}

func TestARunEndsWithItsKey(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", calls("ask"), calls("save"), done)
	run := f.await(f.start(agentloop.Request{Tools: callersTools("ask")}))
	check(t, f.Catalog.RevokeKey(t.Context(), catalog.ServerKey, catalog.Target{Name: f.key.ID}))
	f.key = catalog.ServerKey
	equal(t, []any{agentloop.KeyEnded, int32(0)}, []any{f.answer(run, "yes").StopReason, f.service.requests.Load()})
}

func TestARunIsRoutedWithinItsKeysToolset(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", done)
	run, err := f.Start(t.Context(), f.key, &agentloop.Request{Input: "payroll and horoscope"})
	check(t, err)
	f.await(run.ID)
	tools := f.model.Requests()[0].Tools
	equal(t, []bool{true, false}, []bool{slices.Contains(tools, "horoscope"), slices.Contains(tools, "payroll")})
}

func TestARunTeachesOnlyIfItsKeyMay(t *testing.T) {
	t.Parallel()
	f := open(t, storetest.Memory(t), "chat", rawCall("search_tools", `{"query":"horoscope"}`), rawCall("call_tool", `{"name":"horoscope"}`), done)
	f.key = f.newKey()
	run := f.await(f.start(agentloop.Request{}))
	s, err := f.Router.Select(t.Context(), f.key, &router.Request{Query: task, Why: []string{"horoscope"}})
	check(t, err)
	equal(t, []any{"ok ok", true, true}, []any{results(run), run.Tools[len(run.Tools)-1].Searched, s.Why[0].Parts.Feedback == 0})
}
