package router_test

import (
	"fmt"
	"slices"
	"testing"

	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/store"
)

func teacher(id string, limit int) *catalog.Key {
	return &catalog.Key{ID: id, Toolset: catalog.AllTools, FeedbackLimit: limit}
}

func (f *fixture) teach(key *catalog.Key, query string, tools ...string) {
	f.t.Helper()
	check(f.t, f.router.Learn(f.t.Context(), key, &router.Feedback{Query: query, Tools: tools}))
}

func (f *fixture) pieces() int {
	prepared, err := f.router.Prepare(f.t.Context(), f.catalog.Snapshot(), nil)
	check(f.t, err)
	return prepared.Feedback()
}

func TestFeedbackIsLearnedSharedAndForgotten(t *testing.T) {
	eachStore(t, func(t *testing.T, openStore func() *store.Store) {
		f := open(t, openStore())
		f.deliver("office", office)
		other := open(t, openStore())
		const query = "sort out the aquarium for Monday"
		unlearned := f.ask(query, router.Request{})
		last := names(unlearned)[4]

		f.teach(teacher("a", 0), "sort out the aquarium for Friday", last)
		check(t, other.router.Refresh(t.Context()))
		equal(t, last, names(f.ask(query, router.Request{}))[0])
		equal(t, f.ask(query, router.Request{}), other.ask(query, router.Request{}))

		check(t, other.router.Forget(t.Context(), "a"))
		check(t, f.router.Refresh(t.Context()))
		equal(t, unlearned, f.ask(query, router.Request{}))
	})
}

func TestFeedbackIsBounded(t *testing.T) {
	db := newStore(t)
	f := open(t, db)
	f.deliver("office", office)
	for i := range 5 {
		f.teach(teacher("small", 3), fmt.Sprint("lunch ", i), "order_lunch")
	}
	equal(t, 3, f.pieces())
	for range 260 {
		f.teach(teacher("large", 0), "rain", "get_weather")
	}
	equal(t, 3+256, f.pieces())
	equal(t, 3+256, open(t, db).pieces())
	stored, _, err := db.Feedback(t.Context(), f.encoder.ID(), router.Cursor{})
	check(t, err)
	equal(t, 3+256+1, len(stored)) // the last one evicted goes with the next write
}

func TestFeedbackNeverBuriesANewTool(t *testing.T) {
	f := stocked(t)
	const query = "convert ten dollars to euros"
	for range 3 {
		f.teach(teacher("a", 0), query, "translate", "refund_payment", "get_order", "lookup_sku", "list_products")
	}
	f.deliver("bank", "exchange_rate: What one currency is worth in another.")
	equal(t, true, slices.Contains(names(f.ask(query, router.Request{K: 2})), "exchange_rate"))
}

func TestExamplesAndDeclaredPrerequisites(t *testing.T) {
	f := stocked(t)
	const query = "sort out the aquarium"
	last := names(f.ask(query, router.Request{}))[7:]
	_, _, err := f.catalog.Edit(t.Context(), catalog.ServerKey, catalog.Target{Name: last[0]}, catalog.Edit{Examples: []string{"get the aquarium sorted"}})
	check(t, err)
	_, err = f.catalog.Patch(t.Context(), catalog.ServerKey, catalog.Target{Name: last[0]}, catalog.ToolPatch{Prerequisites: last[1:]})
	check(t, err)
	equal(t, last, names(f.ask(query, router.Request{K: 2})))
}

func TestOneKeyCannotDrownOrSenseAnothersFeedback(t *testing.T) {
	f := stocked(t)
	var keys []*catalog.Key
	for _, name := range []string{"a", "b"} {
		_, err := f.catalog.CreateToolset(t.Context(), catalog.ServerKey, catalog.Toolset{Name: name, Filter: catalog.Filter{Namespaces: []string{"shop"}}})
		check(t, err)
		keys = append(keys, &catalog.Key{ID: name, Toolset: name})
	}
	const query = "chargeback for Alice"
	ask := func(key *catalog.Key) *router.Selection {
		s, err := f.router.Select(t.Context(), key, &router.Request{Query: query})
		check(t, err)
		return s
	}
	before := ask(keys[1])
	f.teach(keys[0], query, "lookup_sku")
	equal(t, before, ask(keys[1]))
	for range 300 {
		f.teach(keys[1], "zebra", "lookup_sku")
	}
	equal(t, "lookup_sku", names(ask(keys[0]))[0])
}
