package eval

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"toolcrib/router"
)

func TestRun(t *testing.T) {
	alphabet := func(context.Context, *router.Request) (*router.Selection, error) {
		s := &router.Selection{Tokens: router.Tokens{Selected: 1, Catalog: 4}}
		for _, r := range "abcdefghijk" {
			s.Matches = append(s.Matches, router.Match{Name: string(r), OriginalName: "api." + string(r)})
		}
		return s, nil
	}
	got, err := Run(t.Context(), []Case{
		{ID: "first", Tools: []string{"api.a"}}, // nDCG 1
		{ID: "half", Tools: []string{"g", "z"}}, // nDCG (1/3) / (1 + 1/log2(3)) = 0.2044
		{ID: "eleventh", Tools: []string{"k"}},
		{ID: "small talk"},
	}, router.Hybrid, alphabet)
	if err != nil {
		t.Fatal(err)
	}
	found := []string{"a", "b", "c"}
	want := &Report{
		Queries: 3, WithoutTools: 1, RecallAt5: 0.3333, RecallAt10: 0.5, CompleteAt10: 0.3333, NDCGAt10: 0.4015, TokensSaved: 0.75,
		Misses: []Miss{{ID: "eleventh", Missing: []string{"k"}, Found: found}, {ID: "half", Missing: []string{"z"}, Found: found}},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Miss{}), cmpopts.IgnoreFields(Report{}, "P50", "P95")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestParseCases(t *testing.T) {
	const a, b = `{"id":7,"query":"a","tools":["x","x"]}`, `{"query":"b","tools":[]}`
	want := []Case{{ID: "7", Query: "a", Tools: []string{"x"}}, {ID: "line 3", Query: "b"}}
	for _, file := range []string{a + "\n\n" + b, "\ufeff" + a + "\r\n \r\n" + b + "\r\n", "[\n" + a + ",\n" + b + "]"} {
		got, err := ParseCases([]byte(file))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", file, err, diff)
		}
	}
	for file, want := range map[string]string{
		a + "\n{\"query\":":         "line 2",
		a + "\n" + `{"query":"b"}`:  `line 2: list the right tools`,
		`{"query":"b","tools":"x"}`: "line 1: found a string",
		`{"tools":["x"]}`:           `line 1: give the request`,
		"[" + a:                     "not closed",
		a + "]" + b:                 "after line 1",
	} {
		if _, err := ParseCases([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzParseCases(f *testing.F) {
	f.Add([]byte(`[{"id":1,"query":"a","tools":["x"]}, {"messages":[{"role":"user"}],"tools":[]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		cases, _ := ParseCases(data)
		for _, c := range cases {
			if c.ID == "" || c.Query == "" && len(c.Messages) == 0 {
				t.Fatalf("accepted %+v", c)
			}
		}
	})
}
