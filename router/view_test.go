package router_test

import (
	"testing"

	"toolcrib/catalog"
	"toolcrib/router"
)

func TestAKeySeesAfterEachWriteWhatItWouldAfterARestart(t *testing.T) {
	db, ctx, admin := newStore(t), t.Context(), catalog.ServerKey
	f := open(t, db)
	f.deliver("shop", shop)
	f.deliver("office", office)
	set := catalog.Toolset{Name: "team", Filter: catalog.Filter{Namespaces: []string{"shop"}, Effects: []catalog.Effect{catalog.Read, catalog.Write}}}
	_, err := f.catalog.CreateToolset(ctx, admin, set)
	check(t, err)
	ask := func(f *fixture) *router.Selection {
		s, err := f.router.Select(ctx, &catalog.Key{Toolset: "team"}, &router.Request{Query: "order food for delivery"})
		check(t, err)
		return s
	}
	source := func(policy catalog.Policy) func() {
		return func() {
			_, err := f.catalog.PatchSource(ctx, admin, catalog.Target{Name: "office"}, catalog.SourcePatch{Policy: &policy})
			check(t, err)
		}
	}
	for _, step := range []struct {
		name  string
		write func()
	}{
		{"a tool is added", func() { f.deliver("shop", shop+"\ntrack_parcel: Follow a delivery.") }},
		{"it is changed", func() { f.deliver("shop", shop+"\ntrack_parcel: Follow the delivery of some food.") }},
		{"it is removed", func() { f.deliver("shop", shop) }},
		{"the toolset changes", func() {
			set.Filter.Namespaces = []string{"office"}
			_, err := f.catalog.ReplaceToolset(ctx, admin, catalog.Target{Name: "team"}, set)
			check(t, err)
		}},
		{"the source becomes destructive", source(catalog.Policy{Effect: catalog.Destructive})},
		{"it no longer is", source(catalog.Policy{})},
		{"it is disabled", source(catalog.Policy{Enabled: new(false)})},
	} {
		t.Run(step.name, func(t *testing.T) {
			before := ask(f)
			step.write()
			got := ask(f)
			equal(t, ask(open(t, db)), got)
			if got.Tokens == before.Tokens {
				t.Error("the write changed nothing in view")
			}
		})
	}
}

func TestAPreviewLeavesOutWhatWasPublishedSinceItBegan(t *testing.T) {
	for name, write := range map[string][2]string{
		"in a known source": {"shop", shop + "\ntrack_parcel: Follow a delivery."},
		"in a new source":   {"post", "track_parcel: Follow a delivery."},
	} {
		t.Run(name, func(t *testing.T) {
			f := stocked(t)
			base := f.catalog.Snapshot()
			f.deliver(write[0], write[1])
			prepared, err := f.router.Prepare(t.Context(), base, nil)
			check(t, err)
			passes, err := prepared.Passes(t.Context(), []*catalog.Check{{Query: "follow my delivery", Tool: "get_order", K: 1}})
			check(t, err)
			equal(t, []bool{true}, passes)
		})
	}
}
