package store_test

import (
	"context"
	"database/sql"
	"strings"
	"sync"
	"testing"
	"time"

	"toolcrib/catalog"
	"toolcrib/internal/testenv"
	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall/events"
)

func TestALeaseHasOneHolderUntilItEnds(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		s := open()
		asks := func(server string, term time.Duration, want bool) {
			t.Helper()
			if got, err := s.Lease(t.Context(), "sweeping", server, term); got != want || err != nil {
				t.Fatalf("got %v, %v; want %v", got, err, want)
			}
		}
		asks("a", -time.Second, true) // and has it no longer
		asks("b", time.Hour, true)
		asks("a", 10*time.Hour, false)
		asks("b", 10*time.Hour, true)
		if err := s.ReleaseLeases(t.Context(), "b"); err != nil {
			t.Fatal(err)
		}
		asks("a", time.Hour, true)
	})
}

func TestABatchOfEventsSentTwiceCountsOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		s := open()
		for _, number := range []int64{1, 1, 2} {
			if err := s.SaveEvents(t.Context(), &events.Batch{Log: "log", Number: number, Events: []*events.Event{{Start: time.Now()}}}); err != nil {
				t.Fatal(err)
			}
		}
		if found, err := s.Events(t.Context(), events.Query{}, 100, 100); len(found) != 2 {
			t.Errorf("got %d events, %v; want 2", len(found), err)
		}
	})
}

func TestEachKindOfWriteIsAnnounced(t *testing.T) {
	s, err := store.OpenPostgres(t.Context(), testenv.Postgres(t))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var revision int64
	for name, write := range map[string]func() error{
		"a commit":   func() error { revision++; return s.Commit(t.Context(), &catalog.Change{Revision: revision}) },
		"feedback":   func() error { return s.AddFeedback(t.Context(), "encoder", nil, nil) },
		"forgetting": func() error { return s.RemoveFeedback(t.Context(), "key") },
	} {
		// The store may not be listening yet.
		for changed, tries := s.Changed(), 0; changed != nil; tries++ {
			if err := write(); err != nil || tries > 100 {
				t.Fatalf("no word of %s: %v", name, err)
			}
			select {
			case <-changed:
				changed = nil
			case <-time.After(200 * time.Millisecond):
			}
		}
	}
}

func TestKeysAreReadWhileEveryOtherConnectionIsBusy(t *testing.T) {
	url := testenv.Postgres(t)
	s := storetest.Postgres(t, url)
	other, err := sql.Open("pgx", url)
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	var stuck sync.WaitGroup
	defer stuck.Wait()
	defer cancel()

	locking, err := other.BeginTx(ctx, nil)
	if err == nil {
		_, err = locking.ExecContext(ctx, `LOCK vectors`)
	}
	for range 100 {
		stuck.Go(func() { _, _ = s.Vectors(ctx, "encoder", []string{"hash"}) })
	}
	for waiting := 0; err == nil && waiting < 15; {
		err = other.QueryRowContext(ctx, `SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock'`).Scan(&waiting)
	}
	if err == nil {
		_, err = s.KeyChanges(ctx, -1)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestASearchThatPgvectorCannotDoIsRefusedWithItsRemedy(t *testing.T) {
	url := testenv.Postgres(t)
	s := storetest.Postgres(t, url)
	for _, tt := range []struct {
		version string
		size    int
		refused bool
	}{{"0.8.0", 4000, false}, {"0.10.1", 384, false}, {"0.8.0", 4096, true}, {"0.7.4", 384, true}} {
		testenv.Exec(t, url, `UPDATE pg_extension SET extversion = '`+tt.version+`' WHERE extname = 'vector'`)
		err := s.IndexVectors(t.Context(), "encoder", tt.size)
		if explained := catalog.Conflict.Is(err) && strings.Contains(err.Error(), "--vector-search=memory"); explained != tt.refused || !explained && err != nil {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
}
