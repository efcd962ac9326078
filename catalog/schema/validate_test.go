package schema

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"toolcrib/catalog/schema/tree"
)

func mustCompile(t testing.TB, normal []byte) *Validator {
	t.Helper()
	v, err := Compile(normal)
	if err != nil {
		t.Fatalf("%s: %v", normal, err)
	}
	return v
}

// validatorOfA returns the validator of arguments whose property a has the given schema.
func validatorOfA(t testing.TB, a string) *Validator {
	t.Helper()
	out, _ := normalized(t, `{"properties":{"a":`+a+`},"$defs":{"int":{"type":"integer","default":7}}}`)
	return mustCompile(t, out)
}

const tagged = `{"oneOf":[{"properties":{"kind":{"const":"x"},"n":{"type":"string"}}},{"properties":{"kind":{"const":"y"},"n":{"type":"integer"}}}]}`

func TestPrepareRepairsWithoutLoss(t *testing.T) {
	for _, tt := range []struct {
		name, schema, in, want string
		repairs                int
	}{
		{"a quoted integer stays exact", `{"type":"integer"}`, `"9007199254740993"`, `9007199254740993`, 1},
		{"false stays false", `{"type":"boolean"}`, `"false"`, `false`, 1},
		{"a whole decimal", `{"type":"integer"}`, `512.0`, `512`, 1},
		{"a number keeps its spelling", `{"type":"number"}`, `512.0`, `512.0`, 0},
		{"a number for a string", `{"type":"string"}`, `1.10`, `"1.10"`, 1},
		{"a list in a string", `{"type":"array","items":{"$ref":"#/$defs/int"}}`, `"[1,\"2\"]"`, `[1,2]`, 2},
		{"an enum without a type", `{"enum":[1,2]}`, `"2"`, `2`, 1},
		{"a valid string", `{"type":["integer","string"]}`, `"42"`, `"42"`, 0},
		{"an alternative", `{"anyOf":[{"const":"auto"},{"type":"integer"}]}`, `"42"`, `42`, 1},
		{"a tagged union", tagged, `{"kind":"y","n":"1"}`, `{"kind":"y","n":1}`, 1},
		{"only a refused null goes", `{"properties":{"b":{"type":"string"},"c":{}}}`, `{"b":null,"c":null}`, `{"c":null}`, 1},
		{"a default through a reference", `{"properties":{"b":{"$ref":"#/$defs/int"}}}`, `{}`, `{"b":7}`, 0},
		{"bad defaults", `{"properties":{"b":{"type":"integer","default":"x"},"c":{"default":null}}}`, `{}`, `{}`, 0},
		{"a default that would spoil the call", `{"properties":{"b":{"default":1}},"maxProperties":1}`, `{"c":1}`, `{"c":1}`, 0},
		{"a recursive default ends", `{"properties":{"b":{"$ref":"#/properties/a","default":{}}}}`, `{}`, `{"b":{}}`, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			arguments := parsed(`{"a":` + tt.in + `}`)
			repairs, faults := validatorOfA(t, tt.schema).Prepare(arguments)
			if got := string(arguments.Get("a").JSON()); got != tt.want || len(repairs) != tt.repairs || faults != nil {
				t.Errorf("got %s, %q, %v; want %s", got, repairs, faults, tt.want)
			}
		})
	}
}

