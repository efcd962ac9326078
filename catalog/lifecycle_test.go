package catalog_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"toolcrib/catalog"
)

// pay is a tool whose schema has the given ending.
func pay(description, schemaEnd string) catalog.Definition {
	d := def("pay", description)
	d.Parameters = json.RawMessage(`{"type":"object","properties":{"amount":{"type":"number"}}` + schemaEnd + `}`)
	return d
}

const required = `,"required":["amount"]`

func (f *fixture) editPay(e catalog.Edit) {
	f.t.Helper()
	_, _, err := f.Edit(f.t.Context(), ada, at("pay"), e)
	check(f.t, err)
}

// ok takes the results of a write that must succeed.
func (f *fixture) ok(_ any, err error) {
	f.t.Helper()
	check(f.t, err)
}

// payStates lists the states of pay's versions, oldest first.
func (f *fixture) payStates() string {
	var states []string
	for t, n := f.tool("pay"), 1; n <= t.Latest; n++ {
		states = append(states, string(f.Snapshot().State(t, n)))
	}
	return strings.Join(states, " ")
}

func TestWhatAnImportHolds(t *testing.T) {
	with := func(change func(*catalog.Definition)) catalog.Definition {
		d := pay("", "")
		d.HTTP = &catalog.HTTPBinding{Method: "POST", URL: "https://pay.example/v1"}
		change(&d)
		return d
	}
	for reason, next := range map[string]catalog.Definition{
		"":                         with(func(d *catalog.Definition) { d.HTTP.URL += "/b"; d.Description = "Better." }),
		"`amount` is now required": with(func(d *catalog.Definition) { d.Parameters = pay("", required).Parameters }),
		"effect is lowered":        with(func(d *catalog.Definition) { d.Effect = catalog.Write }),
		"can be repeated":          with(func(d *catalog.Definition) { d.Idempotent = true }),
		"https://other.example":    with(func(d *catalog.Definition) { d.HTTP.URL = "https://other.example/v1" }),
	} {
		t.Run(reason, func(t *testing.T) {
			f := newFixture(t)
			f.deliver(from("s", with(func(*catalog.Definition) {})))
			report := f.deliver(from("s", next))
			if reason == "" {
				equal(t, "superseded current", f.payStates())
				return
			}
			equal(t, true, strings.Contains(strings.Join(report.Tools[0].Reasons, ""), reason))
			again := f.deliver(from("s", next))
			equal(t, []any{counts{Held: 1}, report.Revision, "current held"}, []any{countsOf(again), again.Revision, f.payStates()})
		})
	}
}

func TestAdminsDecisionsSurviveImports(t *testing.T) {
	first, breaking, reworded := from("s", pay("One.", "")), from("s", pay("One.", required)), from("s", pay("Two.", ""))
	for _, tt := range []struct {
		name  string
		steps func(*fixture)
		want  string
	}{
		{"an edit", func(f *fixture) {
			f.editPay(catalog.Edit{Description: new("Ours.")})
			f.deliver(first)
		}, "superseded current"},
		{"an edit holds the source's next change", func(f *fixture) {
			f.editPay(catalog.Edit{Description: new("Ours.")})
			f.deliver(reworded)
		}, "superseded current held"},
		{"the source adopts the edit", func(f *fixture) {
			f.editPay(catalog.Edit{Description: new("Two.")})
			f.deliver(reworded)
			f.deliver(first)
		}, "superseded superseded current"},
		{"a rollback", func(f *fixture) {
			f.deliver(reworded)
			f.ok(f.Rollback(t.Context(), ada, at("pay"), 1))
			f.deliver(reworded)
		}, "current superseded"},
		{"a rejection", func(f *fixture) {
			f.deliver(breaking)
			f.ok(f.Reject(t.Context(), ada, at("pay"), 2))
			f.deliver(breaking)
		}, "current rejected"},
		{"a publication", func(f *fixture) {
			f.deliver(breaking)
			f.ok(f.Publish(t.Context(), ada, at("pay"), 2))
			f.deliver(reworded)
		}, "superseded superseded current"},
		{"the source takes back a held change", func(f *fixture) {
			f.deliver(breaking)
			f.deliver(first)
		}, "current rejected"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newFixture(t)
			f.deliver(first)
			tt.steps(f)
			equal(t, tt.want, f.payStates())
		})
	}
}

