//go:build unix

package faults

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"toolcrib/internal/testenv"
)

func toldToRetry(r reply, status int) bool {
	return r.status == status && r.header.Get("Retry-After") != ""
}

// signIn returns the cookie of an admin's session.
func signIn(srv *server) string {
	srv.t.Helper()
	req, err := http.NewRequestWithContext(srv.t.Context(), http.MethodGet, srv.url+srv.must("POST /v1/sign-in-links", "").text("path"), nil)
	failOn(srv.t, err)
	resp, err := client.Transport.RoundTrip(req)
	failOn(srv.t, err)
	defer resp.Body.Close()
	cookie, _, _ := strings.Cut(resp.Header.Get("Set-Cookie"), ";")
	return cookie
}

func TestAServerWhoseDatabaseFallsSilentSelectsAndRefusesWrites(t *testing.T) {
	t.Parallel()
	s := onPostgres(t, testenv.Postgres(t))
	withLedgerModel(s)
	proxy, l := newDatabaseProxy(t, s.postgres), newLedger(t, atOnce)
	srv := s.serve("--database-url", proxy.url)
	l.offer(srv, 30)
	cookie := signIn(srv)

	proxy.dark.Store(true)
	// The first round finds out, and the second knows.
	for range 2 {
		var asking sync.WaitGroup
		for request, body := range map[string]string{
			"POST /v1/tools":            `{"name": "lost", "description": "Never saved."}`,
			"POST /v1/imports":          `[{"name": "lost", "description": "Never saved."}]`,
			"POST /v1/feedback":         `{"query": "note it down", "tools": ["add_entry"]}`,
			"POST /v1/calls":            `{"tool": "add_entry", "arguments": {"n": 0}, "context": {"ref": "lost"}}`,
			"POST /v1/runs":             `{"input": "add two entries"}`,
			"POST /v1/chat/completions": `{"messages": [{"role": "user", "content": "add two entries"}]}`,
			"POST /v1/sign-in-links":    "",
			"GET /v1/events":            "",
			"GET /v1/runs":              "",
			"GET /tools":                "",
		} {
			asking.Go(func() {
				if r := srv.send(adminKey, request, body, "Cookie", cookie); !toldToRetry(r, http.StatusServiceUnavailable) || !strings.Contains(r.body, "database") {
					t.Errorf("%s: %d %.300s", request, r.status, r.body)
				}
			})
		}
		asking.Wait()
	}
	if r := selectOne(srv, adminKey, "note it down"); r.text("matches", 0, "name") != "add_entry" {
		t.Errorf("a selection: %d %s", r.status, r.body)
	}

	proxy.dark.Store(false)
	eventually(t, "a write is made again", func() bool { return outcomeAt(callLedger(srv, "back")) == "ok" })
	if l.has("lost", 0) {
		t.Error("a write was made that could not be recorded")
	}
}

func TestRestartsOfPostgresLoseNothing(t *testing.T) {
	t.Parallel()
	cluster := testenv.StartCluster(t)
	s, l := onPostgres(t, cluster.URL), newLedger(t, func(ledgerEntry) { time.Sleep(10 * time.Millisecond) })
	withLedgerModel(s)
	servers := serveTogether(s, nil, nil)
	l.offer(servers[0], 30)
	servers[1].must("GET /v1/tools/add_entry", "")

	var calls, runs, tools sync.Map // what was acknowledged: ids by reference, and tools' names
	var serial atomic.Int64
	acknowledged := func(r reply) bool {
		if r.status/100 != 2 && !toldToRetry(r, http.StatusServiceUnavailable) {
			t.Errorf("%d %s", r.status, r.body)
		}
		return r.status/100 == 2
	}
	call := func(srv *server) bool {
		ref := fmt.Sprint("ref-", serial.Add(1))
		r := callLedger(srv, ref)
		if !acknowledged(r) {
			r = callLedger(servers[0], ref) // as a client would; the ledger objects if it is made twice
		}
		if outcomeAt(r) == "ok" {
			calls.Store(ref, r.text("id"))
		}
		return outcomeAt(r) == "ok"
	}
	publish := func(srv *server) bool {
		name := fmt.Sprint("tool_", serial.Add(1))
		done := acknowledged(srv.send(adminKey, "POST /v1/tools", `{"name": "`+name+`", "description": "One more."}`))
		if done {
			tools.Store(name, nil)
		}
		return done
	}
	run := func(srv *server) bool {
		ref := fmt.Sprint("ref-", serial.Add(1))
		r := runLedger(srv, ref)
		if acknowledged(r) {
			runs.Store(ref, r.text("id"))
		}
		return r.status == http.StatusOK
	}
	jobs := []func(*server) bool{call, call, publish, run}
	progress := make([]atomic.Int64, len(jobs)*len(servers))
	loaded, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	defer load.Wait()
	defer stop()
	for i := range progress {
		load.Go(func() {
			for ; loaded.Err() == nil; time.Sleep(20 * time.Millisecond) {
				if jobs[i%len(jobs)](servers[i/len(jobs)]) {
					progress[i].Add(1)
				}
			}
		})
	}
	allWork := func() {
		for i := range progress {
			from := progress[i].Load()
			eventually(t, "both servers do every job", func() bool { return progress[i].Load() > from+3 })
		}
	}
	for _, mode := range []string{"fast", "immediate"} {
		allWork()
		cluster.Stop(mode)
		cluster.Start()
	}
	allWork()
	stop()
	load.Wait()

	for name := range tools.Range {
		for _, srv := range servers {
			srv.must(fmt.Sprint("GET /v1/tools/", name), "")
		}
	}
	for ref, id := range runs.Range {
		ended := endedRun(servers[0], id.(string))
		if ended.text("output") != "Entered." {
			t.Errorf("the run %s: %s", ref, ended.body)
		}
		for i, outcome := range callOutcomes(ended) {
			if outcome != "outcome_unknown" && l.has(ref.(string), i+1) != (outcome == "ok") {
				t.Errorf("the run %s says %s of call %d, and the ledger differs", ref, outcome, i)
			}
		}
	}
	client.CloseIdleConnections()
	servers[1].stop() // which saves its events
	events := map[any]int{}
	for page := "/v1/events?limit=1000&cursor="; !strings.HasSuffix(page, "=end"); {
		r := servers[0].must("GET "+page, "")
		for _, e := range itemsAt(r, "items") {
			if e := e.(map[string]any); e["success"] == true {
				events[e["call_id"]]++
			}
		}
		page = "/v1/events?limit=1000&cursor=" + cmp.Or(r.text("next_cursor"), "end")
	}
	for ref, id := range calls.Range {
		if again := callLedger(servers[0], ref.(string)); outcomeAt(again) != "ok" || !l.has(ref.(string), 0) || events[id] != 1 {
			t.Errorf("the call %s has %d events, and now gives %s", ref, events[id], again.body)
		}
	}
}