func TestFaultsSayWhatIsAllowed(t *testing.T) {
	deep := strings.Repeat("[", 50) + "1" + strings.Repeat("]", 50)
	const list = `{"type":"array","items":{"$ref":"#/properties/a"}}`
	for _, tt := range []struct{ schema, in, want string }{
		{`{"type":"integer"}`, `3.7`, `[{a type must be an integer}]`},
		{`{"type":"integer"}`, `"007"`, `[{a type must be an integer}]`},
		{`{"maximum":9007199254740992}`, `9007199254740993`, `must be at most 9007199254740992`},
		{`{"anyOf":[{"type":"integer","maximum":10},{"type":"string"}]}`, `11`, `must be at most 10`},
		{`{"minimum":0}`, `1e999999999`, `ordinary size`},
		{`{"items":{"required":["id"]}}`, `[{}]`, `[{a[0].id required is required}]`},
		{`{"items":{"type":"null"}}`, `[1,1,1,1,1,1,1,1,1,1,1]`, `{a[4] type must be null}]`},
		{`{"properties":{"b":{"type":"string"}},"required":["b"]}`, `{"b":null}`, `a.b type`},
		{`{"format":"date"}`, `"2024-02-30"`, `YYYY-MM-DD`},
		{`{"pattern":"^a$"}`, `"a\n"`, `must match`},
		{`{"properties":{"city":{}},"additionalProperties":false}`, `{"City":1}`, `did you mean city?`},
		{`{"allOf":[{"properties":{"city":{}}}],"unevaluatedProperties":false}`, `{"x":1}`, `known ones are city`},
		{`{"anyOf":[{"type":"null"},{"type":"integer","minimum":1.5}]}`, `0`, `[{a minimum must be at least 1.5}]`},
		{tagged, `{"kind":"y","n":"one"}`, `[{a.n type must be an integer}]`},
		{tagged, `{"kind":"z"}`, `kind must be "x", or kind must be "y"`},
		{`{"not":{"pattern":"^(a|aa)+\\1$"}}`, `"` + strings.Repeat("a", 90) + `!"`, `took too long`},
		{`{"anyOf":[` + list + `,` + list + `]}`, deep, `took too long`},
	} {
		t.Run(tt.want, func(t *testing.T) {
			if _, faults := validatorOfA(t, tt.schema).Prepare(parsed(`{"a":` + tt.in + `}`)); !strings.Contains(fmt.Sprint(faults), tt.want) {
				t.Errorf("got %v", faults)
			}
		})
	}
}

func TestParseArguments(t *testing.T) {
	for in, want := range map[string]string{
		``: `{}`, `null`: `{}`, `""`: `{}`, `"\"{\\\"a\\\":1.0}\""`: `{"a":1.0}`,
		`{"a":1,"a":2}`: "twice", `{} x`: "invalid character", `{}{}`: "found 2", `[]`: "not a list", `{"a":`: "EOF",
		`{"a":1e999999999}`: "exponent", strings.Repeat("[", 99): "too deeply",
	} {
		n, err := ParseArguments([]byte(in))
		if err == nil && string(n.JSON()) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", in, n, err, want)
		}
	}
}

func TestCompileRefusesFiles(t *testing.T) {
	if _, err := Compile([]byte(`{"$ref":"file://` + t.TempDir() + `/s.json"}`)); err == nil || !strings.Contains(err.Error(), "refused") {
		t.Errorf("got %v", err)
	}
}

func TestWithoutHidesOnlyTheTopLevel(t *testing.T) {
	out, _ := normalized(t, `{"$ref":"#/$defs/d","properties":{"id":{},"child":{"$ref":"#/$defs/d"}},"required":["id"],
		"$defs":{"d":{"properties":{"id":{"type":"integer"}},"required":["id"]}}}`)
	faults := mustCompile(t, Without(out, []string{"id"})).Check(parsed(`{"child":{}}`))
	if len(faults) != 1 || faults[0].Field != "child.id" {
		t.Errorf("got %v", faults)
	}
}

func TestValidatorIsSafeForConcurrentUse(t *testing.T) {
	v := validatorOfA(t, `{"pattern":"^a"}`)
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			if faults := v.Check(parsed(`{"a":"b"}`)); len(faults) != 1 {
				t.Errorf("got %v", faults)
			}
		})
	}
	wg.Wait()
}

// unquoted returns what a value says, whatever is quoted and without its null members.
func unquoted(n *tree.Node) *tree.Node {
	if inner := parsed(n.Str()); inner != nil {
		return unquoted(inner)
	}
	out := &tree.Node{Kind: n.Kind, Text: n.Text}
	for _, item := range n.Items {
		out.Items = append(out.Items, unquoted(item))
	}
	for _, m := range n.Members {
		if v := unquoted(m.Value); !v.Is(tree.Null) {
			out.Add(m.Key, v)
		}
	}
	return out
}

