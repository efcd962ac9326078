package schema

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"toolcrib/catalog/schema/tree"
)

// A mender makes a schema valid under draft 2020-12. It edits nodes in place, so that resolved
// references stay good. A constraint that cannot be understood is an error, since a tool without
// it would accept more than its author meant.
type mender struct {
	refStandsAlone bool // before draft 2019-09, the siblings of $ref are ignored
}

// A placeError is a fault at a place in a schema.
type placeError struct {
	pointer string
	err     error
}

func (e *placeError) Error() string { return fmt.Sprintf("at %s: %v", e.pointer, e.err) }

// under puts key in front of the place that err names.
func under(key string, err error) error {
	if place, ok := errors.AsType[*placeError](err); ok {
		return &placeError{"/" + key + place.pointer, place.err}
	}
	return &placeError{"/" + key, err}
}

func want(what string, v *tree.Node) error {
	return fmt.Errorf("want %s, found %.40s", what, v.JSON())
}

func (m mender) schema(s *tree.Node) error {
	switch s.Kind {
	case tree.Bool:
		return nil
	case tree.Null:
		*s = *tree.NewObject()
	case tree.String:
		key := "type"
		if typeNames(s.Text) == nil {
			key = "description"
		}
		*s = *tree.NewObject().Add(key, tree.NewString(s.Text))
	case tree.Number, tree.Array:
		return want("a schema", s)
	}
	nullable := m.upgrade(s)
	kept := s.Members[:0]
	for _, member := range s.Members {
		keep, err := m.keyword(member.Key, member.Value)
		if err != nil {
			return under(member.Key, err)
		}
		if keep {
			kept = append(kept, member)
		}
	}
	s.Members = kept
	unquoteEnum(s)
	if nullable {
		allowNull(s)
	}
	return nil
}

// keyword mends the value of one keyword and reports whether the keyword stays.
func (m mender) keyword(key string, v *tree.Node) (keep bool, err error) {
	switch keywords[key] {
	case dropped:
		return false, nil
	case text:
		return v.Is(tree.String), nil
	case flag:
		if unquoteBool(v); !v.Is(tree.Bool) {
			return false, want("true or false", v)
		}
	case number, count:
		return true, mendNumber(key, v)
	case names:
		return true, mendNames(v)
	case values:
		if key == "enum" && !v.Is(tree.Array) {
			return false, want("a list", v)
		}
		enlist(v)
	case types:
		return mendType(v)
	case pattern:
		if !v.Is(tree.String) {
			return false, want("a regular expression", v)
		}
	case oneSchema:
		unquoteBool(v)
		return true, m.schema(v)
	case schemaList:
		if !v.Is(tree.Array) {
			return false, want("a list of schemas", v)
		}
		for i, sub := range v.Items {
			if err := m.schema(sub); err != nil {
				return false, under(strconv.Itoa(i), err)
			}
		}
		return len(v.Items) > 0, nil
	case schemaByName:
		return true, mendMap(key, v, m.schema)
	case namesByName:
		return true, mendMap(key, v, mendNames)
	}
	return true, nil
}

func mendMap(key string, v *tree.Node, mend func(*tree.Node) error) error {
	if v.Is(tree.Array) && len(v.Items) == 0 { // PHP and Lua write an empty map so
		v.Kind = tree.Object
	}
	if !v.Is(tree.Object) {
		return want("an object", v)
	}
	for _, sub := range v.Members {
		err := mend(sub.Value)
		if err == nil && key == "patternProperties" {
			_, err = compilePattern(sub.Key)
		}
		if err != nil {
			return under(sub.Key, err)
		}
	}
	return nil
}

// enlist turns a lone value into a list of one.
func enlist(v *tree.Node) {
	if !v.Is(tree.Array) {
		item := *v
		*v = *tree.NewArray(&item)
	}
}

func unquoteBool(v *tree.Node) {
	if b, ok := v.Truth(); ok {
		v.Kind, v.Text = tree.Bool, strconv.FormatBool(b)
	}
}

func mendNames(v *tree.Node) error {
	enlist(v)
	for _, name := range v.Items {
		if name.Is(tree.Number) { // an unquoted name in YAML
			name.Kind = tree.String
		}
		if !name.Is(tree.String) {
			return want("a property's name", name)
		}
	}
	v.Items = distinct(v.Items)
	return nil
}

func mendNumber(key string, v *tree.Node) error {
	if tree.IsNumber(v.Str()) { // Gemini writes its 64-bit bounds as strings
		v.Kind = tree.Number
	}
	if !v.Is(tree.Number) {
		return want("a number", v)
	}
	if absurd(v.Text) {
		return want("a number of ordinary size", v)
	}
	r, _ := new(big.Rat).SetString(v.Text)
	if keywords[key] == count && (!r.IsInt() || r.Sign() < 0) {
		return want("a whole number, zero or more", v)
	}
	if key == "multipleOf" && r.Sign() <= 0 {
		return want("a number above zero", v)
	}
	return nil
}

// unquoteEnum mends Gemini's enums, which list even numbers as strings.
func unquoteEnum(s *tree.Node) {
	enum, t := s.Get("enum").List(), s.Get("type")
	if len(enum) == 0 || t.Has("string") || !t.Has("integer") && !t.Has("number") {
		return
	}
	if !slices.ContainsFunc(enum, func(v *tree.Node) bool { return !tree.IsNumber(v.Str()) }) {
		for _, v := range enum {
			v.Kind = tree.Number
		}
	}
}
