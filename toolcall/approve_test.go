package toolcall_test

import (
	"strings"
	"testing"
	"time"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
)

var (
	approver = &catalog.Key{ID: "key_approver", Toolset: catalog.AllTools}
	yes      = toolcall.Decision{Approve: true}
)

func TestAnApprovalIsUsedOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, openStore func() *store.Store) {
		f, all := race(t, openStore, "DELETE /", `{}`)
		waiting := f.call(do(`{"n":"7"}`))
		listed, err := f.Approvals(t.Context(), approver, "", 10)
		check(t, err)
		equal(t, []any{"pending_approval", `{"n":7}`, f.url, int32(0)}, []any{outcome(waiting), string(listed[0].Arguments), listed[0].Origin, f.requests.Load()})
		_, err = f.Decide(t.Context(), f.key, waiting.ID, yes)
		equal(t, true, catalog.Forbidden.Is(err))

		all(func(f *fixture) {
			if _, err := f.Decide(t.Context(), approver, waiting.ID, yes); err != nil && !catalog.Conflict.Is(err) {
				t.Error(err)
			}
		})
		done, err := f.Find(t.Context(), f.key, waiting.ID)
		check(t, err)
		equal(t, []any{"ok", int32(1)}, []any{outcome(done), f.requests.Load()})
	})
}

func TestAnApprovalCoversOnlyWhatWasSeen(t *testing.T) {
	admin := catalog.ServerKey
	for want, meanwhile := range map[string]func(*fixture) error{
		"auth": func(f *fixture) error { return f.Catalog.RevokeKey(t.Context(), admin, catalog.Target{Name: f.key.ID}) },
		"denied": func(f *fixture) error {
			_, err := f.Catalog.PatchKey(t.Context(), admin, catalog.Target{Name: f.key.ID}, catalog.KeyPatch{Attributes: map[string]string{"account": "43"}})
			return err
		},
		"unknown_tool": func(f *fixture) error {
			_, err := f.Catalog.Delete(t.Context(), admin, catalog.Target{Name: "do"})
			return err
		},
	} {
		f := open(t, storetest.Memory(t))
		f.define("DELETE /", `{"bind":{"account":"key.account"}}`)
		id := f.call(do(`{"n":1}`)).ID
		check(t, meanwhile(f))
		r, err := f.Decide(t.Context(), admin, id, yes)
		check(t, err)
		equal(t, []any{want, int32(0), 1}, []any{outcome(r), f.requests.Load(), len(f.events())})
	}
}

func TestWhatIsLeftUnfinishedIsNeverRun(t *testing.T) {
	for status, want := range map[toolcall.Status]string{toolcall.PendingApproval: "denied", toolcall.Running: "outcome_unknown"} {
		db := storetest.Memory(t)
		f := open(t, db)
		f.define("DELETE /", `{}`)
		req := do(`{"n":1}`)
		req.IdempotencyKey = "k"
		row, err := db.Call(t.Context(), f.call(req).ID)
		check(t, err)
		row.Status, row.Deadline = status, time.Now().Add(-time.Second) // as time, or a crash, leaves it
		check(t, db.SaveCall(t.Context(), row, toolcall.PendingApproval, nil))

		check(t, f.Sweep(t.Context()))
		equal(t, want, f.events()[0].Category)
		equal(t, []any{want, int32(0)}, []any{outcome(f.call(req)), f.requests.Load()})
		check(t, db.Expire(t.Context(), time.Now().Add(time.Hour)))
		equal(t, 0, len(f.events()))
	}
}

func TestTheClientRunsAToolWithoutABinding(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("", `{"bind":{"account":"key.account"}}`)
	r := f.call(do(`{"n":"1"}`))
	equal(t, []any{"requires_action", `{"n":1,"account":42}`, 0}, []any{outcome(r), string(r.Arguments), len(f.events())})

	done := toolcall.Outcome{Content: []byte(`{"password":"hunter2"}`)}
	_, err := f.Complete(t.Context(), approver, r.ID, done)
	equal(t, true, catalog.NotFound.Is(err))
	r, err = f.Complete(t.Context(), f.key, r.ID, done)
	check(t, err)
	equal(t, []any{"ok", false, "do"}, []any{outcome(r), strings.Contains(r.Content, "hunter2"), f.events()[0].Tool})
	_, err = f.Complete(t.Context(), f.key, r.ID, done)
	equal(t, true, catalog.Conflict.Is(err))
}

func TestASourcesPolicyIsNotWaivedByATool(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("GET /", `{"approval":"never","quota":{"calls":1,"seconds":31622400}}`)
	set := func(p catalog.Policy) error {
		_, err := f.Catalog.PatchSource(t.Context(), catalog.ServerKey, catalog.Target{Name: catalog.TypedSource}, catalog.SourcePatch{Policy: &p})
		return err
	}
	equal(t, true, catalog.Invalid.Is(set(catalog.Policy{Bind: map[string]string{"acount": "key.account"}})))
	check(t, set(catalog.Policy{Approval: "always"}))
	first, second := f.call(do(`{"n":1}`)), f.call(do(`{"n":2}`))
	_, err := f.Decide(t.Context(), approver, first.ID, yes)
	check(t, err)

	// The quota is now spent, which neither uses up an approval nor lets more calls queue.
	_, err = f.Decide(t.Context(), approver, second.ID, yes)
	equal(t, true, catalog.Conflict.Is(err))
	second, err = f.Find(t.Context(), f.key, second.ID)
	check(t, err)
	equal(t, []string{"pending_approval", "limit"}, []string{outcome(second), outcome(f.call(do(`{"n":3}`)))})
}

func TestACallThatDidNothingCanBeTriedAgain(t *testing.T) {
	for path, want := range map[string]int32{"/busy": 2, "/down": 1} {
		f := open(t, storetest.Memory(t))
		f.define("POST "+path, `{}`)
		req := do(`{"n":1}`)
		req.IdempotencyKey = "k"
		f.call(req)
		f.call(req)
		equal(t, want, f.requests.Load())
	}
}
