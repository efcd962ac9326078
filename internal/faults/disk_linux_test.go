package faults

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// onSmallDisk mounts a tmpfs that only the server sees, which needs no privileges.
func onSmallDisk(s *site) (srv *server, fill, free func()) {
	const mount = `mount -t tmpfs -o size=16m tmpfs "$TOOLCRIB_DATA" && exec "$@"`
	inside := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(s.t.Context(), "unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", mount, "sh"}, args...)...)
		cmd.Env = s.env
		return cmd
	}
	if out, err := inside("true").CombinedOutput(); err != nil {
		s.t.Skipf("needs user namespaces, to mount a small disk: %v %s", err, out)
	}
	cmd := inside(binary, "serve", "--listen", "127.0.0.1:0")
	cmd.Stderr = s.t.Output()
	out, _ := cmd.StdoutPipe()
	failOn(s.t, cmd.Start())
	s.t.Cleanup(func() { _ = cmd.Wait() })
	greeting, err := bufio.NewReader(out).ReadString('\n')
	failOn(s.t, err)

	ballast := filepath.Join(fmt.Sprintf("/proc/%d/root", cmd.Process.Pid), s.data, "ballast")
	fill = func() {
		if err := os.WriteFile(ballast, make([]byte, 16<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			s.t.Fatalf("filling the disk: %v", err)
		}
	}
	return &server{t: s.t, url: regexp.MustCompile(`http://\S+`).FindString(greeting)}, fill, func() { failOn(s.t, os.Remove(ballast)) }
}

// onFullTables has every table refuse rows with the error that Postgres gives when one cannot grow.
func onFullTables(s *site) (srv *server, fill, free func()) {
	fill = func() {
		alterDatabase(s, `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$`)
		// One at a time, or this could deadlock with the server.
		alterDatabase(s, `DO $$ DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
			EXECUTE format('CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON %I EXECUTE FUNCTION no_room()', name); COMMIT; END LOOP; END $$`)
	}
	return s.serve(), fill, func() {
		alterDatabase(s, `CREATE OR REPLACE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`)
	}
}

func TestAFullDiskRefusesWritesUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, s *site) {
		t.Parallel()
		full := make(chan struct{})
		l := newLedger(t, func(ledgerEntry) {
			select {
			case <-full:
			case <-t.Context().Done():
			}
		})
		withLedgerModel(s)
		start := onSmallDisk
		if s.postgres != "" {
			start = onFullTables
		}
		srv, fill, free := start(s)
		l.offer(srv, 300)
		run, inFlight := runLedger(srv, "run").text("id"), make(chan reply, 1)
		go func() { inFlight <- callLedger(srv, "in flight") }()
		eventually(t, "two writes are under way", func() bool { return l.has("run", 1) && l.has("in flight", 0) })

		fill()
		close(full)
		if r := <-inFlight; outcomeAt(r) != "ok" {
			t.Errorf("the caller of a write that was made is not told so: %s", r.body)
		}
		writes := map[string]func() reply{
			"an import": func() reply {
				return srv.send(adminKey, "POST /v1/imports?source=stock", madeUpTools("stock", 0, stockSize))
			},
			"a version": func() reply {
				return srv.send(adminKey, "POST /v1/tools/add_entry/versions", `{"description": "Add one."}`)
			},
			"a key": func() reply { return srv.send(adminKey, "POST /v1/keys", `{"name": "late"}`) },
			"feedback": func() reply {
				return srv.send(adminKey, "POST /v1/feedback", `{"query": "book it", "tools": ["add_entry"]}`)
			},
			"a call": func() reply { return callLedger(srv, "late") },
			"a run":  func() reply { return runLedger(srv, "late run") },
		}
		for what, write := range writes {
			if r := write(); r.status != http.StatusServiceUnavailable || !strings.Contains(r.text("detail"), "disk is full") {
				t.Errorf("%s: %d %s", what, r.status, r.body)
			}
		}
		if l.has("late", 0) || l.has("run", 2) {
			t.Error("a write was made without a record")
		}
		if got := srv.must("POST /v1/select", `{"query": "book it"}`); len(itemsAt(got, "matches")) != 1 || got.text("offered", 0) != "add_entry@1" {
			t.Errorf("the selection shows what was refused: %s", got.body)
		}
		srv.must("GET /v1/events", "")

		free()
		for what, write := range writes {
			if r := write(); r.status/100 != 2 {
				t.Errorf("%s, once there is room: %d %s", what, r.status, r.body)
			}
		}
		checkStock(srv)
		callLedger(srv, "in flight") // which the ledger must not see again
		if got := endedRun(srv, run); got.text("output") != "Entered." || !l.has("run", 2) || !l.has("late", 0) {
			t.Errorf("the work did not resume: %s", got.body)
		}
	})
}
