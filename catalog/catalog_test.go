package catalog_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

// A hookIndex indexes nothing. Its hook, if any, stands in for embedding.
type hookIndex struct {
	catalog.Prepared
	prepare func(*catalog.Snapshot) error
}

func (ix *hookIndex) Prepare(_ context.Context, s *catalog.Snapshot, _ catalog.Progress) (catalog.Prepared, error) {
	if ix.prepare == nil {
		return ix, nil
	}
	return ix, ix.prepare(s)
}

func (*hookIndex) Serve() {}

var ada = &catalog.Key{ID: "key_ada", Name: "ada", Toolset: catalog.AllTools, Permissions: catalog.Permissions}

func at(name string) catalog.Target { return catalog.Target{Name: name} }

// A fixture is a catalog whose helpers fail the test on an error.
type fixture struct {
	*catalog.Catalog
	t     *testing.T
	index *hookIndex
}

func newFixture(t *testing.T) *fixture { return openFixture(t, storetest.Memory(t)) }

func openFixture(t *testing.T, s *store.Store) *fixture {
	t.Helper()
	index := &hookIndex{}
	c, err := catalog.Open(t.Context(), s, index, catalog.Options{DefaultModel: "none"})
	check(t, err)
	return &fixture{c, t, index}
}

func (f *fixture) deliver(in catalog.Import) *catalog.ImportReport {
	f.t.Helper()
	report, err := f.Import(f.t.Context(), ada, catalog.ImportOptions{}, in)
	check(f.t, err)
	return report
}

func (f *fixture) tool(name string) *catalog.Tool {
	f.t.Helper()
	tool, err := f.Snapshot().Scope(ada).Tool(name)
	check(f.t, err)
	return tool
}

// refs lists the served tools as name@version.
func (f *fixture) refs() []string {
	var refs []string
	for t := range f.Snapshot().Served() {
		refs = append(refs, t.Current.Ref())
	}
	slices.Sort(refs)
	return refs
}

func def(name, description string) catalog.Definition {
	return catalog.Definition{Name: name, Description: description}
}

func from(source string, tools ...catalog.Definition) catalog.Import {
	return catalog.Import{Source: source, Tools: tools}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func refused(t *testing.T, want catalog.Fault, err error) {
	t.Helper()
	if !want.Is(err) {
		t.Errorf("got error %v, want fault %d", err, want)
	}
}

func TestEditsAddVersions(t *testing.T) {
	f := newFixture(t)
	d := def("get_order", "First.")
	d.Parameters = json.RawMessage(`{"type":"object","properties":{"id":{"type":"integer"}}}`)
	_, err := f.Create(t.Context(), ada, d, catalog.Policy{})
	check(t, err)
	before := f.Snapshot()

	_, v, err := f.Edit(t.Context(), ada, at("get_order"), catalog.Edit{Description: new("Second."), Note: "clearer"})
	check(t, err)
	equal(t, []any{2, "ada", "clearer", d.Parameters}, []any{v.Number, v.Author, v.Note, v.Parameters})

	first, err := f.Snapshot().Version(t.Context(), f.tool("get_order"), 1)
	check(t, err)
	equal(t, "First.", first.Description)
	old, _ := before.Scope(ada).Tool("get_order")
	equal(t, 1, old.Version)

	_, _, err = f.Edit(t.Context(), ada, at("get_order"), catalog.Edit{Version: 1, Description: new("Third.")})
	refused(t, catalog.Stale, err)
	_, _, err = f.Edit(t.Context(), ada, at("get_order"), catalog.Edit{Description: new("Second.")})
	check(t, err)
	_, err = f.Create(t.Context(), ada, d, catalog.Policy{})
	refused(t, catalog.Conflict, err)
	_, err = f.Create(t.Context(), ada, def("call_tool", ""), catalog.Policy{})
	refused(t, catalog.Invalid, err)
	equal(t, []string{"get_order@2"}, f.refs())
}

func TestServersSharingStorageLoseNoWrite(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		servers := []*fixture{openFixture(t, open()), openFixture(t, open())}
		servers[0].deliver(from("s", def("a", "")))
		var wg sync.WaitGroup
		for i := range 10 {
			wg.Go(func() {
				if _, _, err := servers[i%2].Edit(t.Context(), ada, at("a"), catalog.Edit{Description: new(fmt.Sprint(i))}); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		for _, f := range servers {
			check(t, f.Refresh(t.Context()))
			equal(t, []string{"a@11"}, f.refs())
		}
	})
}

func TestASlowImportHoldsUpNoOtherWrite(t *testing.T) {
	f := newFixture(t)
	embedding, finish := make(chan struct{}), make(chan struct{})
	announce := sync.OnceFunc(func() { close(embedding) })
	f.index.prepare = func(s *catalog.Snapshot) error {
		if _, err := s.Source("slow"); err == nil {
			announce()
			<-finish
		}
		return nil
	}
	var wg sync.WaitGroup
	wg.Go(func() { f.deliver(from("slow", def("a", ""), def("b", ""))) })
	<-embedding
	f.deliver(from("quick", def("a", "")))
	close(finish)
	wg.Wait()
	equal(t, []string{"a@1", "b@1", "slow_a@1"}, f.refs())
}

func TestRenamesLastAsLongAsTheirProperties(t *testing.T) {
	f := newFixture(t)
	d := def("a", "")
	d.Parameters = json.RawMessage(`{"properties":{"sent<":{},"sent>":{}}}`)
	_, err := f.Create(t.Context(), ada, d, catalog.Policy{})
	check(t, err)
	_, v, err := f.Edit(t.Context(), ada, at("a"), catalog.Edit{Publish: true, Parameters: json.RawMessage(`{"properties":{"sent_lt":{}}}`)})
	check(t, err)
	equal(t, map[string]string{"sent_lt": "sent<"}, v.Renames)
}

func TestANewAdminSecretReplacesTheOld(t *testing.T) {
	f := newFixture(t)
	for _, secret := range []string{"old", "new", "old"} {
		check(t, f.EnsureAdmin(t.Context(), secret, true))
	}
	check(t, f.EnsureAdmin(t.Context(), "made by another server", false))
	_, err := f.Snapshot().Authenticate("old")
	refused(t, catalog.Unauthorized, err)
	key, err := f.Snapshot().Authenticate("new")
	check(t, err)
	equal(t, catalog.Permissions, key.Permissions)
}
