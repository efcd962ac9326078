package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

var argumentLimits = tree.Limits{Depth: 64, Values: 200_000}

// ParseArguments reads a JSON object, or a JSON string that holds one. Nothing, null and "" are
// the empty object. Its errors are written for the model that sent the arguments.
func ParseArguments(raw []byte) (*tree.Node, error) {
	if len(bytes.TrimSpace(raw)) == 0 {
		return tree.NewObject(), nil
	}
	n, err := parseValue(raw)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the arguments must be one JSON object: %w", err)
	case n.Is(tree.String):
		return ParseArguments([]byte(n.Text))
	case n.Is(tree.Null):
		return tree.NewObject(), nil
	case !n.Is(tree.Object):
		return nil, fmt.Errorf("the arguments must be one JSON object, not %s", n.Kind)
	}
	return n, nil
}

func parseValue(raw []byte) (*tree.Node, error) {
	n, err := tree.Parse(raw, argumentLimits)
	if err == nil && hasAbsurdNumber(n) {
		return nil, errors.New("a number has too many digits or too large an exponent")
	}
	return n, err
}

// absurd reports whether a number is too costly to expand to all of its digits, as validators do.
func absurd(number string) bool {
	e := strings.IndexAny(number, "eE")
	return len(number) > 400 || e >= 0 && len(strings.TrimLeft(number[e+1:], "+-0")) > 3
}

func hasAbsurdNumber(n *tree.Node) bool {
	return n.Is(tree.Number) && absurd(n.Text) || slices.ContainsFunc(n.List(), hasAbsurdNumber) ||
		slices.ContainsFunc(n.Fields(), func(m tree.Member) bool { return hasAbsurdNumber(m.Value) })
}

// Canonical returns bytes to hash, not JSON, that are the same exactly for values that differ
// only in key order and in how their numbers are written.
func Canonical(value *tree.Node) []byte { return appendCanonical(make([]byte, 0, 128), value) }

// Without returns a normalised schema with the named top-level properties neither declared nor
// required, at its root or in the root's references and combinators. A definition that nested
// values also use keeps them there.
func Without(normalized []byte, names []string) json.RawMessage {
	if len(names) == 0 {
		return normalized
	}
	root, err := tree.Parse(normalized, tree.Unlimited)
	if err != nil || !root.Is(tree.Object) {
		return normalized
	}
	d := newDocument(root)
	parts := d.conjuncts(root, "allOf", "anyOf", "oneOf", "then", "else", "dependentSchemas")
	defs := root.Get("$defs")
	original := root.Clone().Get("$defs")
	copies := map[*tree.Node]string{}
	for _, s := range parts {
		target := d.target(s)
		if target == nil || target == root {
			continue
		}
		if copies[target] == "" {
			// The top level gets a definition of its own; the old name keeps an unchanged copy.
			old := strings.TrimPrefix(s.Get("$ref").Text, defsPrefix)
			name := old + "_root"
			for defs.Get(name) != nil {
				name += "_"
			}
			defs.Set(old, original.Get(old))
			defs.Add(name, target)
			copies[target] = name
		}
		s.Set("$ref", tree.NewString(defsPrefix+copies[target]))
	}
	for _, s := range parts {
		hide(s, names)
	}
	return inUse(root).JSON()
}

func hide(s *tree.Node, names []string) {
	for _, name := range names {
		s.Get("properties").Delete(name)
	}
	if required := s.Get("required"); required != nil {
		required.Items = slices.DeleteFunc(required.Items, func(n *tree.Node) bool { return slices.Contains(names, n.Text) })
		if len(required.Items) == 0 {
			s.Delete("required")
		}
	}
}
