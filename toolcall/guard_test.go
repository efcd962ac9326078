package toolcall_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"toolcrib/catalog"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
	"toolcrib/toolcall/executor"
)

const (
	one     = `{"n":1}`
	forYear = `"seconds":31622400`
)

var theTool = catalog.Target{Name: "do"}

type scripted struct {
	executor.Executor
	execute func(context.Context) (*executor.Reply, error)
}

func (s scripted) Execute(ctx context.Context, _ *executor.Call) (*executor.Reply, error) {
	return s.execute(ctx)
}

// script has a function stand in for the service.
func (f *fixture) script(execute func(context.Context) (*executor.Reply, error)) {
	f.HTTP = scripted{execute: func(ctx context.Context) (*executor.Reply, error) {
		f.requests.Add(1)
		return execute(ctx)
	}}
}

// otherKey returns a key that may call and approve within a toolset.
func (f *fixture) otherKey(toolset string) *catalog.Key {
	key, _, err := f.Catalog.CreateKey(f.t.Context(), catalog.ServerKey, catalog.KeySpec{
		Name: "other", Toolset: toolset, Permissions: []catalog.Permission{catalog.MayCall, catalog.MayApprove},
	})
	check(f.t, err)
	return key
}

func once() toolcall.Request {
	req := do(one)
	req.IdempotencyKey = "k"
	return req
}

func TestAKeyReachesOnlyItsToolsetAndItsOwnCalls(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("DELETE /", `{}`)
	id := f.call(do(one)).ID
	_, err := f.Catalog.CreateToolset(t.Context(), catalog.ServerKey, catalog.Toolset{Name: "empty"})
	check(t, err)
	f.key = f.otherKey("empty")

	equal(t, `there is no tool named "do"`, f.call(toolcall.Request{Tool: "do", Offered: []string{"do@1"}}).Error.Message)
	listed, err := f.Approvals(t.Context(), f.key, "", 10)
	check(t, err)
	_, decided := f.Decide(t.Context(), f.key, id, yes)
	_, found := f.Find(t.Context(), f.key, id)
	equal(t, []any{0, true, true}, []any{len(listed), catalog.NotFound.Is(decided), catalog.NotFound.Is(found)})
	_, err = f.Find(t.Context(), catalog.ServerKey, id)
	check(t, err)
}

func TestTheGuardsRunAgainAfterAnApproval(t *testing.T) {
	admin, shop := catalog.ServerKey, catalog.Target{Name: "shop"}
	for _, tt := range []struct {
		name, want string
		meanwhile  func(*fixture) error
	}{
		{"nothing changed", "ok", func(*fixture) error { return nil }},
		{"another destination", "denied", func(f *fixture) error {
			_, err := f.Catalog.PatchSource(t.Context(), admin, shop, catalog.SourcePatch{BaseURL: new(f.url + "/production")})
			return err
		}},
		{"a later version is not the one that runs", "ok", func(f *fixture) error {
			binding := &catalog.HTTPBinding{Method: "DELETE", URL: "/everything"}
			_, err := f.Catalog.Import(t.Context(), admin, catalog.ImportOptions{}, catalog.Import{
				Source: "shop", Tools: []catalog.Definition{{Name: "do", HTTP: binding}},
			})
			if tool, _ := f.Catalog.Snapshot().Scope(admin).Tool("do"); err == nil && tool.Held != nil {
				_, err = f.Catalog.Publish(t.Context(), admin, theTool, 2)
			}
			return err
		}},
		{"a new rule", "auth", func(f *fixture) error {
			_, err := f.Catalog.Patch(t.Context(), admin, theTool, catalog.ToolPatch{Policy: &catalog.Policy{Rules: []catalog.Rule{{Require: "false"}}}})
			return err
		}},
		{"a lost permission", "auth", func(f *fixture) error {
			_, err := f.Catalog.PatchKey(t.Context(), admin, catalog.Target{Name: f.key.ID}, catalog.KeyPatch{Permissions: []catalog.Permission{catalog.MaySelect}})
			return err
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := open(t, storetest.Memory(t))
			_, err := f.Catalog.Import(t.Context(), admin, catalog.ImportOptions{}, catalog.Import{
				Source: "shop", BaseURL: f.url, Tools: []catalog.Definition{{Name: "do", HTTP: &catalog.HTTPBinding{Method: "DELETE", URL: "/order"}}},
			})
			check(t, err)
			id := f.call(do(`{}`)).ID
			check(t, tt.meanwhile(f))
			r, err := f.Decide(t.Context(), approver, id, yes)
			check(t, err)
			equal(t, []any{tt.want, tt.want == "ok", "do@1"}, []any{outcome(r), f.requests.Load() > 0, r.Tool})
			equal(t, "", r.Content) // which is for the key that called
		})
	}
}

