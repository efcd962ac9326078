//go:build unix

package faults

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"toolcrib/internal/testenv"
)

// serveTogether starts a server for each list of arguments, all at once.
func serveTogether(s *site, args ...[]string) []*server {
	s.t.Helper()
	servers, failures := make([]*server, len(args)), make([]error, len(args))
	var starting sync.WaitGroup
	for i := range args {
		starting.Go(func() { servers[i], failures[i] = s.launch(args[i]...) })
	}
	starting.Wait()
	for _, err := range failures {
		failOn(s.t, err)
	}
	return servers
}

// keyWith makes a key, and returns its secret.
func keyWith(srv *server, permissions ...string) string {
	srv.t.Helper()
	return srv.must("POST /v1/keys", `{"name": "service", "permissions": ["`+strings.Join(permissions, `", "`)+`"]}`).text("key")
}

func selectOne(srv *server, key, query string) reply {
	return srv.send(key, "POST /v1/select", fmt.Sprintf(`{"query": %q, "k": 1}`, query))
}

// race makes n requests at once, and counts what send makes of their replies.
func race(n int, send func(i int) string) map[string]int {
	outcomes := make([]string, n)
	var racing sync.WaitGroup
	for i := range n {
		racing.Go(func() { outcomes[i] = send(i) })
	}
	racing.Wait()
	counts := map[string]int{}
	for _, outcome := range outcomes {
		counts[outcome]++
	}
	return counts
}

func TestServersStartTogetherWithoutAnAdminKey(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.env = append(s.env, "TOOLCRIB_ADMIN_KEY=")
		folders, args := []string{s.data, s.data, s.data}, make([][]string, 3)
		for i := range folders {
			if s.postgres != "" {
				folders[i] = t.TempDir()
			}
			args[i] = []string{"--data", folders[i], "--import", "examples/tools/orders.yaml"}
		}
		servers := serveTogether(s, args...)
		for _, folder := range folders {
			key, err := os.ReadFile(filepath.Join(folder, "admin.key"))
			failOn(t, err)
			for _, srv := range servers {
				if r := srv.send(strings.TrimSpace(string(key)), "GET /v1/tools", ""); len(itemsAt(r, "items")) != countRows(s, "versions") || r.get("items", 0) == nil {
					t.Errorf("want each tool in one version, got %d %.300s", r.status, r.body)
				}
			}
		}
	})
}

// checkWritesSpread publishes, teaches and revokes on one server, and waits for each on the others.
func checkWritesSpread(from *server, name string, others ...*server) {
	t := from.t
	t.Helper()
	everywhere := func(what string, holds func(*server) bool) {
		t.Helper()
		for _, srv := range others {
			eventually(t, what, func() bool { return holds(srv) })
		}
	}
	key := from.must("POST /v1/keys", `{"name": "passing"}`)
	from.must("POST /v1/tools", `{"name": "`+name+`", "description": "Its own thing."}`)
	everywhere("the tool is selected", func(srv *server) bool {
		return selectOne(srv, key.text("key"), name).text("matches", 0, "name") == name
	})

	const request = "wibble the wobbler"
	score := func(srv *server) any {
		return srv.must("POST /v1/select", `{"query": "`+request+`", "k": 1, "explain": true}`).body
	}
	before := score(from)
	from.must("POST /v1/feedback", `{"query": "`+request+`", "tools": ["`+name+`"]}`)
	taught := score(from)
	if taught == before {
		t.Fatal("the feedback changed nothing")
	}
	everywhere("the feedback counts", func(srv *server) bool { return score(srv) == taught })

	from.must("DELETE /v1/keys/"+key.text("id"), "")
	everywhere("the key is refused", func(srv *server) bool {
		return selectOne(srv, key.text("key"), name).status == http.StatusUnauthorized
	})
}

