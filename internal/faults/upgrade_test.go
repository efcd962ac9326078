//go:build unix

package faults

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"toolcrib/internal/testenv"
)

var remake = flag.String("remake", "", "make this release's fixtures in testdata/NAME; never those of one that is out")

// Each folder in testdata holds what one release wrote, and an inventory of it.
func TestEveryReleasesDataOpensWhole(t *testing.T) {
	t.Parallel()
	if *remake != "" {
		onBoth(t, func(_ *testing.T, s *site) { makeFixture(s, filepath.Join("testdata", *remake)) })
	}
	releases, err := os.ReadDir("testdata")
	failOn(t, err)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			onBoth(t, func(t *testing.T, s *site) {
				fixture := fixtureOf(s, filepath.Join("testdata", release.Name()))
				if s.postgres == "" {
					failOn(t, os.CopyFS(s.data, os.DirFS(fixture)))
				} else {
					postgresTool(t, "psql", "--quiet", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file="+fixture+".sql", s.postgres)
				}
				var in inventory
				text, err := os.ReadFile(fixture + ".json")
				failOn(t, err)
				failOn(t, json.Unmarshal(text, &in))
				setExpiries(s, time.Now().Add(time.Hour))
				withInventoryModel(s)
				in.check(s.serve())
			})
		})
	}
}

func fixtureOf(s *site, dir string) string {
	if s.postgres == "" {
		return filepath.Join(dir, "sqlite")
	}
	return filepath.Join(dir, "postgres")
}

// setExpiries sets the columns by which records grow too old to keep.
func setExpiries(s *site, to time.Time) {
	alterDatabase(s, fmt.Sprintf(`UPDATE calls SET deadline = %d; UPDATE runs SET due = %[1]d; UPDATE events SET at = %[1]d`, to.UnixMilli()))
}

func makeFixture(s *site, dir string) {
	t, fixture := s.t, fixtureOf(s, dir)
	withInventoryModel(s)
	srv := s.serve("--grace", "1000000h")
	text, err := json.Marshal(furnish(srv, newLedger(t, atOnce)))
	failOn(t, err)
	srv.stop()
	setExpiries(s, time.UnixMilli(0)) // so that it is as old today as it will ever be

	failOn(t, os.MkdirAll(dir, 0o755))
	failOn(t, os.WriteFile(fixture+".json", append(text, '\n'), 0o644))
	if s.postgres != "" {
		postgresTool(t, "pg_dump", "--no-owner", "--file="+fixture+".sql", s.postgres)
		return
	}
	locks, _ := filepath.Glob(filepath.Join(s.data, "*.lock"))
	for _, path := range append(locks, fixture) {
		failOn(t, os.RemoveAll(path))
	}
	failOn(t, os.CopyFS(fixture, os.DirFS(s.data)))
}

func postgresTool(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), testenv.Program(t, name), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return out
}

func TestANewerReleasesDatabaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	const newer = `UPDATE schema_migrations SET version = 999; DELETE FROM master_key;`
	refused := func(s *site, contents func() []byte) {
		before := contents()
		if _, err := s.launch(); err == nil || !strings.Contains(err.Error(), "newer Toolcrib") {
			s.t.Errorf("got %v, want a refusal", err)
		}
		if !bytes.Equal(before, contents()) {
			s.t.Error("the database was changed")
		}
	}

	for name, leave := range map[string]func(*site, *server){
		"with its log still to be applied": func(s *site, srv *server) {
			alterDatabase(s, newer)
			srv.kill()
		},
		"in another journal mode": func(s *site, srv *server) {
			srv.stop()
			alterDatabase(s, newer+`DROP INDEX version_unique; PRAGMA journal_mode = DELETE`)
		},
	} {
		t.Run("sqlite "+name, func(t *testing.T) {
			s := onSQLite(t)
			leave(s, s.serve())
			refused(s, func() []byte {
				main, err := os.ReadFile(filepath.Join(s.data, "toolcrib.db"))
				failOn(t, err)
				log, _ := os.ReadFile(filepath.Join(s.data, "toolcrib.db-wal"))
				return append(main, log...)
			})
		})
	}
	t.Run("postgres", func(t *testing.T) {
		s := onPostgres(t, testenv.Postgres(t))
		s.serve().stop()
		alterDatabase(s, newer+`DROP EXTENSION vector CASCADE`)
		refused(s, func() []byte { return postgresTool(t, "pg_dump", "--restrict-key=same", s.postgres) })
	})
}