func TestADeniedOrExpiredCallIsNotRun(t *testing.T) {
	db := storetest.Memory(t)
	f := open(t, db)
	f.define("DELETE /", `{}`)
	denied, late := f.call(do(one)).ID, f.call(do(one)).ID
	r, err := f.Decide(t.Context(), approver, denied, toolcall.Decision{Reason: "not now"})
	check(t, err)
	equal(t, "a person denied the call: not now", r.Error.Message)

	row, err := db.Call(t.Context(), late)
	check(t, err)
	equal(t, 24*time.Hour, time.Until(row.Deadline).Round(time.Hour))
	row.Deadline = time.Now().Add(-time.Second)
	check(t, db.SaveCall(t.Context(), row, toolcall.PendingApproval, nil))
	listed, err := f.Approvals(t.Context(), approver, "", 10)
	check(t, err)
	for _, id := range []string{denied, late} {
		_, err = f.Decide(t.Context(), approver, id, yes)
		equal(t, []any{0, true, int32(0)}, []any{len(listed), catalog.Conflict.Is(err), f.requests.Load()})
	}
}

func TestAWriteAfterAFlaggedResultWaits(t *testing.T) {
	for request, want := range map[string]string{"POST /": "pending_approval", "GET /": "ok"} {
		f := open(t, storetest.Memory(t))
		f.define(request, `{}`)
		req := do(one)
		req.Run = &toolcall.Run{ID: "run_1", Tainted: true}
		equal(t, want, outcome(f.call(req)))
	}
}

func TestEveryKindOfCallSpendsItsQuotas(t *testing.T) {
	for _, request := range []string{"GET /", "POST /", ""} {
		f := open(t, storetest.Memory(t))
		f.define(request, `{"quota":{"calls":2,"per_key":true,`+forYear+`}}`)
		var shared catalog.Policy
		check(t, json.Unmarshal([]byte(`{"quota":{"calls":3,`+forYear+`}}`), &shared))
		_, err := f.Catalog.PatchSource(t.Context(), catalog.ServerKey, catalog.Target{Name: catalog.TypedSource}, catalog.SourcePatch{Policy: &shared})
		check(t, err)
		refused := func() bool { return outcome(f.call(do(one))) == "limit" }
		equal(t, []bool{false, false, true}, []bool{refused(), refused(), refused()})
		f.key = f.otherKey("")
		equal(t, []bool{false, true}, []bool{refused(), refused()})
	}
}

func TestAWriteIsOnRecordWhileItRunsAndOutlivesItsCaller(t *testing.T) {
	for _, req := range []toolcall.Request{do(one), once()} {
		db := storetest.Memory(t)
		f := open(t, db)
		f.define("POST /", `{}`)
		caller, leave := context.WithCancel(t.Context())
		f.script(func(ctx context.Context) (*executor.Reply, error) {
			running, err := db.Calls(t.Context(), toolcall.Running, time.Now().Add(time.Hour), "", 10)
			equal(t, []any{1, nil}, []any{len(running), err})
			if req.IdempotencyKey != "" && f.requests.Load() == 1 {
				_, err := f.Call(t.Context(), f.key, new(req))
				equal(t, true, catalog.Conflict.Is(err))
			}
			leave()
			return &executor.Reply{}, ctx.Err()
		})
		r, err := f.Call(caller, f.key, new(req))
		leave()
		check(t, err)
		equal(t, []any{"ok", true, int32(1)}, []any{outcome(r), r.Wrote, f.requests.Load()})
	}
}

