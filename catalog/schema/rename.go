package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toolcrib/catalog/schema/tree"
)

// Renames maps each property name that [Normalize] made up to the one that the tool knows.
// It is nil when no name was changed.
type Renames map[string]string

// Restore returns a call's arguments under the names that the tool knows. It changes a key only
// where the normalised schema declares it, so the keys of free-form maps are left alone.
func (r Renames) Restore(normalized, arguments []byte) (json.RawMessage, error) {
	if len(r) == 0 {
		return arguments, nil
	}
	root, err := tree.Parse(normalized, tree.Unlimited)
	if err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	value, err := tree.Parse(arguments, tree.Unlimited)
	if err != nil {
		return nil, fmt.Errorf("reading the arguments: %w", err)
	}
	if err := newDocument(root).mapKeys([]*tree.Node{root}, value, r); err != nil {
		return nil, err
	}
	return value.JSON(), nil
}

var inPlace = []string{"allOf", "anyOf", "oneOf", "if", "then", "else", "not", "dependentSchemas"}

// mapKeys renames the keys in value that its schemas declare.
func (d document) mapKeys(schemas []*tree.Node, value *tree.Node, to map[string]string) error {
	if value.Kind < tree.Array {
		return nil
	}
	var all []*tree.Node
	for _, s := range schemas {
		all = d.appendConjuncts(all, s, inPlace)
	}
	for i, item := range value.Items {
		var subs []*tree.Node
		for _, s := range all {
			if prefix := s.Get("prefixItems").List(); i < len(prefix) {
				subs = append(subs, prefix[i])
			} else {
				subs = append(subs, cmp.Or(s.Get("items"), s.Get("unevaluatedItems")), s.Get("contains"))
			}
		}
		if err := d.mapKeys(subs, item, to); err != nil {
			return err
		}
	}
	for i, m := range value.Members {
		subs, declared := propertySchemas(all, m.Key)
		if name, ok := to[m.Key]; ok && declared {
			if value.Get(name) != nil {
				return fmt.Errorf("%q and %q are the same argument: give only %q", m.Key, name, m.Key)
			}
			value.Members[i].Key = name
		}
		if err := d.mapKeys(subs, m.Value, to); err != nil {
			return err
		}
	}
	return nil
}

// propertySchemas returns what the schemas of an object say about one key, and whether they name it.
func propertySchemas(schemas []*tree.Node, key string) (subs []*tree.Node, declared bool) {
	for _, s := range schemas {
		p := s.Get("properties").Get(key)
		declared = declared || p != nil || s.Get("required").Has(key)
		subs = append(subs, cmp.Or(p, s.Get("additionalProperties"), s.Get("unevaluatedProperties")))
		for _, m := range s.Get("patternProperties").Fields() {
			subs = append(subs, m.Value)
		}
	}
	return subs, declared
}

// rename replaces the property names that providers refuse. One name gets one replacement
// throughout, so that schemas which describe the same object still agree.
func rename(root *tree.Node) Renames {
	var refused []string
	walk(root, func(s *tree.Node) {
		for _, p := range s.Get("properties").Fields() {
			if !portable(p.Key) {
				refused = append(refused, p.Key)
			}
		}
	})
	if refused == nil {
		return nil
	}
	taken := namer{}
	walk(root, func(s *tree.Node) { eachName(s, func(name *string) { taken[*name] = 1 }) })
	to, back := map[string]string{}, Renames{}
	for _, name := range refused {
		if to[name] == "" {
			to[name] = taken.claim(name)
			back[to[name]] = name
		}
	}
	d := newDocument(root)
	walk(root, func(s *tree.Node) {
		for _, v := range slices.Concat(s.Get("enum").List(), s.Get("examples").List(), []*tree.Node{s.Get("const"), s.Get("default")}) {
			if v != nil {
				_ = d.mapKeys([]*tree.Node{s}, v, to) // a sample that holds both names stays as it is
			}
		}
	})
	walk(root, func(s *tree.Node) {
		for _, p := range s.Get("properties").Fields() {
			// Words in other scripts are lost from the name, so the description keeps them.
			if p.Value.Is(tree.Object) && strings.ContainsFunc(p.Key, func(r rune) bool { return r > unicode.MaxASCII }) {
				remark(p.Value, p.Key)
			}
		}
		eachName(s, func(name *string) { *name = cmp.Or(to[*name], *name) })
	})
	return back
}

// remark adds a note to the description of s.
func remark(s *tree.Node, note string) {
	if description := s.Get("description").Str(); description != "" {
		note = description + " (" + note + ")"
	}
	s.Set("description", tree.NewString(note))
}

// eachName calls f with every mention of a property's name in the keywords of s.
func eachName(s *tree.Node, f func(*string)) {
	lists := []*tree.Node{s.Get("required"), s.Get("propertyNames").Get("enum"), s.Get("propertyOrdering")}
	for _, key := range []string{"properties", "dependentSchemas", "dependentRequired"} {
		members := s.Get(key).Fields()
		for i := range members {
			f(&members[i].Key)
			lists = append(lists, members[i].Value)
		}
	}
	for _, list := range lists {
		for _, name := range list.List() {
			if name.Is(tree.String) {
				f(&name.Text)
			}
		}
	}
}

const maxName = 64

func refusedInName(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' && r != '-'
}

// portable reports whether name meets Anthropic's rule, the strictest that is known to be enforced.
func portable(name string) bool {
	return name != "" && len(name) <= maxName && !strings.ContainsFunc(name, refusedInName)
}

// A namer hands out portable names. It maps each name in use to the last suffix tried on it.
type namer map[string]int

func newNamer(object *tree.Node) namer {
	n := namer{}
	for _, m := range object.Fields() {
		n[m.Key] = 1
	}
	return n
}

var comparisons = strings.NewReplacer("<=", " lte ", ">=", " gte ", "!=", " ne ", "<", " lt ", ">", " gt ")

// claim returns an unused portable name that resembles name.
func (n namer) claim(name string) string {
	base := cmp.Or(strings.Join(strings.FieldsFunc(comparisons.Replace(name), refusedInName), "_"), "param")
	base = base[:min(len(base), maxName)]
	for name = base; n[name] > 0; {
		n[base]++
		suffix := "_" + strconv.Itoa(n[base])
		name = base[:min(len(base), maxName-len(suffix))] + suffix
	}
	n[name] = 1
	return name
}
