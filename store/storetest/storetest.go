// Package storetest opens real stores for tests.
package storetest

import (
	"path/filepath"
	"testing"

	"toolcrib/internal/testenv"
	"toolcrib/store"
)

// Each runs a test on an empty SQLite database and on an empty Postgres one. Every call of open
// connects to that database anew, as a restart or another server would.
func Each(t *testing.T, test func(t *testing.T, open func() *store.Store)) {
	t.Run("sqlite", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "a name? with #marks & 100%.db")
		test(t, func() *store.Store {
			s, err := store.OpenSQLite(t.Context(), path)
			return opened(t, s, err)
		})
	})
	t.Run("postgres", func(t *testing.T) {
		url := testenv.Postgres(t)
		test(t, func() *store.Store { return Postgres(t, url) })
	})
}

// Postgres opens the database at a URL.
func Postgres(t testing.TB, url string) *store.Store {
	s, err := store.OpenPostgres(t.Context(), url)
	return opened(t, s, err)
}

// Memory returns an empty store.
func Memory(t testing.TB) *store.Store {
	s, err := store.OpenMemory(t.Context())
	return opened(t, s, err)
}

func opened(t testing.TB, s *store.Store, err error) *store.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}
