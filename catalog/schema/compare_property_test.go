package schema

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"toolcrib/catalog/schema/tree"
)

// A sampler draws valid schemas and values from a vocabulary so small that they often meet.
type sampler struct{ *rapid.T }

const scalars = `null true 0 1 2 1.5 -1 4 "" "a" "b" "ab"`

var plainKeywords = map[string]string{
	"type":    `"object" "object" "array" "string" "integer" "number" ["string","null"] ["object","array","number"]`,
	"enum":    `["a"] ["a","b"] [1,"a",null] [1.0,2,1.5] [{},[]]`,
	"const":   `"a" "b" 1`,
	"minimum": "0 1 1.5", "maximum": "0 1 2", "exclusiveMinimum": "0 1", "exclusiveMaximum": "1 2", "multipleOf": "0.5 1 2",
	"minLength": "0 1 2", "maxLength": "0 1", "minItems": "0 1", "maxItems": "1 2", "minProperties": "1", "maxProperties": "1 2",
	"maxContains": "1", "uniqueItems": "true false", "pattern": `"^a" "b"`, "description": `"x" "y"`,
	"required": `["a"] ["b"] ["a","c"]`, "dependentRequired": `{"a":["b"]}`, "$ref": `"#/$defs/d"`,
}

var drawnKeywords = strings.Fields(`type type type enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
	minLength maxLength minItems maxItems minProperties maxProperties maxContains uniqueItems pattern description required required
	dependentRequired $ref $ref properties properties properties properties additionalProperties additionalProperties items items
	prefixItems anyOf anyOf oneOf oneOf allOf not if then else contains patternProperties dependentSchemas unevaluatedProperties unevaluatedItems`)

func (g sampler) below(n int) int {
	return int(rapid.Uint64().Draw(g.T, "n") * 0x9e3779b97f4a7c15 >> 33 % uint64(n))
}

func (g sampler) word(words string) string {
	list := strings.Fields(words)
	return list[g.below(len(list))]
}

func parsed(text string) *tree.Node {
	n, _ := tree.Parse([]byte(text), tree.Unlimited)
	return n
}

func (g sampler) schema(depth int) *tree.Node {
	if g.below(8) == 0 {
		return parsed(g.word("true false false"))
	}
	s := tree.NewObject()
	for range 1 + g.below(3) {
		g.set(s, drawnKeywords[g.below(len(drawnKeywords))], depth)
	}
	return s
}

func (g sampler) set(s *tree.Node, key string, depth int) {
	switch {
	case plainKeywords[key] != "":
		s.Set(key, parsed(g.word(plainKeywords[key])))
	case depth == 0:
	case keywords[key] == oneSchema:
		s.Set(key, g.schema(depth-1))
	case keywords[key] == schemaList:
		list := s.Ensure(key, tree.Array)
		for range 2 - min(1, len(list.Items)) {
			list.Items = append(list.Items, g.schema(depth-1))
		}
	default:
		s.Ensure(key, tree.Object).Set(g.word("a b c"), g.schema(depth-1))
	}
}

// document draws a schema whose one definition may refer to itself, and is used for parameter a.
func (g sampler) document() *tree.Node {
	return tree.NewObject().Add("type", tree.NewString("object")).
		Add("properties", tree.NewObject().Add("a", g.schema(3))).Add("$defs", tree.NewObject().Add("d", g.schema(2)))
}

func (g sampler) mutate(root *tree.Node) {
	var all []*tree.Node
	walk(root, func(s *tree.Node) { all = append(all, s) })
	switch s, way := all[1+g.below(len(all)-1)], g.below(9); {
	case len(s.Members) == 0:
		*s = *g.schema(1)
	case way < 3:
		s.Delete(s.Members[g.below(len(s.Members))].Key)
	case way < 6:
		g.set(s, s.Members[g.below(len(s.Members))].Key, 1)
	case way < 7:
		inner := *s
		*s = *tree.NewObject().Add(g.word("anyOf oneOf allOf"), tree.NewArray(g.schema(1), &inner))
	default:
		g.set(s, drawnKeywords[g.below(len(drawnKeywords))], 2)
	}
}

func (g sampler) value(depth int) *tree.Node {
	kind := g.below(4)
	if depth == 0 || kind < 2 {
		return parsed(g.word(scalars))
	}
	object, array := tree.NewObject(), tree.NewArray()
	for range g.below(3) {
		v := g.value(depth - 1)
		object.Set(g.word("a b c"), v)
		array.Items = append(array.Items, v)
	}
	return []*tree.Node{object, array}[kind-2]
}

func sampleArguments(t testing.TB, n int) (values []any) {
	arguments := rapid.Custom(func(t *rapid.T) []byte { return tree.NewObject().Add("a", sampler{t}.value(2)).JSON() })
	for seed := range n {
		values = append(values, decode(t, arguments.Example(seed)))
	}
	return values
}

// circular reports whether the definition applies itself to the same value, which has no meaning.
func circular(root *tree.Node) bool {
	d := newDocument(root)
	return slices.ContainsFunc(d.conjuncts(d.defs["d"], inPlace...), func(s *tree.Node) bool { return d.target(s) != nil })
}

// closed returns a schema that refuses the property names which root does not declare.
func closed(root *tree.Node) []byte {
	root = root.Clone()
	var places []*tree.Node
	walk(root, func(s *tree.Node) {
		places = append(append(places, s.Get("items"), s.Get("additionalProperties")), s.Get("prefixItems").List()...)
		for _, p := range s.Get("properties").Fields() {
			places = append(places, p.Value)
		}
	})
	for _, s := range places {
		if s != nil {
			inner := *s
			*s = *parsed(`{"unevaluatedProperties":false,"unevaluatedItems":{"$ref":"#/$defs/bare"}}`).Add("allOf", tree.NewArray(&inner))
		}
	}
	root.Get("$defs").Add("bare", parsed(`{"additionalProperties":false,"items":{"$ref":"#/$defs/bare"}}`))
	return root.JSON()
}

const propertyRounds = 1500

func TestCompatibleChangesAcceptOldValues(t *testing.T) {
	pairs := rapid.Custom(func(t *rapid.T) [2]*tree.Node {
		g := sampler{t}
		before := g.document()
		after := before.Clone()
		for range 1 + g.below(2) {
			g.mutate(after)
		}
		return [2]*tree.Node{before, after}
	})
	values, compatible, accepted := sampleArguments(t, 100), 0, 0
	for seed := range propertyRounds {
		pair := pairs.Example(seed)
		before, after := pair[0].JSON(), pair[1].JSON()
		changes := Compare(before, after)
		if changes == nil || isBreaking(changes) || circular(pair[0]) || circular(pair[1]) {
			continue
		}
		compatible++
		// Only a new property may refuse a name that was left open.
		added := slices.ContainsFunc(changes, func(c Change) bool { return strings.HasSuffix(c.Message, "was added") })
		was, declared, now := compile(t, before), compile(t, closed(pair[0])), compile(t, after)
		for _, v := range values {
			if was.Validate(v) != nil || added && declared.Validate(v) != nil {
				continue
			}
			if accepted++; now.Validate(v) != nil {
				t.Fatalf("seed %d: %v\n%s accepts %v, but not so\n%s", seed, changes, before, v, after)
			}
		}
	}
	t.Logf("%d compatible pairs accepted %d values", compatible, accepted)
	if compatible < propertyRounds/4 || accepted < 10*propertyRounds {
		t.Error("that is too few to show anything")
	}
}
