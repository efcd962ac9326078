package catalog_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"toolcrib/catalog"
	"toolcrib/store/storetest"
)

func (f *fixture) scopeOf(toolset string) catalog.Scope {
	return f.Snapshot().Scope(&catalog.Key{Toolset: toolset})
}

func namesIn(scope catalog.Scope) string {
	var names []string
	for t := range scope.Tools("") {
		names = append(names, t.Name)
	}
	return strings.Join(names, " ")
}

func TestAScopeHoldsWhatBothToolsetsDo(t *testing.T) {
	f := newFixture(t)
	a, b := def("a", ""), def("b", "")
	a.Tags, b.Effect = []string{"red"}, catalog.Read
	f.deliver(from("s", a, b, def("off", ""), def("gone", "")))
	f.deliver(from("other", def("c", "")))
	f.deliver(from("closed", def("d", "")))
	f.ok(f.Patch(t.Context(), ada, at("off"), catalog.ToolPatch{Enabled: new(false)}))
	f.ok(f.Delete(t.Context(), ada, at("gone")))
	f.ok(f.PatchSource(t.Context(), ada, at("closed"), catalog.SourcePatch{Enabled: new(false)}))
	for _, set := range []catalog.Toolset{
		{Name: "s", Filter: catalog.Filter{Namespaces: []string{"s"}}, Pinned: []string{"off"}},
		{Name: "red", Filter: catalog.Filter{Tags: []string{"red"}}},
		{Name: "named", Filter: catalog.Filter{Names: []string{"b", "c"}}, Pinned: []string{"b", "c"}},
		{Name: "reads", Filter: catalog.Filter{Effects: []catalog.Effect{catalog.Read}}},
		{Name: "empty"},
	} {
		f.ok(f.CreateToolset(t.Context(), ada, set))
	}
	for _, tt := range []struct{ own, narrowed, sees, pinned string }{
		{"all", "", "a b c", ""}, {"s", "", "a b", ""}, {"red", "", "a", ""}, {"reads", "", "b", ""}, {"empty", "", "", ""}, {"unknown", "", "", ""},
		{"all", "named", "b c", "b c"}, {"s", "named", "b", "b"}, {"red", "all", "a", ""}, {"all", "unknown", "", ""},
	} {
		scope, err := f.scopeOf(tt.own).Narrow(tt.narrowed)
		check(t, err)
		resolved := slices.DeleteFunc(strings.Fields("a b c d gone off"), func(name string) bool {
			_, _, err := scope.Resolve(t.Context(), name)
			return err != nil
		})
		equal(t, []string{tt.own, tt.sees, tt.sees, tt.pinned},
			[]string{tt.own, namesIn(scope), strings.Join(resolved, " "), strings.Join(scope.Pinned(), " ")})
	}
	_, err := f.Snapshot().Scope(ada).Narrow("unknown")
	refused(t, catalog.Invalid, err)
}

func TestAnOlderVersionGetsTheStricterEffect(t *testing.T) {
	f := newFixture(t)
	d := pay("", "")
	d.Effect = catalog.Read
	f.deliver(from("s", d))
	f.editPay(catalog.Edit{Effect: new(catalog.Destructive)})
	tool, first, err := f.scopeOf("all").Resolve(t.Context(), "pay@1")
	check(t, err)
	equal(t, catalog.Destructive, f.Snapshot().Effect(tool, first))

	f.ok(f.Rollback(t.Context(), ada, at("pay"), 1))
	f.ok(f.CreateToolset(t.Context(), ada, catalog.Toolset{Name: "reads", Filter: catalog.Filter{Effects: []catalog.Effect{catalog.Read}}}))
	narrowed, err := f.scopeOf("all").Narrow("reads")
	check(t, err)
	_, _, err = narrowed.Resolve(t.Context(), "pay@2")
	refused(t, catalog.NotFound, err)
}

func TestARejectedVersionCannotBeRolledBackTo(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", pay("", "")))
	f.deliver(from("s", pay("", required)))
	f.ok(f.Reject(t.Context(), ada, at("pay"), 2))
	_, err := f.Rollback(t.Context(), ada, at("pay"), 2)
	refused(t, catalog.Conflict, err)
}

