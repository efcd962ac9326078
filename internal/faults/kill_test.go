//go:build unix

package faults

import (
	"context"
	"database/sql"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"toolcrib/internal/testenv"
)

var (
	kills    = flag.Int("kills", 20, "how often to kill a busy server")
	killSeed = flag.Uint64("kill-seed", 1, "chooses the moments of the kills")
)

func TestKillsLoseNothingAndRepeatNoWrite(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, s *site) {
		t.Parallel()
		random := rand.New(rand.NewPCG(*killSeed, 0))
		upTo := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
		l := newLedger(t, func(ledgerEntry) { time.Sleep(15 * time.Millisecond) }) // so that kills meet writes in flight
		withLedgerModel(s)
		srv := s.serve()
		l.offer(srv, 2)
		w := newWorkload(srv, l)
		jobs := []func(*server){w.importStock, w.publish, w.teach, w.call, w.startRun, w.retry}
		for _, job := range jobs {
			job(srv) // so that there is some of each to lose, however slow the machine
		}

		for round := range *kills {
			ctx, stop := context.WithCancel(t.Context())
			victim := srv
			time.AfterFunc(upTo(400*time.Millisecond), func() {
				victim.kill()
				stop()
			})
			w.run(ctx, srv, jobs...)
			if round%5 == 0 {
				killWhileStarting(s, func() { time.Sleep(upTo(150 * time.Millisecond)) })
			}
			srv = s.serve()
			checkStock(srv)
		}

		eventually(t, "every request has its answer", func() bool {
			w.retry(srv)
			return len(w.unanswered) == 0
		})
		t.Logf("%d kills; acknowledged and checked: %v", *kills, honour(s, srv, w.receipts))
	})
}

func killWhileStarting(s *site, wait func()) {
	cmd := s.command("serve", "--listen", "127.0.0.1:0")
	failOn(s.t, cmd.Start())
	wait()
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func TestAnInterruptedFirstMigrationNeedsNoRepair(t *testing.T) {
	t.Parallel()
	t.Run("by a kill on SQLite", func(t *testing.T) {
		// The log grows with each commit of a first start, so its size says how far that has come.
		for _, pages := range []int64{0, 1, 3, 5, 7, 20} {
			s := onSQLite(t)
			killWhileStarting(s, func() {
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Microsecond) {
					if log, err := os.Stat(filepath.Join(s.data, "toolcrib.db-wal")); err == nil && log.Size() >= pages*4096 {
						return
					}
				}
			})
			s.serve().kill()
		}
	})
	t.Run("by a kill on Postgres", func(t *testing.T) {
		s := onPostgres(t, testenv.Postgres(t))
		holding(s, `CREATE TABLE runs ()`, func() { // the migration waits to see if the name is taken
			killWhileStarting(s, func() { awaitBlocked(s) })
		})
		s.serve()
	})
	t.Run("by an error", func(t *testing.T) {
		onBoth(t, func(t *testing.T, s *site) {
			alterDatabase(s, `CREATE TABLE runs (id INTEGER)`)
			if _, err := s.launch(); err == nil || !strings.Contains(err.Error(), "already exists") {
				t.Fatalf("got %v, want the cause", err)
			}
			alterDatabase(s, `DROP TABLE runs`)
			s.serve()
		})
	})
}

// holding keeps a statement's locks during a function, and then undoes the statement.
func holding(s *site, statement string, during func()) {
	withDatabase(s, func(db *sql.DB) error {
		tx, err := db.BeginTx(s.t.Context(), nil)
		failOn(s.t, err)
		_, err = tx.ExecContext(s.t.Context(), statement)
		failOn(s.t, err)
		during()
		return tx.Rollback()
	})
}

func awaitBlocked(s *site) {
	eventually(s.t, "the server waits for the lock", func() bool {
		time.Sleep(50 * time.Millisecond)
		return countRows(s, `pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) > 0
	})
}

func TestAnotherReplicaFinishesARun(t *testing.T) {
	t.Parallel()
	pause := func(_ *site, srv *server) {
		failOn(srv.t, srv.process.Signal(syscall.SIGSTOP))
		_, err := syscall.Wait4(srv.process.Pid, nil, syscall.WUNTRACED, nil) // until then, its threads run on
		failOn(srv.t, err)
	}
	for name, halt := range map[string]func(*site, *server){
		"after a kill":   func(_ *site, srv *server) { srv.kill() },
		"during a pause": pause,
		"during a pause in a transaction that locks the run": func(s *site, srv *server) {
			holding(s, `SELECT FROM runs FOR UPDATE`, func() {
				awaitBlocked(s) // to renew its lease
				pause(s, srv)
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, halted := onPostgres(t, testenv.Postgres(t)), make(chan struct{})
			l := newLedger(t, func(ledgerEntry) {
				select {
				case <-halted:
				case <-t.Context().Done():
				}
			})
			withLedgerModel(s)
			first := s.serve()
			l.offer(first, 300)
			id := runLedger(first, "run").text("id")
			eventually(t, "the first write is under way", func() bool { return l.has("run", 1) })
			halt(s, first)
			close(halted)

			second := s.serve()
			run := endedRun(second, id)
			if got := callOutcomes(run); run.text("output") != "Entered." || !slices.Equal(got, []string{"outcome_unknown", "ok"}) {
				t.Fatalf("calls %v in %s", got, run.body)
			}
			if first.process.Signal(syscall.SIGCONT) == nil {
				if seen := first.send(adminKey, "GET /v1/runs/"+id+"/events", ""); !strings.Contains(seen.body, "Entered.") {
					t.Errorf("the woken server tells of another run: %d %s", seen.status, seen.body)
				}
				first.stop() // which waits for whatever it still does for the run
			}
			if now := second.must("GET /v1/runs/"+id, ""); now.body != run.body {
				t.Errorf("the run was written over:\n%s\n%s", run.body, now.body)
			}
			if call := second.must("GET /v1/calls/"+run.text("steps", 2, "result", "id"), ""); outcomeAt(call) != "outcome_unknown" {
				t.Errorf("the call was written over: %s", call.body)
			}
		})
	}
}
