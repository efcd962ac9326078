package store_test

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog"
	"toolcrib/internal/testenv"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// publish returns a change that makes a version of a tool current.
func publish(revision int64, name string, number int) *catalog.Change {
	v := &catalog.Version{Tool: name, Number: number, CreatedAt: time.Unix(1e9, 0).UTC(),
		Description: "NUL \x00, <markup> & 日本語",
		Parameters:  json.RawMessage(`{"type":"object","properties":{"z":{"const":9007199254740993},"a":{"title":"<&>","maximum":1e2}}}`)}
	return &catalog.Change{
		Revision: revision,
		Sources:  []*catalog.Source{{Name: "s"}},
		Tools:    []*catalog.Tool{{Name: name, Source: "s", Version: number, Latest: number, Current: v}},
		Versions: []*catalog.Version{v},
	}
}

func TestRecordsComeBackByteForByte(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		want := publish(1, "a", 1)
		want.Keys = []*catalog.Key{{ID: "k", Hash: "h", KeySpec: catalog.ServerKey.KeySpec}}
		want.Toolsets = []*catalog.Toolset{{Name: "t", Versions: map[string]int{"a": 1}}}
		check(t, open().Commit(t.Context(), want))
		got, err := open().Changes(t.Context(), 0)
		check(t, err)
		want.Versions = nil
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestChangesHoldOnlyWhatIsNew(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		s := open()
		for _, c := range []*catalog.Change{publish(1, "a", 1), publish(2, "b", 1), publish(3, "a", 2), publish(4, "a", 3)} {
			check(t, s.Commit(t.Context(), c))
		}
		got, err := s.Changes(t.Context(), 2)
		check(t, err)
		if got.Revision != 4 || len(got.Tools) != 1 || got.Tools[0].Current.Ref() != "a@3" {
			t.Errorf("got revision %d with %d tools, want 4 with a@3", got.Revision, len(got.Tools))
		}
		versions, err := s.Versions(t.Context(), "a", 2, 10)
		check(t, err)
		if len(versions) != 2 || versions[0].Ref() != "a@2" || versions[1].Ref() != "a@1" {
			t.Errorf("got versions %v, want a@2 and a@1", versions)
		}
	})
}

func TestAFailedCommitLeavesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		s := open()
		check(t, s.Commit(t.Context(), publish(1, "a", 1)))
		c := publish(2, "b", 1)
		c.Versions = append(c.Versions, publish(2, "a", 1).Versions...)
		if s.Commit(t.Context(), c) == nil {
			t.Fatal("a version was written twice")
		}
		got, err := s.Changes(t.Context(), 0)
		check(t, err)
		if got.Revision != 1 || len(got.Tools) != 1 {
			t.Errorf("got revision %d with %d tools, want 1 with 1", got.Revision, len(got.Tools))
		}
	})
}

func TestOneOfRacingCommitsWins(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		var wins atomic.Int32
		var wg sync.WaitGroup
		for i := range 4 {
			wg.Go(func() { // the stores also race to migrate
				switch err := open().Commit(t.Context(), publish(1, fmt.Sprint("tool", i), 1)); {
				case err == nil:
					wins.Add(1)
				case !errors.Is(err, catalog.ErrBehind):
					t.Error(err)
				}
			})
		}
		wg.Wait()
		if wins.Load() != 1 {
			t.Errorf("%d commits won, want 1", wins.Load())
		}
	})
}

func TestVectorsAreExactAndKeptByEncoder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		s, want, hashes := open(), map[string][]float32{}, []string{"unknown"}
		for i := range 300 {
			hashes = append(hashes, fmt.Sprint(i))
			want[fmt.Sprint(i)] = []float32{1 / float32(i+3), -1e-30, 0}
		}
		check(t, s.SaveVectors(t.Context(), "small", want))
		check(t, s.SaveVectors(t.Context(), "small", map[string][]float32{"0": {9, 9, 9}}))
		check(t, s.SaveVectors(t.Context(), "large", map[string][]float32{"unknown": make([]float32, 3072)}))
		got, err := open().Vectors(t.Context(), "small", hashes)
		check(t, err)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	s, err := store.OpenSQLite(t.Context(), path)
	check(t, err)
	s.Close()
	db, err := sql.Open("sqlite", path)
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE schema_migrations SET version = 999`)
	check(t, err)
	if _, err := store.OpenSQLite(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer Toolcrib") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestMissingPgvectorIsExplained(t *testing.T) {
	database, user := testenv.Postgres(t), "user_"+strings.ToLower(rand.Text())
	testenv.Exec(t, database, "CREATE USER "+user+" PASSWORD 'secret'; GRANT ALL ON SCHEMA public TO "+user)
	t.Cleanup(func() {
		testenv.Exec(t, database, "DROP OWNED BY "+user)
		testenv.Exec(t, os.Getenv("TOOLCRIB_TEST_DATABASE_URL"), "DROP USER "+user)
	})
	asUser, err := url.Parse(database)
	check(t, err)
	asUser.User = url.UserPassword(user, "secret")

	if _, err := store.OpenPostgres(t.Context(), asUser.String()); err == nil || !strings.Contains(err.Error(), "CREATE EXTENSION vector") {
		t.Fatalf("got %v, want the remedy", err)
	}
	testenv.Exec(t, database, "CREATE EXTENSION vector")
	s, err := store.OpenPostgres(t.Context(), asUser.String())
	check(t, err)
	s.Close()
}

func TestABadURLKeepsItsPassword(t *testing.T) {
	_, err := store.OpenPostgres(t.Context(), "postgres://me:hunter2/x@127.0.0.1:port")
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want an error without the password", err)
	}
}
