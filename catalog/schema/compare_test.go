package schema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func isBreaking(changes []Change) bool {
	return slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking })
}

const (
	catBranch = `{"type":"object","properties":{"kind":{"const":"cat"}},"required":["kind"]}`
	dogBranch = `{"type":"object","properties":{"kind":{"const":"dog"}},"required":["kind"]}`
)

// Each case gives the schemas of a parameter p. A breaking change is marked with "!".
var differences = []struct{ name, before, after, want string }{
	{"key order and spelling of numbers", `{"minimum":1.0,"type":"number"}`, `{"type":"number","minimum":10e-1}`, ""},
	{"description", `{"description":"a"}`, `{"description":"b"}`, "`p` has a new description"},
	{"newly required", `{"properties":{"a":{}}}`, `{"properties":{"a":{}},"required":["a"]}`, "!`p.a` is now required"},
	{"no longer required", `{"required":["a"]}`, `{}`, "`p.a` is no longer required"},
	{"removed and added", `{"properties":{"a":{"type":"string"}}}`, `{"properties":{"b":{"type":"null"}}}`, "!`p.a` was removed; `p.b` was added"},
	{"renamed", `{"properties":{"userId":{}}}`, `{"properties":{"user_id":{"title":"x"}}}`, "!`p.userId` was renamed to `user_id`"},
	{"added to a closed object", `{"additionalProperties":false}`, `{"additionalProperties":false,"properties":{"a":{}}}`, "`p.a` was added"},
	{"added to a map", `{"additionalProperties":true}`, `{"properties":{"a":{"type":"null"}}}`, "!`p.a` was added, and allows less than that name could hold before"},
	{"closed", `{}`, `{"additionalProperties":false}`, "!`p` no longer allows other properties"},
	{"enum in items", `{"items":{"enum":["a","b"]}}`, `{"items":{"enum":["a","c"]}}`, "!`p[]` no longer allows \"b\"; `p[]` now also allows \"c\""},
	{"huge exponent", `{"enum":[1e999999999,1]}`, `{"enum":[10e999999998]}`, "!`p` no longer allows 1"},
	{"bound beyond floats", `{"maximum":9007199254740993}`, `{"maximum":9007199254740992}`, "!`p` now has maximum 9007199254740992, not maximum 9007199254740993"},
	{"wider type", `{"type":"integer"}`, `{"type":"number"}`, "`p` now takes number, where it took integer"},
	{"pattern", `{}`, `{"pattern":"^a"}`, "!`p` now has pattern \"^a\""},
	{"format", `{"format":"date"}`, `{"format":"uri"}`, "!`p` now has format \"uri\", not format \"date\""},
	{"default", `{"default":1}`, `{"default":2}`, "!`p` now defaults to 2, not 1"},
	{"made nullable", `{"type":"string"}`, `{"anyOf":[{"type":"string"},{"type":"null"}]}`, "`p` now also allows null"},
	{"type list as a union", `{"type":["string","null"]}`, `{"anyOf":[{"type":"null"},{"type":"string"}]}`, "the schema is written differently, and accepts all that it did"},
	{"new tagged branch", `{"oneOf":[` + catBranch + `]}`, `{"oneOf":[` + dogBranch + `,` + catBranch + `]}`, "`p` now also allows an object whose `kind` is \"dog\""},
	{"lost branch", `{"anyOf":[` + dogBranch + `,` + catBranch + `]}`, catBranch, "!`p` no longer allows an object whose `kind` is \"dog\""},
	{"overlapping oneOf", `{"oneOf":[{"type":"integer"}]}`, `{"oneOf":[{"type":"integer"},{"type":"number"}]}`, "!`p` has changed alternatives, and a value that meets two of them is refused; `p` now also allows number"},
	{"wider under not", `{"not":{"enum":[1]}}`, `{"not":{"enum":[1,2]}}`, "!`p` has a new or changed \"not\" rule"},
	{"moved to a definition", `{"type":"string"}`, `{"$ref":"#/properties/p/$defs/a","$defs":{"a":{"type":"string"}}}`, "the schema is written differently, and accepts all that it did"},
	{"inside a cycle", `{"properties":{"up":{"$ref":"#"},"n":{}}}`, `{"properties":{"up":{"$ref":"#"},"n":{"minLength":1}}}`, "!`p.n` now has minLength 1"},
}

