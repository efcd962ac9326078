package router_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"toolcrib/catalog"
	"toolcrib/internal/testenv"
	"toolcrib/router"
	"toolcrib/router/encoder/encodertest"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

var onPgvector bool

// Every test runs twice: with the vectors in memory, and with the search in pgvector.
func TestMain(m *testing.M) {
	if m.Run() == 0 {
		onPgvector = true
		fmt.Println("with --vector-search=pgvector:")
		m.Run()
	}
}

func optionsFor(s *store.Store) router.Options {
	if onPgvector {
		return router.Options{Search: s}
	}
	return router.Options{}
}

func newStore(t *testing.T) *store.Store {
	if onPgvector {
		return storetest.Postgres(t, testenv.Postgres(t))
	}
	return storetest.Memory(t)
}

func eachStore(t *testing.T, test func(*testing.T, func() *store.Store)) {
	if !onPgvector {
		storetest.Each(t, test)
		return
	}
	url := testenv.Postgres(t)
	test(t, func() *store.Store { return storetest.Postgres(t, url) })
}

// A watchedSearch is the real one, counted, with a switch that takes it down.
type watchedSearch struct {
	*store.Store
	indexed, exact int
	down           bool
}

func (s *watchedSearch) Nearest(ctx context.Context, encoder string, queries [][]float32, n int) ([][]string, error) {
	s.indexed++
	return s.Store.Nearest(ctx, encoder, queries, n)
}

func (s *watchedSearch) NearestAmong(ctx context.Context, encoder string, hashes []string, queries [][]float32, n int) ([][]string, error) {
	if s.exact++; s.down {
		return nil, errors.New("down")
	}
	return s.Store.NearestAmong(ctx, encoder, hashes, queries, n)
}

func TestPgvectorFindsWhatMemoryDoes(t *testing.T) {
	if !onPgvector {
		t.Skip("it runs in the second round")
	}
	db := newStore(t)
	search := &watchedSearch{Store: db}
	remote := openWith(t, db, router.Options{Search: search})
	for app := range strings.FieldsSeq("music travel bank clinic school garden cinema garage") {
		remote.deliver(app, grid(app))
	}
	remote.deliver("office", office+"\n"+shop) // one tool in a hundred
	memory := openWith(t, db, router.Options{})

	for _, tt := range []struct {
		name           string
		namespaces     []string
		indexed, exact int
	}{
		{"the whole catalog is searched by its index", nil, 1, 0},
		{"a hundredth of it is read", []string{"office"}, 0, 1},
		{"so is a part that the index finds too little of", strings.Fields("office travel bank clinic school garden garage"), 1, 1},
	} {
		search.indexed, search.exact = 0, 0
		req := router.Request{K: 9, Filter: catalog.Filter{Namespaces: tt.namespaces}}
		const query = "put on some jazz music"
		got := remote.ask(query, req)
		if want := memory.ask(query, req); len(got.Matches) != 9 || !slices.Equal(names(want), names(got)) {
			t.Errorf("%s: got %q, want %q", tt.name, names(got), names(want))
		}
		equal(t, []any{tt.name, tt.indexed, tt.exact}, []any{tt.name, search.indexed, search.exact})
	}

	search.down = true
	got := remote.ask("the forecast", router.Request{K: 1, Filter: catalog.Filter{Namespaces: []string{"office"}}})
	equal(t, []any{true, []string{"get_weather"}}, []any{got.Degraded, names(got)})
}

// A hookedStorage calls a function before each trip for vectors.
type hookedStorage struct {
	*store.Store
	trip func(context.Context)
}

func (s *hookedStorage) Vectors(ctx context.Context, encoder string, hashes []string) (map[string][]float32, error) {
	if len(hashes) > 0 {
		s.trip(ctx)
	}
	return s.Store.Vectors(ctx, encoder, hashes)
}

func openHooked(t *testing.T) (*fixture, *hookedStorage) {
	if !onPgvector {
		t.Skip("it runs in the second round")
	}
	db := newStore(t)
	storage := &hookedStorage{db, func(context.Context) {}}
	return openOn(t, db, storage, encodertest.Open(t), optionsFor(db)), storage
}

func TestToolsOfOneNameAreFetchedTogether(t *testing.T) {
	f, storage := openHooked(t)
	in := catalog.Import{Source: "apps"}
	for i := range 150 {
		in.Tools = append(in.Tools, catalog.Definition{Name: "search", Namespace: fmt.Sprint("app", i), Description: "Finds things."})
	}
	_, err := f.catalog.Import(t.Context(), catalog.ServerKey, catalog.ImportOptions{}, in)
	check(t, err)
	trips := 0
	storage.trip = func(context.Context) { trips++ }
	f.ask("search for a hotel", router.Request{K: 1})
	equal(t, 2, trips) // the shortlist, and the rest of that name
}

func TestOneKeyCannotTakeEveryConnection(t *testing.T) {
	f, storage := openHooked(t)
	f.deliver("shop", shop)
	flood, stop := context.WithCancel(t.Context())
	arrived := make(chan struct{})
	storage.trip = func(ctx context.Context) {
		if ctx == flood {
			arrived <- struct{}{}
			<-ctx.Done()
		}
	}
	ask := func(ctx context.Context, key string) error {
		_, err := f.router.Select(ctx, teacher(key, 0), &router.Request{Query: "refund me"})
		return err
	}
	var flooding sync.WaitGroup
	defer flooding.Wait()
	defer stop()
	for range 8 {
		flooding.Go(func() { _ = ask(flood, "flooder") })
		<-arrived
	}

	check(t, ask(t.Context(), "other"))
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := ask(brief, "flooder"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the flooder's ninth selection got %v, want it to wait", err)
	}
}