func TestAdminsTagsExamplesAndPoliciesAreKept(t *testing.T) {
	f := newFixture(t)
	d := pay("One.", "")
	d.Tags, d.Examples = []string{"old", "unwanted"}, []string{"theirs"}
	f.deliver(from("s", d))
	f.ok(f.Patch(t.Context(), ada, at("pay"), catalog.ToolPatch{Tags: []string{"old", "ours"}, Enabled: new(false)}))
	f.editPay(catalog.Edit{Examples: []string{"theirs", "ours"}})
	d.Description, d.Tags, d.Examples = "Two.", []string{"new", "unwanted"}, []string{"newer"}
	f.deliver(from("s", d))
	tool := f.tool("pay")
	equal(t, []any{"Two.", []string{"new", "ours"}, []string{"ours", "newer"}, "disabled"},
		[]any{tool.Current.Description, tool.Tags, tool.Current.Examples, f.Snapshot().Status(tool)})
}

func TestOnlyWhatASourceWithdrewComesBack(t *testing.T) {
	f := newFixture(t)
	both := from("s", def("a", ""), def("b", ""))
	f.deliver(both)
	f.ok(f.Delete(t.Context(), ada, at("a")))
	check(t, f.DeleteSource(t.Context(), ada, at("s")))
	equal(t, nil, f.refs())
	f.deliver(both)
	equal(t, []string{"b@1"}, f.refs())
	f.ok(f.Restore(t.Context(), ada, at("a")))
	equal(t, []string{"a@1", "b@1"}, f.refs())
}

func TestWhichVersionsAreServed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.deliver(from("s", pay("One.", "")))
		f.editPay(catalog.Edit{Description: new("Two.")})
		f.editPay(catalog.Edit{Description: new("Three.")})
		f.editPay(catalog.Edit{Parameters: pay("", required).Parameters})
		equal(t, "superseded superseded current held", f.payStates())
		_, err := f.Rollback(t.Context(), ada, at("pay"), 4)
		refused(t, catalog.Conflict, err)
		_, err = f.Publish(t.Context(), ada, at("pay"), 2)
		refused(t, catalog.Conflict, err)

		set := catalog.Toolset{Name: "old", Filter: catalog.Filter{Names: []string{"pay"}}, Versions: map[string]int{"pay": 4}}
		_, err = f.CreateToolset(t.Context(), ada, set)
		refused(t, catalog.Invalid, err)
		set.Versions["pay"] = 2
		f.ok(f.CreateToolset(t.Context(), ada, set))

		time.Sleep(7 * 24 * time.Hour)
		equal(t, "retired superseded current held", f.payStates())
		scope := f.Snapshot().Scope(&catalog.Key{Toolset: "old"})
		for ref, want := range map[string]string{"pay": "Two.", "pay@3": "Three.", "pay@1": "", "pay@4": "", "pay@5": "", "pay@x": ""} {
			if _, v, err := scope.Resolve(t.Context(), ref); want == "" {
				refused(t, catalog.NotFound, err)
			} else {
				equal(t, want, v.Description)
			}
		}
	})
}

func TestKeysExpireAndRotate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		key, first, err := f.CreateKey(t.Context(), ada, catalog.KeySpec{Name: "app", ExpiresAt: time.Now().Add(2 * time.Hour)})
		check(t, err)
		_, second, err := f.RotateKey(t.Context(), ada, at(key.ID), time.Hour)
		check(t, err)
		works := func(secret string) bool {
			_, err := f.Snapshot().Authenticate(secret)
			return err == nil
		}
		for _, want := range [][2]bool{{true, true}, {false, true}, {false, false}} {
			equal(t, want, [2]bool{works(first), works(second)})
			time.Sleep(time.Hour)
		}
	})
}

func TestAReadOnlyToolsetNeverGetsAnOlderVersionThatWrites(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", pay("", "")))
	f.editPay(catalog.Edit{Effect: new(catalog.Read)})
	f.ok(f.CreateToolset(t.Context(), ada, catalog.Toolset{
		Name: "reads", Filter: catalog.Filter{Effects: []catalog.Effect{catalog.Read}}, Versions: map[string]int{"pay": 1},
	}))
	scope := f.Snapshot().Scope(&catalog.Key{Toolset: "reads"})
	_, v, err := scope.Resolve(t.Context(), "pay")
	check(t, err)
	equal(t, 2, v.Number)
	_, _, err = scope.Resolve(t.Context(), "pay@1")
	refused(t, catalog.NotFound, err)
}

func TestAnEditDoesNotDisplaceAHeldImport(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", pay("", "")))
	f.deliver(from("s", pay("", required)))
	_, _, err := f.Edit(t.Context(), ada, at("pay"), catalog.Edit{Parameters: []byte(`{}`)})
	refused(t, catalog.Conflict, err)
	f.editPay(catalog.Edit{Description: new("Compatible.")})
	equal(t, "superseded held current", f.payStates())
}

func TestTheLastAdminKeyStays(t *testing.T) {
	f := newFixture(t)
	check(t, f.EnsureAdmin(t.Context(), "secret", false))
	refused(t, catalog.Conflict, f.RevokeKey(t.Context(), ada, at(f.Snapshot().Keys()[0].ID)))
}