func TestARepeatIsTheSameCallInTheSameContext(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("GET /", `{}`)
	req := once()
	first, second := f.call(req), f.call(req)
	equal(t, []any{false, true, first.Content, int32(1)}, []any{first.Replayed, second.Replayed, second.Content, f.requests.Load()})
	req.Context = []byte(`{"user":"another"}`)
	_, err := f.Call(t.Context(), f.key, &req)
	equal(t, true, catalog.Invalid.Is(err))
}

func TestAWriteBehindAFailingGatewayMayBeDone(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("POST /", `{}`)
	f.script(func(context.Context) (*executor.Reply, error) {
		return nil, &executor.Failure{Kind: executor.Answered, Reply: &executor.Reply{Status: 504}}
	})
	equal(t, []any{"outcome_unknown", "outcome_unknown", int32(1)}, []any{outcome(f.call(once())), outcome(f.call(once())), f.requests.Load()})
}

func TestNoPartOfAReplyOrFailureShowsASecret(t *testing.T) {
	const body = `{"iban":"hidden-1","password":"hidden-2","share_token":"shown","echo":"hidden-credential hidden-token"}`
	quoted, _ := json.Marshal(body)
	reply := &executor.Reply{Body: []byte(body), Secrets: []string{"hidden-token"}, Status: 400,
		Blocks: []byte(`[{"type":"resource","resource":{"uri":"a:hidden-token","text":` + string(quoted) + `}}]`)}
	for _, failure := range []error{nil, &executor.Failure{Kind: executor.Answered, Message: "bad hidden-credential", Reply: reply}} {
		db := storetest.Memory(t)
		f := open(t, db)
		f.define("POST /", `{"redact":["iban"],"reveal":["share_token"]}`)
		_, err := f.Catalog.SetCredential(t.Context(), catalog.ServerKey, catalog.Target{Name: catalog.TypedSource}, catalog.Credential{Type: "bearer", Secret: "hidden-credential"})
		check(t, err)
		f.script(func(context.Context) (*executor.Reply, error) { return reply, failure })
		r := f.call(do(one))
		row, err := db.Call(t.Context(), r.ID)
		check(t, err)
		shown, _ := json.Marshal([]any{r, f.events()})
		if strings.Contains(string(shown), "hidden") || !strings.Contains(r.Content, "shown") || strings.Contains(string(row.Sealed), "shown") {
			t.Errorf("got %s", shown)
		}
	}
}

func TestBoundValuesAreNotTheModelsToMend(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("GET /", `{"bind":{"account":"context.user"},"rules":[
		{"kind":"business_rule","require":"args.n > 1"}, {"require":"args.account != 13"}]}`)
	as := func(user string) string {
		req := do(one)
		req.Context = []byte(`{"user":` + user + `}`)
		return outcome(f.call(req))
	}
	equal(t, []string{"business_rule", "auth", "auth"}, []string{as(`7`), as(`"ada"`), as(`13`)})
}

func TestABindingIsNeverLeftOut(t *testing.T) {
	for parameter, user := range map[string]string{"account": `""`, "renamed": `"ada"`} {
		f := open(t, storetest.Memory(t))
		f.define("GET /", `{"bind":{"account":"context.user"}}`)
		edit := catalog.Edit{Parameters: []byte(`{"properties":{"` + parameter + `":{"type":"string"}}}`), Publish: true}
		_, _, err := f.Catalog.Edit(t.Context(), catalog.ServerKey, theTool, edit)
		check(t, err)
		equal(t, "auth", outcome(f.call(toolcall.Request{Tool: "do", Context: []byte(`{"user":` + user + `}`)})))
	}
}
