//go:build unix

package faults

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"toolcrib/internal/testenv"
)

// followManual runs the commands under a heading of docs/backup.md, in a home folder. It returns
// the settings that they export.
func followManual(t *testing.T, heading, home string, env ...string) []string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "backup.md"))
	failOn(t, err)
	commands := string(regexp.MustCompile("(?s)\n## " + heading + "\n.*?```sh\n(.*?)```").FindSubmatch(page)[1])
	if program, _, _ := strings.Cut(commands, " "); strings.HasPrefix(program, "pg_") {
		testenv.Program(t, program)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", commands+"env")
	cmd.Dir, cmd.Env = home, append([]string{"HOME=" + home, "PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH")}, env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s%v\n%s", commands, err, out)
	}
	return regexp.MustCompile(`(?m)^TOOLCRIB_.*`).FindAllString(string(out), -1)
}

func TestTheManualsBackupsRestoreEverything(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name                     string
		fromPostgres, toPostgres bool
		underLoad, whenStopped   string // headings
	}{
		{"sqlite", false, false, "Back up SQLite", "Restore SQLite"},
		{"pg_dump", true, true, "Back up Postgres", "Restore Postgres"},
		{"postgres through a folder", true, true, "Without Postgres's tools", ""},
		{"a move", false, true, "", "Move to Postgres"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			home, from, to := t.TempDir(), onSQLite(t), onSQLite(t)
			if tt.fromPostgres {
				from = onPostgres(t, testenv.Postgres(t))
			}
			if tt.toPostgres {
				to = onPostgres(t, testenv.Postgres(t))
			}
			for _, s := range []*site{from, to} {
				s.data = filepath.Join(home, ".toolcrib")
				s.env = append(s.env, "TOOLCRIB_DATA="+s.data)
				withInventoryModel(s)
			}
			follow := func(heading string) {
				if heading != "" {
					to.env = append(to.env, followManual(t, heading, home, "DATABASE_URL="+from.postgres, "NEW_DATABASE_URL="+to.postgres)...)
				}
			}

			srv, l := from.serve(), newLedger(t, atOnce)
			in := furnish(srv, l)
			w := newWorkload(srv, l)
			ctx, stop := context.WithCancel(t.Context())
			var load sync.WaitGroup
			defer load.Wait()
			defer stop()
			load.Go(func() { w.run(ctx, srv, w.importStock, w.publish, w.teach, w.call) })
			eventually(t, "the load is under way", func() bool { return len(w.receiptsSoFar()) > 20 })
			receipts := w.receiptsSoFar()
			follow(tt.underLoad)
			stop()
			load.Wait()
			srv.stop()
			follow(tt.whenStopped)

			srv = to.serve()
			in.check(srv)
			checkStock(srv)
			honour(to, srv, receipts)
			if r := callLedger(srv, "restored"); !l.has("restored", 0) {
				t.Errorf("the credential no longer works: %s", r.body)
			}
		})
	}
}

func TestACopyOverwritesNothing(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, used *site) {
		original := onSQLite(t)
		original.serve().stop()
		srv := used.serve()
		key := srv.must("POST /v1/keys", `{"name": "kept"}`)
		srv.stop()
		refused := func(from, to, want string) {
			if out, err := used.command("copy", from, to).CombinedOutput(); err == nil || !strings.Contains(string(out), want) || strings.Contains(string(out), "secret") {
				t.Errorf("got %v: %s, want %q", err, out, want)
			}
		}
		if used.postgres == "" {
			refused(original.data, used.data, "not empty")
		} else {
			refused(original.data, used.postgres, "has been used")
		}
		used.serve().must("GET /v1/keys/"+key.text("id"), "")

		target := t.TempDir()
		refused(t.TempDir(), target, "give a data folder")
		refused("postgres://user:secret@127.0.0.1:port/db", target, "malformed")
		alterDatabase(original, `UPDATE schema_migrations SET version = 999`)
		refused(original.data, target, "another release")
		if left, _ := os.ReadDir(target); len(left) > 0 {
			t.Errorf("a failed copy left %v", left)
		}
	})
}
