package catalog_test

import (
	"strings"
	"testing"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

func (f *fixture) export() string {
	e, err := f.Snapshot().Export(f.t.Context())
	check(f.t, err)
	return string(e.Text())
}

func (f *fixture) restore(export string) (*catalog.ImportReport, error) {
	return f.ImportExport(f.t.Context(), ada, catalog.ImportOptions{}, []byte(export))
}

// lived returns a catalog with a bit of everything.
func lived(t *testing.T) *fixture {
	f := newFixture(t)
	odd := def("odd.one", "<b>&</b>")
	odd.Parameters = []byte(`{"properties":{"z<":{"maximum":9007199254740993},"a":{}}}`)
	f.deliver(catalog.Import{Source: "s", BaseURL: "https://s.example", Tools: []catalog.Definition{pay("One.", ""), odd, def("gone", "")}})
	f.editPay(catalog.Edit{Description: new("Two."), Note: "clearer"})
	f.editPay(catalog.Edit{Parameters: pay("", required).Parameters})
	f.ok(f.Delete(t.Context(), ada, at("gone")))
	f.ok(f.Patch(t.Context(), ada, at("odd_one"), catalog.ToolPatch{Replacement: "pay", Policy: &catalog.Policy{Effect: catalog.Read}}))
	f.ok(f.CreateToolset(t.Context(), ada, catalog.Toolset{Name: "t", Filter: catalog.Filter{Names: []string{"pay"}}, Versions: map[string]int{"pay": 1}}))
	f.ok(f.SaveCheck(t.Context(), ada, catalog.Check{Query: "settle up", Tool: "pay"}))
	check(t, f.EnsureAdmin(t.Context(), "secret", true))
	return f
}

func TestAnExportRestoresWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		origin, f := lived(t), openFixture(t, open())
		export := origin.export()
		equal(t, false, strings.Contains(export, origin.Snapshot().Keys()[0].Hash))
		f.ok(f.restore(export))
		equal(t, export, openFixture(t, open()).export())

		again, err := f.restore(export)
		check(t, err)
		equal(t, []any{counts{Unchanged: 3}, int64(2)}, []any{countsOf(again), again.Revision})

		origin.editPay(catalog.Edit{Description: new("Four.")})
		f.ok(f.restore(origin.export()))
		equal(t, origin.export(), f.export())
		_, err = f.restore(export)
		refused(t, catalog.Conflict, err)
	})
}

func TestADamagedExportChangesNothing(t *testing.T) {
	export := lived(t).export()
	for _, tt := range []struct{ old, new, want string }{
		{`"toolcrib_export": 1`, `"toolcrib_export": 2`, "newer Toolcrib"},
		{`"latest": 3`, `"latest": 4`, `tool "pay": versions`},
		{`"name": "gone"`, `"name": "go ne"`, `tool "go ne": name`},
		{`"name": "s"`, `"name": "z"`, "not among the sources"},
		{`"name": "t"`, `"name": "all"`, "taken"},
		{`"effect": "read"`, `"effect": "none"`, "policy.effect"},
		{`"pay": 1`, `"pay": 3`, "never been current"},
		{`"note"`, `"nota"`, "nota"},
	} {
		f := newFixture(t)
		if _, err := f.restore(strings.Replace(export, tt.old, tt.new, 1)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.new, err, tt.want)
		}
		equal(t, 1, f.Snapshot().Revision)
	}
}

func TestARestartChangesNoVersion(t *testing.T) {
	s, d := storetest.Memory(t), def("a", "")
	d.OutputSchema = []byte(`{}`)
	f := openFixture(t, s)
	f.deliver(from("s", d))
	equal(t, f.export(), openFixture(t, s).export())
}
