package schema

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"toolcrib/catalog/schema/tree"
)

// many joins n copies of a template, each with its number.
func many(n int, template string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(template, i)
	}
	return strings.Join(parts, ",")
}

func TestShrinkGivesUpTheLeastUsefulFirst(t *testing.T) {
	long, fields := strings.Repeat("word ", 2000), many(600, `"f%d":{"type":"string"}`)
	for _, tt := range []struct{ name, in, want string }{
		{"small enough", `{"examples":[1]}`, ""},
		{"unused definitions", `{"examples":["` + long[:5000] + `"]}`, `{"examples":["` + long[:5000] + `"]}`},
		{"examples", `{"description":"Kept.","examples":["` + long + `"]}`, `{"description":"Kept."}`},
		{"later sentences", `{"description":"First, e.g. this. Then ` + long + `"}`, `{"description":"First, e.g. this."}`},
		{"long enums", `{"enum":[` + many(2000, "%d") + `]}`, `{"type":"integer","description":"One of 0, 1, 2, 3, 4, 5, 6, 7 and 1992 more"}`},
		{
			"deep optional structure",
			`{"properties":{"a":{"type":"array","items":{"type":"object","required":["f99"],"properties":{` + fields + `}}}}}`,
			`{"properties":{"a":{"type":"array","items":{"type":"object"},"description":"Fields: f99 (required), f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10 and 588 more."}}}`,
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			whole, _ := normalized(t, `{"properties":{"p":`+tt.in+`},"$defs":{"unused":{"description":"`+long[:min(len(tt.in)*2, len(long))]+`"}}}`)
			want := ""
			if tt.want != "" {
				want = `{"type":"object","properties":{"p":` + tt.want + `}}`
			}
			if got := Shrink(whole); string(got) != want {
				t.Errorf("got  %.300s\nwant %s", got, want)
			}
		})
	}
}

func TestShrinkKeepsWhatIsRequired(t *testing.T) {
	whole, _ := normalized(t, `{"required":["p"],"properties":{"p":{"properties":{`+many(600, `"f%d":{"type":"string"}`)+`}}}}`)
	if got := Shrink(whole); got != nil {
		t.Errorf("a required object became %.300s", got)
	}
}

func TestShrinkOnlyLoosens(t *testing.T) {
	longEnum, ballast := parsed(`["a",1,null,{},`+many(60, `"value %d"`)+`]`), parsed(`{"const":"`+strings.Repeat("x", shownBytes)+`"}`)
	documents := rapid.Custom(func(t *rapid.T) *tree.Node {
		root := sampler{t}.document()
		walk(root, func(s *tree.Node) {
			if s.Get("enum") != nil {
				s.Set("enum", longEnum)
			}
			if s.Get("properties") != nil {
				s.Get("properties").Add("long", parsed(`{"description":"`+strings.Repeat("x", 100)+`","examples":[1]}`))
			}
		})
		root.Get("properties").Add("ballast", ballast) // it never fits, so every step is taken
		return root
	})
	values, collapsed, accepted := sampleArguments(t, 100), 0, 0
	for seed := range propertyRounds / 3 {
		root := documents.Example(seed)
		if circular(root) {
			continue
		}
		whole, _ := normalized(t, string(root.JSON()))
		small := Shrink(whole)
		if again, _ := normalized(t, string(small)); !bytes.Equal(again, small) || !bytes.Equal(Shrink(whole), small) {
			t.Fatalf("seed %d: the copy is not normalised, or not the same each time", seed)
		}
		if len(parsed(string(small)).Get("properties").Members) != len(root.Get("properties").Members) {
			t.Fatalf("seed %d: a top-level parameter was lost", seed)
		}
		collapsed += min(1, bytes.Count(small, []byte("Fields:")))
		was, now := compile(t, whole), compile(t, small)
		for _, v := range values {
			if was.Validate(v) != nil {
				continue
			}
			if accepted++; now.Validate(v) != nil {
				t.Fatalf("seed %d: the copy refuses %v", seed, v)
			}
		}
	}
	t.Logf("%d copies had outlines; %d values were accepted", collapsed, accepted)
	if collapsed < propertyRounds/50 || accepted < 5*propertyRounds {
		t.Error("that is too few to show anything")
	}
}
