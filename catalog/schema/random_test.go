package schema

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toolcrib/catalog/schema/tree"
)

// A generator makes schemas of real keywords whose values are often of the wrong kind. It reaches
// combinations that mutating bytes does not.
type generator struct {
	*rand.Rand
	keys []string
}

func (g generator) pick(words string) string {
	list := strings.Fields(words)
	return list[g.IntN(len(list))]
}

func (g generator) schema(depth int) *tree.Node {
	s := tree.NewObject()
	for range g.IntN(depth + 2) {
		key := g.keys[g.IntN(len(g.keys))]
		if g.IntN(2) == 0 {
			key = g.pick("properties $defs definitions $ref type items allOf oneOf required nullable")
		}
		s.Set(key, g.value(keywords[key], depth-1))
	}
	return s
}

func (g generator) value(of shape, depth int) *tree.Node {
	literals := `null true false 0 2 1.5 "3" "a" "a<" "OBJECT" "array" [] {} ["a","a<","a"] ["object",null] {"a":["b"]} "#a"`
	switch {
	case g.IntN(8) == 0:
	case of == reference:
		literals = `"#" "#a" "#/$defs/a" "#/definitions/a" "#/definitions/a<" "#/properties/a" "#/allOf/0" "#/items" "#/default" "#/$defs"`
	case of == oneSchema:
		return g.schema(max(depth, -1))
	case of == schemaList:
		return tree.NewArray(g.schema(max(depth, -1)), g.schema(max(depth, -1)))
	case of == schemaByName:
		return tree.NewObject().Add("a", g.schema(max(depth, -1))).Add(g.pick("a< a_lt required"), g.value(oneSchema, depth))
	}
	v, _ := tree.Parse([]byte(g.pick(literals)), tree.Unlimited)
	return v
}

func TestWhateverIsAcceptedIsValid(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(keywords))}
	for accepted := 0; accepted < 300; {
		raw := g.schema(3)
		if g.IntN(4) == 0 {
			raw.Set("$schema", tree.NewString("http://json-schema.org/draft-07/schema#"))
		}
		if out, _, err := Normalize(raw.JSON(), Limits{}); err == nil {
			accepted++
			t.Run("", func(t *testing.T) {
				t.Logf("from %s", raw.JSON())
				checkNormal(t, out)
			})
		}
	}
}
