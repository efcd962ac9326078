//go:build unix

package faults

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-cmp/cmp"

	"toolcrib/agentloop/model/modeltest"
)

// An inventory is what a server said of a database that holds every kind of record.
type inventory struct {
	Key, RevokedKey     string
	Approval, PausedRun string
	Replies             map[string]any // by request
}

// withInventoryModel gives the site a model that makes an entry, and then has the client ring a bell.
func withInventoryModel(s *site) {
	withModelAt(s, modeltest.Serve(s.t, "chat",
		modeltest.Reply{Calls: []modeltest.Call{{Name: "add_entry", Arguments: `{"n": 1}`}}},
		modeltest.Reply{Calls: []modeltest.Call{{Name: "ring_bell", Arguments: `{"times": 2}`}}},
		modeltest.Reply{Text: "Rung."}).URL)
}

const (
	bellResult = `{"results": [{"call_id": %q, "content": "ding ding"}]}`
	taught     = `"query": "wake the village"`
)

// furnish makes one of every kind of record.
func furnish(srv *server, l *ledger) inventory {
	l.offer(srv, 30)
	srv.must("POST /v1/imports?source=tower", `[
		{"name": "ring_bell", "description": "Ring the bell.", "parameters": {"type": "object", "properties": {"times": {"type": "integer"}}}},
		{"name": "melt_bell", "description": "Melt the bell down.", "effect": "destructive"}]`)
	srv.must("POST /v1/tools/ring_bell/versions", `{"description": "Ring the tower’s bell ♪", "note": "clearer"}`)
	held := srv.must("POST /v1/tools/ring_bell/versions", `{"parameters": {"type": "object", "properties": {"tune": {"type": "string"}}, "required": ["tune"]}}`)
	srv.must("PATCH /v1/tools/add_entry", `{"policy": {"bind": {"ref": "context.ref"}, "quota": {"calls": 100000, "seconds": 86400}}}`)
	srv.must("POST /v1/toolsets", `{"name": "ringers", "filter": {"namespaces": ["tower"]}, "versions": {"ring_bell": 1}}`)
	key := srv.must("POST /v1/keys", `{"name": "ringer", "toolset": "ringers", "permissions": ["select", "call"], "attributes": {"team": "north"}}`)
	revoked := srv.must("POST /v1/keys", `{"name": "former"}`)
	srv.must("DELETE /v1/keys/"+revoked.text("id"), "")
	srv.must("POST /v1/checks", `{"query": "sound the bell", "tool": "ring_bell"}`)
	srv.must("POST /v1/feedback", `{`+taught+`, "tools": ["ring_bell"]}`)
	call := callLedger(srv, "furnished")
	approval := srv.send(key.text("key"), "POST /v1/calls", `{"tool": "melt_bell", "arguments": {}}`)
	finished, paused := endedRun(srv, runLedger(srv, "finished").text("id")), endedRun(srv, runLedger(srv, "paused").text("id"))
	finished = srv.must("POST /v1/runs/"+finished.text("id")+"/resume", fmt.Sprintf(bellResult, finished.text("waiting", 0, "result", "id")))
	got := []string{held.text("state"), outcomeAt(call), outcomeAt(approval), finished.text("status"), paused.text("status")}
	if diff := cmp.Diff([]string{"held", "ok", "pending_approval", "completed", "requires_action"}, got); diff != "" {
		srv.t.Fatalf("(-want +got):\n%s", diff)
	}

	in := inventory{key.text("key"), revoked.text("key"), approval.text("id"), paused.text("id"), map[string]any{}}
	for _, path := range []string{
		"tools/add_entry", "tools/ring_bell", "tools/ring_bell/versions", "sources/custom", "sources/tower", "toolsets", "encoders",
		"keys/" + key.text("id"), "calls/" + call.text("id"), "approvals", "runs", "runs/" + finished.text("id"), "runs/" + in.PausedRun,
		"events?run_id=" + finished.text("id"), "audit?subject=ring_bell",
	} {
		in.Replies["GET /v1/"+path] = srv.must("GET /v1/"+path, "").get()
	}
	return in
}

// check finds each record as it was and in working order, without calling the ledger. It uses some up.
func (in inventory) check(srv *server) {
	for request, want := range in.Replies {
		if diff := cmp.Diff(want, withoutNewFields(srv.must(request, "").get(), want)); diff != "" {
			srv.t.Errorf("%s (-want +got):\n%s", request, diff)
		}
	}
	expect := func(what string, r reply, holds func(reply) bool) {
		if !holds(r) {
			srv.t.Errorf("%s: %d %s", what, r.status, r.body)
		}
	}
	says := func(text string) func(reply) bool {
		return func(r reply) bool { return strings.Contains(r.body, text) }
	}

	expect("the key and its toolset", srv.send(in.Key, "POST /v1/select", `{"query": "ring"}`), says(`"ring_bell@1"`))
	expect("the revoked key", srv.send(in.RevokedKey, "GET /v1/tools", ""), func(r reply) bool { return r.status == http.StatusUnauthorized })
	expect("the check", srv.must("GET /v1/checks", ""), says("sound the bell"))
	expect("the feedback", srv.must("POST /v1/select", `{`+taught+`, "explain": true}`), func(r reply) bool {
		lift, _ := r.get("matches", 0, "parts", "feedback").(float64)
		return r.text("matches", 0, "name") == "ring_bell" && lift > 0
	})
	expect("the credential", srv.must("POST /v1/calls", `{"tool": "add_entry", "arguments": {}, "context": {"ref": "dry"}, "dry_run": true}`), says("Bearer ***"))
	if srv.t.Failed() {
		return // a repeat might not be known as one
	}
	expect("the idempotency key", callLedger(srv, "furnished"), says(`"replayed":true`))
	expect("the approval", srv.must("POST /v1/approvals/"+in.Approval, `{"approve": true}`), says(`"requires_action"`))
	waiting := srv.must("GET /v1/runs/"+in.PausedRun, "").text("waiting", 0, "result", "id")
	expect("the paused run", srv.must("POST /v1/runs/"+in.PausedRun+"/resume", fmt.Sprintf(bellResult, waiting)), says(`"output":"Rung."`))

	// New records are numbered on from the old.
	srv.must("POST /v1/tools/ring_bell/versions/3/publish", "")
	expect("a new event", srv.must("GET /v1/events?limit=1", ""), says(in.PausedRun))
	srv.must("POST /v1/feedback", `{`+taught+`, "tools": ["ring_bell"]}`)
}

// withoutNewFields drops from got the fields that want lacks, since replies may gain some.
func withoutNewFields(got, want any) any {
	switch got := got.(type) {
	case map[string]any:
		want, _ := want.(map[string]any)
		for name := range got {
			if got[name] = withoutNewFields(got[name], want[name]); want[name] == nil {
				delete(got, name)
			}
		}
	case []any:
		want, _ := want.([]any)
		for i := range min(len(got), len(want)) {
			got[i] = withoutNewFields(got[i], want[i])
		}
	}
	return got
}
