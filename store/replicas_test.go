package store_test

import (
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
