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
	list := func(defs ...catalog.Definition) []catalog.Definition { return defs }
	for _, tt := range []struct {
		name  string
		again catalog.Import
		want  counts
		refs  string
	}{
		{"the same changes nothing", catalog.Import{Tools: list(b, a)}, counts{Unchanged: 2}, "a@1 b@1"},
		{"a change adds a version", catalog.Import{Tools: list(a, def("b", "Does more."))}, counts{Changed: 1, Unchanged: 1}, "a@1 b@2"},
		{"a missing tool stays", catalog.Import{Tools: list(a)}, counts{Unchanged: 1}, "a@1 b@1"},
		{"prune removes it", catalog.Import{Tools: list(a), Prune: true}, counts{Unchanged: 1, Removed: 1}, "a@1"},
		{"an entry that broke is skipped", catalog.Import{Tools: list(a, broken)}, counts{Unchanged: 1, Skipped: 1}, "a@1 b@1"},
		{"a moved tool keeps its name", catalog.Import{Tools: list(a, moved), Prune: true}, counts{Changed: 1, Unchanged: 1}, "a@1 b@1"},
		{"a namesake is another tool", catalog.Import{Tools: list(a, b, moved)}, counts{Added: 1, Unchanged: 2}, "a@1 b@1 elsewhere_b@1"},
		{"a repeated entry is skipped", catalog.Import{Tools: list(a, def("a", "Other."))}, counts{Unchanged: 1, Skipped: 1}, "a@1 b@1"},
		{"a dry run writes nothing", catalog.Import{Tools: list(def("c", "")), Prune: true, DryRun: true}, counts{Added: 1, Removed: 2}, "a@1 b@1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := newFixture(t)
			f.deliver(from("s", a, b))
			tt.again.Source = "s"
			report := f.deliver(tt.again)
			equal(t, tt.want, countsOf(report))
			equal(t, strings.Fields(tt.refs), f.refs())
			wrote := !tt.again.DryRun && tt.want.Added+tt.want.Changed+tt.want.Removed > 0
			equal(t, wrote, report.Revision == 2)
		})
	}
}

func TestADoubtfulFileRemovesNothing(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", def("a", ""), def("b", "")))
	for _, in := range []catalog.Import{from("s", def("a", ""), def("", "A typo.")), from("s", def("", ""))} {
		in.Prune = true
		_, err := f.Import(t.Context(), "ada", in)
		refused(t, catalog.Invalid, err)
	}
	equal(t, []string{"a@1", "b@1"}, f.refs())
}

func TestAnEditSurvivesARepeatedImport(t *testing.T) {
	f := newFixture(t)
	f.deliver(from("s", def("a", "Theirs.")))
	_, err := f.Edit(t.Context(), "ada", "a", 0, catalog.Edit{Description: new("Ours.")})
	check(t, err)
	f.deliver(from("s", def("a", "Theirs.")))
	equal(t, "Ours.", f.tool("a").Current.Description)
}

func TestAnImportThatCannotBeEmbeddedChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.index.prepare = func([]*catalog.Tool) error { return errors.New("down") }
	if _, err := f.Import(t.Context(), "ada", from("s", def("a", ""))); err == nil {
		t.Fatal("the import succeeded")
	}
	check(t, f.Refresh(t.Context()))
	equal(t, 0, f.Snapshot().Revision)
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
	equal(t, 5, len(f.deliver(in).Renamed))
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
		"list_refunds": catalog.Write, "update_sender": catalog.Write, "get_order": catalog.Write,
	} {
		tool, err := f.Create(t.Context(), "ada", def(name, ""))
		check(t, err)
		equal(t, name+" "+string(want), name+" "+string(tool.Current.Effect))
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"getHTTPStatus_v2": "get HTTP Status v2", "listURLs": "list URLs", "S3Bucket": "S3 Bucket",
		"мойЗаказ, हिन्दी!": "мой Заказ हिन्दी",
	} {
		equal(t, strings.Fields(want), catalog.Words(text))
	}
}