func TestRepairIsLosslessAndIdempotent(t *testing.T) {
	repaired := 0
	for seed := range 400 {
		root := rapid.Custom(func(t *rapid.T) *tree.Node { return sampler{t}.document() }).Example(seed)
		if circular(root) {
			continue
		}
		v := mustCompile(t, root.JSON())
		for i := range 30 {
			a := rapid.Custom(func(t *rapid.T) *tree.Node { return sampler{t}.value(2) }).Example(seed*30 + i)
			if i%2 == 0 {
				a = tree.NewString(string(a.JSON()))
			}
			in := tree.NewObject().Add("a", a)
			out := in.Clone()
			repairs, faults := v.Prepare(out)
			changed := !bytes.Equal(in.JSON(), out.JSON())
			if !bytes.Equal(Canonical(unquoted(in)), Canonical(unquoted(out))) || changed && (repairs == nil || v.Check(in) == nil) ||
				(faults == nil) != (v.Check(out) == nil) {
				t.Fatalf("%s made %s into %s: %q, %v", root.JSON(), in.JSON(), out.JSON(), repairs, faults)
			}
			if changed && faults == nil {
				repaired++
				if again, _ := v.Prepare(out); again != nil {
					t.Fatalf("%s: a second pass over %s: %q", root.JSON(), in.JSON(), again)
				}
			}
		}
	}
	if repaired < 100 {
		t.Errorf("only %d values were repaired", repaired)
	}
}

func FuzzPrepare(f *testing.F) {
	v := validatorOfA(f, `{"anyOf":[{"$ref":"#/$defs/int"},{"type":"array","uniqueItems":true,"items":{"$ref":"#"}},`+tagged+`]}`)
	f.Add(`{"a":"[{\"a\":1.0},{\"a\":{\"kind\":\"x\",\"n\":1e3}}]"}`)
	f.Fuzz(func(t *testing.T, raw string) {
		if n, err := ParseArguments([]byte(raw)); err == nil {
			if _, faults := v.Prepare(n); len(faults) > maxFaults || faults == nil && v.Check(parsed(string(n.JSON()))) != nil {
				t.Errorf("%s: %v", n.JSON(), faults)
			}
		}
	})
}

func BenchmarkPrepare(b *testing.B) {
	v := mustCompile(b, []byte(`{"type":"object","properties":{"city":{"type":"string"},"days":{"type":"integer","minimum":1},"unit":{"enum":["c","f"]}},"required":["city"]}`))
	for b.Loop() {
		n, _ := ParseArguments([]byte(`{"city":"Oslo","days":3,"unit":"c"}`))
		v.Prepare(n)
	}
}

func TestPatternsMeanWhatTheirAuthorsMeant(t *testing.T) {
	for _, tt := range []struct{ pattern, good, bad string }{
		{`\A[a-z\_]+\z`, "abc", "Aabcz"},
		{`^[\p{L}\_]+$`, "é_a", "{}"},
		{`^[[:alpha:]]+$`, "xyz", "a]"},
		{`^\\A\_$`, `\A_`, "_"},
		{`^\p{NoSuchClass}+$`, "abc", ""}, // not enforced
		{`^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==)?$`, strings.Repeat("QUJD", 60_000), "QUJ"},
	} {
		v := validatorOfA(t, `{"pattern":`+string(tree.NewString(tt.pattern).JSON())+`}`)
		faults := func(text string) []Fault { return v.Check(tree.NewObject().Add("a", tree.NewString(text))) }
		if got := faults(tt.good); len(got) > 0 {
			t.Errorf("%s refuses %.20q: %v", tt.pattern, tt.good, got)
		}
		if tt.bad != "" && len(faults(tt.bad)) == 0 {
			t.Errorf("%s allows %q", tt.pattern, tt.bad)
		}
	}
	mustCompile(t, []byte(`{"pattern":"\\p{NoSuchClass}"}`))
}
