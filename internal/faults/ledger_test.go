//go:build unix

package faults

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"toolcrib/agentloop/model/modeltest"
)

const ledgerToken = "the-ledgers-own-token"

// A ledger is a service that wants a credential, ignores idempotency keys, and fails the test if
// it is sent any entry twice.
type ledger struct {
	url string

	mu      sync.Mutex
	entries map[ledgerEntry]int
}

// A ledgerEntry is the nth write of the call or run with a reference.
type ledgerEntry struct {
	Ref string
	N   int
}

// newLedger answers for each entry once then has returned.
func newLedger(t *testing.T, then func(ledgerEntry)) *ledger {
	l := &ledger{entries: map[ledgerEntry]int{}}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var e ledgerEntry
		if r.Header.Get("Authorization") != "Bearer "+ledgerToken || json.NewDecoder(r.Body).Decode(&e) != nil {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		l.mu.Lock()
		if l.entries[e]++; l.entries[e] > 1 {
			t.Errorf("the write %v was made again", e)
		}
		l.mu.Unlock()
		then(e)
		fmt.Fprint(w, "entered ", e)
	}))
	t.Cleanup(service.Close)
	l.url = service.URL
	return l
}

func atOnce(ledgerEntry) {}

func (l *ledger) has(ref string, n int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[ledgerEntry{ref, n}] > 0
}

// offer adds the tool add_entry, which takes its reference from the caller's context.
func (l *ledger) offer(srv *server, timeoutSeconds int) {
	srv.must("POST /v1/tools", fmt.Sprintf(`{"name": "add_entry", "description": "Add an entry to the ledger.", "effect": "write",
		"parameters": {"type": "object", "properties": {"ref": {"type": "string"}, "n": {"type": "integer"}}},
		"http": {"method": "POST", "url": %q}, "policy": {"bind": {"ref": "context.ref"}, "timeout_seconds": %d}}`, l.url, timeoutSeconds))
	srv.must("PUT /v1/sources/custom/credential", `{"type": "bearer", "secret": "`+ledgerToken+`"}`)
}

// callLedger makes entry 0 of a reference, which is also the idempotency key.
func callLedger(srv *server, ref string) reply {
	return srv.send(adminKey, "POST /v1/calls", `{"tool": "add_entry", "arguments": {"n": 0}, "context": {"ref": "`+ref+`"}}`, "Idempotency-Key", ref)
}

// withLedgerModel gives the site a model that makes entries 1 and 2, a turn apart.
func withLedgerModel(s *site) {
	entry := func(n string) modeltest.Reply {
		return modeltest.Reply{Calls: []modeltest.Call{{Name: "add_entry", Arguments: `{"n": ` + n + `}`}}}
	}
	withModelAt(s, modeltest.Serve(s.t, "chat", entry("1"), entry("2"), modeltest.Reply{Text: "Entered."}).URL)
}

func withModelAt(s *site, url string) {
	s.env = append(s.env, "TOOLCRIB_MODEL=scripted", "TOOLCRIB_MODEL_URL="+url)
}

func runLedger(srv *server, ref string) reply {
	return srv.send(adminKey, "POST /v1/runs", `{"input": "add two entries", "background": true, "context": {"ref": "`+ref+`"}}`, "Idempotency-Key", ref)
}

// endedRun waits until a run has ended or paused.
func endedRun(srv *server, id string) (run reply) {
	srv.t.Helper()
	eventually(srv.t, id+" has ended", func() bool {
		run = srv.must("GET /v1/runs/"+id, "")
		return run.text("status") != "running"
	})
	return run
}

// callOutcomes lists the category, or "ok", of each of a run's calls.
func callOutcomes(run reply) (all []string) {
	for i := range itemsAt(run, "steps") {
		if run.text("steps", i, "type") == "call" {
			all = append(all, outcomeAt(run, "steps", i, "result"))
		}
	}
	return all
}

// outcomeAt returns the category of the result at a path, or else its status.
func outcomeAt(r reply, path ...any) string {
	if category := r.text(append(path, "error", "category")...); category != "" {
		return category
	}
	return r.text(append(path, "status")...)
}

func itemsAt(r reply, path ...any) []any {
	items, _ := r.get(path...).([]any)
	return items
}

// withDatabase opens the site's database behind its servers' backs, for as long as use takes.
func withDatabase(s *site, use func(*sql.DB) error) {
	s.t.Helper()
	driver, name := "pgx", s.postgres
	if s.postgres == "" {
		driver, name = "sqlite", filepath.Join(s.data, "toolcrib.db")+"?_pragma=busy_timeout(30000)"
	}
	db, err := sql.Open(driver, name)
	failOn(s.t, err)
	defer db.Close()
	failOn(s.t, use(db))
}

func alterDatabase(s *site, statements string) {
	s.t.Helper()
	withDatabase(s, func(db *sql.DB) error {
		_, err := db.ExecContext(s.t.Context(), statements)
		return err
	})
}

func countRows(s *site, from string) (n int) {
	s.t.Helper()
	withDatabase(s, func(db *sql.DB) error {
		return db.QueryRowContext(s.t.Context(), "SELECT count(*) FROM "+from).Scan(&n)
	})
	return n
}

func failOn(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
