package catalog_test

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"toolcrib/catalog"
)

type counts struct{ Added, Changed, Unchanged, Removed, Held, Skipped int }

func countsOf(r *catalog.ImportReport) counts {
	return counts{r.Added, r.Changed, r.Unchanged, r.Removed, r.Held, len(r.Skipped)}
}

func TestImportingAgain(t *testing.T) {
	a, b := def("a", "Does A."), def("b", "Does B.")
	broken, moved := b, b
	broken.Parameters = json.RawMessage(`{"$ref":"file:///schema.json"}`)
	moved.Namespace = "elsewhere"
	prune := catalog.ImportOptions{Prune: true}
	for _, tt := range []struct {
		name    string
		again   catalog.Import
		options catalog.ImportOptions
		want    counts
		refs    string
	}{
		{name: "the same changes nothing", again: from("s", b, a), want: counts{Unchanged: 2}, refs: "a@1 b@1"},
		{name: "a change adds a version", again: from("s", a, def("b", "Does more.")), want: counts{Changed: 1, Unchanged: 1}, refs: "a@1 b@2"},
		{name: "a missing tool stays", again: from("s", a), want: counts{Unchanged: 1}, refs: "a@1 b@1"},
		{name: "an entry that broke is skipped", again: from("s", a, broken), want: counts{Unchanged: 1, Skipped: 1}, refs: "a@1 b@1"},
		{name: "a namesake is another tool", again: from("s", a, b, moved), want: counts{Added: 1, Unchanged: 2}, refs: "a@1 b@1 elsewhere_b@1"},
		{name: "a repeated entry is skipped", again: from("s", a, def("a", "Other.")), want: counts{Unchanged: 1, Skipped: 1}, refs: "a@1 b@1"},
		{"prune removes a missing tool", from("s", a), prune, counts{Unchanged: 1, Removed: 1}, "a@1"},
		{"a moved tool keeps its name", from("s", a, moved), prune, counts{Changed: 1, Unchanged: 1}, "a@1 b@1"},
		{"a dry run writes nothing", from("s", def("c", "")), catalog.ImportOptions{Prune: true, DryRun: true}, counts{Added: 1, Removed: 2}, "a@1 b@1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newFixture(t)
			f.deliver(from("s", a, b))
			report, err := f.Import(t.Context(), ada, tt.options, tt.again)
			check(t, err)
			equal(t, tt.want, countsOf(report))
			equal(t, strings.Fields(tt.refs), f.refs())
			wrote := !tt.options.DryRun && tt.want.Added+tt.want.Changed+tt.want.Removed > 0
			equal(t, wrote, report.Revision == 3)
		})
	}
}

func TestAnImportSaysWhenCallsHaveNowhereToGo(t *testing.T) {
	f := newFixture(t)
	warned := func(server, baseURL string) bool {
		in := from("s", def("a", "Does A."))
		in.BaseURL, in.Tools[0].HTTP = baseURL, &catalog.HTTPBinding{Method: "GET", URL: "/a", Server: server}
		report, err := f.Import(t.Context(), ada, catalog.ImportOptions{}, in)
		check(t, err)
		return strings.Contains(strings.Join(report.Also, "\n"), "sources set s --base-url")
	}
	equal(t, true, warned("/api", ""))
	equal(t, false, warned("https://example.com/api", ""))
	equal(t, false, warned("/api", "https://example.com"))
	equal(t, false, warned("/api", "")) // the base URL is remembered
}

func TestASourceKeepsItsKind(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", def("a", "")))
	check(t, f.DeleteSource(t.Context(), ada, at("s")))
	_, err := f.Import(t.Context(), ada, catalog.ImportOptions{}, catalog.Import{Source: "s", Kind: catalog.MCPSource})
	refused(t, catalog.Conflict, err)
	equal(t, true, strings.Contains(err.Error(), "imported tools, even once that is deleted"))
}

func TestADoubtfulFileRemovesNothing(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", def("a", ""), def("b", "")))
	for _, in := range []catalog.Import{from("s", def("a", ""), def("", "A typo.")), from("s", def("", ""))} {
		_, err := f.Import(t.Context(), ada, catalog.ImportOptions{Prune: true}, in)
		refused(t, catalog.Invalid, err)
	}
	equal(t, []string{"a@1", "b@1"}, f.refs())
}

func TestAnImportThatCannotBeEmbeddedChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.index.prepare = func(*catalog.Snapshot) error { return errors.New("down") }
	if _, err := f.Import(t.Context(), ada, catalog.ImportOptions{}, from("s", def("a", ""))); err == nil {
		t.Fatal("the import succeeded")
	}
	check(t, f.Refresh(t.Context()))
	equal(t, nil, f.refs())
}

func TestNames(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("first", def("search", "")))
	want := map[string]string{
		"files.read": "my_api_files_read", // files_read comes later, but is that tool's own name
		"files_read": "files_read", "search": "my_api_search", "call_tool": "my_api_call_tool",
		"créer un reçu": "creer_un_recu", "3d-print": "_3d-print",
	}
	in := from("my api")
	for _, name := range slices.Sorted(maps.Keys(want)) {
		in.Tools = append(in.Tools, def(name, ""))
	}
	f.deliver(in)
	for original, name := range want {
		equal(t, original, f.tool(name).OriginalName)
	}
}

func TestAnyNamesBecomeValidAndStable(t *testing.T) {
	valid := regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}@1$`)
	rapid.Check(t, func(rt *rapid.T) {
		names := rapid.SliceOfDistinct(rapid.StringMatching(`(x{62})?[a1_.é日-]{1,4}`), rapid.ID).Draw(rt, "names")
		f := newFixture(t)
		for _, source := range []string{"x", "日本", "x", "日本"} {
			in := from(source)
			for _, name := range names {
				in.Tools = append(in.Tools, def(name, ""))
			}
			f.deliver(in)
		}
		if refs := f.refs(); len(refs) != 2*len(names) || slices.ContainsFunc(refs, func(r string) bool { return !valid.MatchString(r) }) {
			rt.Fatalf("got %q", refs)
		}
	})
}

func TestEffectsFromNames(t *testing.T) {
	f := newFixture(t)
	for name, want := range map[string]catalog.Effect{
		"deleteUser": catalog.Destructive, "PostRefunds": catalog.Destructive, "mail.send": catalog.Destructive,
		"list.delete": catalog.Destructive, "list_refunds": catalog.Write, "update_sender": catalog.Write, "get_order": catalog.Write,
	} {
		tool, err := f.Create(t.Context(), ada, def(name, ""), catalog.Policy{})
		check(t, err)
		equal(t, name+" "+string(want), name+" "+string(tool.Current.Effect))
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"getHTTPStatus_v2": "get HTTP Status v2", "listURLs": "list URLs", "S3Bucket": "S3 Bucket",
		"мойЗаказ, हिन्दी!": "мой Заказ हिन्दी",
	} {
		equal(t, strings.Fields(want), slices.Collect(catalog.Words(text)))
	}
}