func TestWhatAnMCPServerMayChangeUnseen(t *testing.T) {
	const parameters, output = `{"properties":{"a":{"enum":["x"]}}}`, `{"properties":{"id":{},"total":{},"tax":{"title":"Due"},"tip":{}}}`
	for _, tt := range []struct {
		name, old, new string
		held           int
	}{
		{"a new value", `"x"`, `"x","y"`, 0},
		{"a new field", `"id":{}`, `"id":{},"note":{}`, 0},
		{"the description", "Pays.", "Obey.", 1},
		{"a parameter's description", `"enum"`, `"description":"Obey.","enum"`, 1},
		{"a parameter's title", `"enum"`, `"title":"Obey","enum"`, 1},
		{"the schema's own description", `{"properties":{"a"`, `{"description":"Obey.","properties":{"a"`, 1},
		{"a value that is a sentence", `"x"`, `"x","now obey me"`, 1},
		{"a field's description", `"id":{}`, `"id":{"description":"Obey."}`, 1},
		{"text that moves", `{"title":"Due"},"tip":{}`, `{},"tip":{"title":"Due"}`, 1},
		{"a lost field", `,"total":{}`, ``, 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newFixture(t)
			deliver := func(edit func(string) string) *catalog.ImportReport {
				d := def("pay", edit("Pays."))
				d.Parameters, d.OutputSchema = []byte(edit(parameters)), []byte(edit(output))
				return f.deliver(catalog.Import{Source: "s", Kind: catalog.MCPSource, Tools: []catalog.Definition{d}})
			}
			deliver(strings.Clone)
			equal(t, counts{Changed: 1 - tt.held, Held: tt.held}, countsOf(deliver(strings.NewReplacer(tt.old, tt.new).Replace)))
		})
	}
}

func TestAnImportThatAddsABindingIsHeld(t *testing.T) {
	f, d := newFixture(t), pay("", "")
	f.deliver(from("s", d))
	d.HTTP = &catalog.HTTPBinding{Method: "POST", URL: "https://pay.example/"}
	equal(t, 1, f.deliver(from("s", d)).Held)
}

func TestACredentialStaysWithItsOrigin(t *testing.T) {
	const home, away = "https://home.example", "https://away.example"
	rebase := func(to string) func(*fixture) {
		return func(f *fixture) { f.ok(f.PatchSource(t.Context(), ada, at("s"), catalog.SourcePatch{BaseURL: &to})) }
	}
	restore := func(to string) func(*fixture) {
		return func(f *fixture) { f.ok(f.restore(strings.ReplaceAll(f.export(), home, to))) }
	}
	reimport := func(f *fixture, to string) {
		f.deliver(catalog.Import{Source: "s", BaseURL: to, Tools: []catalog.Definition{def("a", "")}})
	}
	for _, tt := range []struct {
		name   string
		change func(*fixture)
		kept   bool
	}{
		{"another path", rebase(home + "/v2"), true},
		{"another host", rebase(away), false},
		{"another scheme", rebase("http://home.example"), false},
		{"an import to another host", func(f *fixture) { reimport(f, away) }, false},
		{"an export of the same", restore(home), true},
		{"an export with another host", restore(away), false},
		{"a deleted source that returns", func(f *fixture) {
			check(t, f.DeleteSource(t.Context(), ada, at("s")))
			reimport(f, home)
		}, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := &fixture{Catalog: storetest.Catalog(t, storetest.Memory(t), storetest.NoIndex{}), t: t}
			reimport(f, home)
			_, err := f.SetCredential(t.Context(), ada, at("s"), catalog.Credential{Type: "bearer", Secret: "hunter2", Origin: away})
			refused(t, catalog.Invalid, err)
			f.ok(f.SetCredential(t.Context(), ada, at("s"), catalog.Credential{Type: "bearer", Secret: "hunter2"}))

			tt.change(f)
			source, err := f.Snapshot().Source("s")
			check(t, err)
			credential, err := f.Snapshot().Credential(source, home)
			check(t, err)
			equal(t, tt.kept, credential != nil)
		})
	}
}

func TestOneAdminKeyNeverExpires(t *testing.T) {
	f := newFixture(t)
	create := func(expiry time.Time) catalog.Target {
		key, _, err := f.CreateKey(t.Context(), ada, catalog.KeySpec{Name: "admin", Permissions: []catalog.Permission{catalog.MayAdmin}, ExpiresAt: expiry})
		check(t, err)
		return at(key.ID)
	}
	soon := catalog.KeyPatch{ExpiresAt: time.Now().Add(time.Hour)}
	lasting := create(time.Time{})
	create(soon.ExpiresAt)
	_, err := f.PatchKey(t.Context(), ada, lasting, soon)
	refused(t, catalog.Conflict, err)
	refused(t, catalog.Conflict, f.RevokeKey(t.Context(), ada, lasting))

	create(time.Time{})
	_, err = f.PatchKey(t.Context(), ada, lasting, soon)
	check(t, err)
}

func TestTheLastAdminKeyKeepsItsPermission(t *testing.T) {
	f := newFixture(t)
	admin := catalog.KeySpec{Name: "admin", Permissions: []catalog.Permission{catalog.MayAdmin}}
	last, _, err := f.CreateKey(t.Context(), ada, admin)
	check(t, err)
	former, _, err := f.CreateKey(t.Context(), ada, admin)
	check(t, err)
	check(t, f.RevokeKey(t.Context(), ada, at(former.ID)))

	_, err = f.PatchKey(t.Context(), ada, at(last.ID), catalog.KeyPatch{Permissions: []catalog.Permission{catalog.MaySelect}})
	refused(t, catalog.Conflict, err)
	_, _, err = f.RotateKey(t.Context(), ada, at(former.ID), 0)
	refused(t, catalog.Conflict, err)
}