func TestReplicasActAsOne(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		var writes atomic.Int64
		l := newLedger(t, func(ledgerEntry) { writes.Add(1) })
		withLedgerModel(s)
		imported := []string{"--import", "examples/tools/people.yaml"}
		servers := serveTogether(s, imported, imported, imported)
		a, b := servers[0], servers[1]
		l.offer(a, 30)
		approver := keyWith(a, "approve")
		on := func(i int) *server { return servers[i%len(servers)] }
		enter := func(srv *server, ref string) reply {
			return srv.send(adminKey, "POST /v1/calls", `{"tool": "add_entry", "arguments": {"n": 0}, "context": {"ref": "`+ref+`"}}`)
		}
		settle := func() {
			revision := gauge(a, "toolcrib_catalog_revision")
			for _, srv := range servers {
				eventually(t, "every server has caught up", func() bool { return gauge(srv, "toolcrib_catalog_revision") == revision })
			}
		}
		expect := func(what string, got, want map[string]int, wantWrites int64) {
			t.Helper()
			if n := writes.Swap(0); !maps.Equal(got, want) || n != wantWrites {
				t.Errorf("%s: got %v and %d writes, want %v and %d", what, got, n, want, wantWrites)
			}
		}

		for i := range 5 {
			key, name := keyWith(a, "call"), fmt.Sprint("fresh_", i)
			if r := b.send(key, "GET /v1/tools", ""); r.status != http.StatusOK {
				t.Errorf("a new key: %d %s", r.status, r.body)
			}
			a.must("POST /v1/tools", `{"name": "`+name+`", "description": "New."}`)
			b.must("GET /v1/tools/"+name, "")
			a.must("POST /v1/tools/"+name+"/versions", `{"description": "Newer."}`)
			if r := b.send(key, "POST /v1/calls", `{"tool": "`+name+`@2", "dry_run": true}`); r.text("status") != "ok" {
				t.Errorf("a new version: %d %s", r.status, r.body)
			}
		}
		checkWritesSpread(a, "first_thing", servers[1:]...)

		settle()
		expect("calls with one idempotency key", race(24, func(i int) string {
			if r := callLedger(on(i), "twin"); r.status != http.StatusConflict && outcomeAt(r) != "ok" {
				return r.body
			}
			return "ok or in flight"
		}), map[string]int{"ok or in flight": 24}, 1)

		ids := race(24, func(i int) string { return runLedger(on(i), "twin run").text("id") })
		id := slices.Max(slices.Collect(maps.Keys(ids)))
		endedRun(b, id)
		expect("runs with one idempotency key", ids, map[string]int{id: 24}, 2)

		a.must("PATCH /v1/sources/custom", `{"policy": {"approval": "always"}}`)
		settle()
		waiting := enter(b, "approved").text("id")
		expect("approvals of one call", race(24, func(i int) string {
			return fmt.Sprint(on(i).send(approver, "POST /v1/approvals/"+waiting, `{"approve": true}`).status)
		}), map[string]int{"200": 1, "409": 23}, 1)

		a.must("PATCH /v1/sources/custom", `{"policy": {"quota": {"calls": 10, "seconds": 31622400}}}`)
		settle()
		expect("calls under a quota", race(60, func(i int) string { return outcomeAt(enter(on(i), fmt.Sprint("quota-", i))) }),
			map[string]int{"ok": 10, "limit": 50}, 10)

		eventually(t, "one server looks for orphaned runs", func() bool { return countRows(s, "leases WHERE name = 'taking over runs'") == 1 })
		client.CloseIdleConnections() // a server waits for those that have not yet been used
		for _, srv := range servers {
			srv.stop()
		}
		if n := countRows(s, "leases"); n != 0 {
			t.Errorf("%d leases outlived their servers", n)
		}
	})
}

func TestWritesSpreadWithoutNotifications(t *testing.T) {
	t.Parallel()
	s := onPostgres(t, testenv.Postgres(t))
	proxy := newDatabaseProxy(t, s.postgres)
	servers := serveTogether(s, []string{"--import", "examples/tools/people.yaml"}, []string{"--database-url", proxy.url})
	listening := func(n int64) func() bool { return func() bool { return proxy.listens.Load() >= n } }
	eventually(t, "the server listens", listening(1))

	eventually(t, "the listeners are cut off, and one is back", func() bool {
		countRows(s, `(SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%') AS cut`)
		return listening(2)()
	})
	checkWritesSpread(servers[0], "after_a_cut", servers[1])

	const all = 1000
	proxy.deafened.Store(all)
	before := proxy.listens.Load()
	checkWritesSpread(servers[0], "after_a_silence", servers[1])
	eventually(t, "the server notices the silence", listening(before+1))
}
