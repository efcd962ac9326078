package schema

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func decode(t testing.TB, data []byte) any {
	t.Helper()
	v, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// compile fails the test unless an independent validator accepts the schema.
func compile(t testing.TB, data []byte) *jsonschema.Schema {
	t.Helper()
	e, err := newEngine(data)
	if err != nil {
		t.Fatalf("%s does not compile: %v", data, err)
	}
	return e.root
}

func normalized(t testing.TB, raw string) (json.RawMessage, Renames) {
	t.Helper()
	out, renames, err := Normalize([]byte(raw), Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return out, renames
}

// checkNormal checks every promise about a result of Normalize.
func checkNormal(t *testing.T, out []byte) {
	t.Helper()
	compile(t, out)
	if again, renames := normalized(t, string(out)); !bytes.Equal(again, out) || renames != nil {
		t.Fatalf("a second pass changed\n%s to\n%s", out, again)
	}
	Parameters(out)
	for _, f := range Formats {
		if copied := checkDeclared(t, f, out); !bytes.Equal(copied, out) {
			compile(t, copied)
		}
	}
}

var mends = []struct{ name, in, want string }{
	{"order and numbers survive", `{ "title":"<é>", "maximum":9007199254740993 }`, `{"title":"<é>","maximum":9007199254740993}`},
	{"Gemini", `{"type":"INTEGER","enum":["1"],"nullable":true,"max_items":"3"}`, `{"type":["integer","null"],"enum":[1,null],"maxItems":3}`},
	{"Python types", `{"properties":{"a":"float","b":{"type":"Optional[List[int]]"},"c":{"type":"Any"}},"type":"dict"}`,
		`{"properties":{"a":{"type":"number"},"b":{"type":["array","null"]},"c":{}},"type":"object"}`},
	{"draft 4 bounds", `{"minimum":1,"exclusiveMinimum":true,"maximum":2,"exclusiveMaximum":false}`, `{"exclusiveMinimum":1,"maximum":2}`},
	{"tuples", `{"items":[{}],"additionalItems":false}`, `{"prefixItems":[{}],"items":false}`},
	{"required on a property", `{"properties":{"a":{"required":true},"b":{"required":"no"}}}`, `{"properties":{"a":{},"b":{}},"required":["a"]}`},
	{"nulls", `{"description":null,"required":null,"default":null,"properties":[]}`, `{"default":null,"properties":{}}`},
	{"a string of JSON", `"{\"type\":\"str\"}"`, `{"type":"string"}`},
	{"definitions", `{"$ref":"#/definitions/a b","nullable":true,"definitions":{"a b":{}}}`, `{"$defs":{"a_b":{}},"anyOf":[{"$ref":"#/$defs/a_b"},{"type":"null"}]}`},
	{"a reference to a sibling", `{"properties":{"a":{"type":"int"},"b":{"$ref":"#/properties/a"}}}`,
		`{"properties":{"a":{"$ref":"#/$defs/a"},"b":{"$ref":"#/$defs/a"}},"$defs":{"a":{"type":"integer"}}}`},
	{"dependencies", `{"dependencies":{"a":["b"],"c":{}}}`, `{"dependentRequired":{"a":["b"]},"dependentSchemas":{"c":{}}}`},
	{"lookaround", `{"pattern":"^(?!x)(?<=y)"}`, `{"pattern":"^(?!x)(?<=y)"}`},
	{"a foreign pattern", `{"pattern":"(a"}`, `{"x-pattern":"(a"}`},
}

func TestDialectsAreMended(t *testing.T) {
	for _, tt := range mends {
		t.Run(tt.name, func(t *testing.T) {
			got, err := NormalizeOutput([]byte(tt.in), Limits{})
			if err != nil || string(got) != tt.want {
				t.Fatalf("got  %s, %v\nwant %s", got, err, tt.want)
			}
			compile(t, got)
		})
	}
}

func TestRootBecomesAnObject(t *testing.T) {
	const none, one = `{"type":"object","properties":{}}`, `{"type":"object","properties":{"a":{"type":"string"}}}`
	for in, want := range map[string]string{
		``: none, `null`: none, `{}`: none, `[]`: none, `""`: none, `{"type":["object","null"]}`: none,
		`{"a":"str"}`: one, `{"a":{"type":"string"}}`: one, `[{"name":"a","type":"string"}]`: one,
	} {
		if got, _ := normalized(t, in); string(got) != want {
			t.Errorf("%s became %s, want %s", in, got, want)
		}
	}
}

func TestBadSchemasAreRefused(t *testing.T) {
	for in, want := range map[string]string{
		`{"type":"string"}`:                     "must be an object",
		`{"$ref":"other.json"}`:                 "files and URLs are not read",
		`{"$ref":"#/$defs/gone"}`:               "points at no schema",
		`{"properties":{"a":{"minLength":-1}}}`: "at /properties/a/minLength: want a whole number",
		`{"maximum":1e99999999}`:                "ordinary size",
		`{"type":`:                              "not JSON",
		strings.Repeat(`{"not":`, 65):           "--max-schema-depth",
		strings.Repeat(" ", 1<<20+1):            "--max-schema-bytes",
	} {
		if _, _, err := Normalize([]byte(in), Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v, want %q", in, err, want)
		}
	}
}

const refusedNames = `{"properties":{"Date<":{},"Date>":{},"Date_lt":{},"free":{"type":"object"},
	"rows":{"items":{"$ref":"#/$defs/row"}}},"required":["Date<"],
	"$defs":{"row":{"properties":{"ids[]":{},"名":{}},"default":{"ids[]":1}}}}`

func TestRefusedNamesAreRenamedAndRestored(t *testing.T) {
	out, renames := normalized(t, refusedNames)
	if diff := cmp.Diff(Renames{"Date_lt_2": "Date<", "Date_gt": "Date>", "ids": "ids[]", "param": "名"}, renames); diff != "" {
		t.Fatalf("renames (-want +got):\n%s", diff)
	}
	for _, part := range []string{`"required":["Date_lt_2"]`, `"default":{"ids":1}`, `"description":"名"`} {
		if !strings.Contains(string(out), part) {
			t.Errorf("%s lacks %s", out, part)
		}
	}
	got, err := renames.Restore(out, []byte(`{"Date_lt_2":9007199254740993,"Date_lt":2,"free":{"ids":3},"rows":[{"ids":4}]}`))
	if want := `{"Date<":9007199254740993,"Date_lt":2,"free":{"ids":3},"rows":[{"ids[]":4}]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := renames.Restore(out, []byte(`{"Date_gt":1,"Date>":2}`)); err == nil {
		t.Error("an argument given under both names was accepted")
	}
}

const recursive = `{"$ref":"#/$defs/node","$defs":{"color":{"description":"Hue","enum":["red",2]},"node":{"required":["kids"],
	"properties":{"kids":{"type":"array","items":{"$ref":"#/$defs/node"}},
	"style":{"anyOf":[{"properties":{"color":{"$ref":"#/$defs/color"}}},{"type":"null"}]},"id":{}}}}}`

func TestParametersComeTopLevelFirst(t *testing.T) {
	out, _ := normalized(t, recursive)
	want := []Parameter{
		{Name: "kids", Required: true}, {Name: "style"}, {Name: "id"},
		{Name: "color", Description: "Hue", Enum: []string{"red", "2"}, Depth: 1},
	}
	if diff := cmp.Diff(want, Parameters(out)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzNormalize(f *testing.F) {
	for _, tt := range mends {
		f.Add(tt.in)
		f.Add(`{"properties":{"p":` + tt.in + `}}`)
	}
	for _, seed := range []string{refusedNames, recursive, union, `{"$ref":"#/c/a","c":{"a":{"not":{"$ref":"#"}}}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		if out, _, err := Normalize([]byte(raw), Limits{}); err == nil {
			checkNormal(t, out)
		}
	})
}