func TestChangesAreToldInWords(t *testing.T) {
	for _, tt := range differences {
		t.Run(tt.name, func(t *testing.T) {
			before, _ := normalized(t, `{"properties":{"p":`+tt.before+`}}`)
			after, _ := normalized(t, `{"properties":{"p":`+tt.after+`}}`)
			var got []string
			for _, c := range Compare(before, after) {
				got = append(got, map[bool]string{true: "!"}[c.Breaking]+c.Message)
			}
			if diff := cmp.Diff(tt.want, strings.Join(got, "; ")); diff != "" {
				t.Errorf("changes (-want +got):\n%s", diff)
			}
		})
	}
}

// web returns a schema of n definitions, each made from a template with references to two others.
func web(t testing.TB, n int, template, leaf string) []byte {
	var defs strings.Builder
	for i := range n {
		ref := func(j int) string { return fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, min(j, n)) }
		fmt.Fprintf(&defs, `"d%d":`+template+`,`, i, ref(i+1), ref(i+2))
	}
	out, _ := normalized(t, fmt.Sprintf(`{"properties":{"p":{"$ref":"#/$defs/d0"}},"$defs":{%s"d%d":%s}}`, &defs, n, leaf))
	return out
}

func TestTangledSchemasAreBounded(t *testing.T) {
	const linked = `{"properties":{"a":%s,"b":%s,"up":{"$ref":"#"}}}`
	narrow, wide := web(t, 1000, linked, `{"maximum":1}`), web(t, 1000, linked, `{"maximum":2}`)
	if isBreaking(Compare(narrow, wide)) || !isBreaking(Compare(wide, narrow)) {
		t.Error("a change at the far end of 1,000 definitions was misjudged")
	}
	const forked = `{"anyOf":[%s,%s]}`
	changes := Compare(web(t, 100, forked, `{"maximum":1}`), web(t, 100, forked, `{"maximum":2}`))
	if last := changes[len(changes)-1]; !last.Breaking || !strings.Contains(last.Message, "too intricate") {
		t.Errorf("exponentially many alternatives gave %v", last)
	}
}

func BenchmarkCompare(b *testing.B) {
	for name, template := range map[string]string{"linked": `{"properties":{"a":%s,"b":%s}}`, "past the budget": `{"anyOf":[%s,%s]}`} {
		before, after := web(b, 5000, template, `{"maximum":1}`), web(b, 5000, template, `{"maximum":2}`)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Compare(before, after)
			}
		})
	}
}

func FuzzCompare(f *testing.F) {
	for _, tt := range differences {
		f.Add(`{"properties":{"p":`+tt.before+`}}`, `{"properties":{"p":`+tt.after+`}}`)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		Compare([]byte(a), []byte(b))
		before, _, errBefore := Normalize([]byte(a), Limits{})
		after, _, errAfter := Normalize([]byte(b), Limits{})
		if errBefore != nil || errAfter != nil {
			return
		}
		if changes := Compare(before, before); changes != nil {
			t.Errorf("%s differs from itself: %v", before, changes)
		}
		if there, back := Compare(before, after), Compare(after, before); (there == nil) != (back == nil) {
			t.Errorf("one way gives %v, the other %v", there, back)
		}
	})
}

func TestWhatBreaksAReaderOfResults(t *testing.T) {
	const order = `{"type":"object","properties":{"id":{"type":"integer"},"parent":{"$ref":"#"}}}`
	for _, tt := range []struct{ name, before, after, want string }{
		{"a new field", order, strings.Replace(order, `"id"`, `"note":{},"id"`, 1), ""},
		{"a lost field", order, strings.Replace(order, `"id"`, `"key"`, 1), "`result.id` was removed"},
		{"a new type", order, strings.Replace(order, "integer", "string", 1), "`result.id` is now string, where it was integer"},
		{"a narrower type", `{"type":"number"}`, `{"type":"integer"}`, ""},
		{"cut off", order, `{"type":"object"}`, ""},
		{"a first schema", ``, order, ""},
		{"a lost alternative", `{"anyOf":[` + catBranch + `,{"type":"null"}]}`, catBranch, ""},
		{"in a list that may be null", `{"anyOf":[{"type":"null"},{"type":"array","items":` + catBranch + `}]}`,
			`{"type":["array","null"],"items":{"type":"object","properties":{"sort":{}}}}`, "`result[].kind` was removed"},
	} {
		var got []string
		for _, c := range CompareResults([]byte(tt.before), []byte(tt.after)) {
			got = append(got, c.Message)
		}
		if got := strings.Join(got, "; "); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
