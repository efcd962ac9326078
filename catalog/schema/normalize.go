// Package schema turns tools' JSON Schemas, as people have them, into one normal form, and that
// form into what each model provider accepts.
//
// A normalised schema is compact, valid draft 2020-12 that keeps its key order and exact numbers.
// It has no $id or anchors, and its every $ref is "#" or "#/$defs/NAME".
package schema

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// Limits bound a schema, both as given and as normalised.
type Limits struct {
	Bytes int // zero means 1 MiB
	Depth int // levels of JSON nesting; zero means 64
}

// WithDefaults returns l with its zero fields filled in.
func (l Limits) WithDefaults() Limits {
	return Limits{Bytes: cmp.Or(l.Bytes, 1<<20), Depth: cmp.Or(l.Depth, 64)}
}

func (l Limits) check(size, depth int) error {
	if size > l.Bytes {
		return fmt.Errorf("the schema is larger than %d bytes (--max-schema-bytes)", l.Bytes)
	}
	if depth > l.Depth {
		return fmt.Errorf("the schema is nested more than %d levels deep (--max-schema-depth)", l.Depth)
	}
	return nil
}

// Normalize returns the normal form of a tool's argument schema, whose root is an object with
// properties. Nothing, null and {} all mean that there are no parameters.
//
// Normalising the result changes nothing and reports no renames, so keep the first call's.
func Normalize(raw []byte, l Limits) (json.RawMessage, Renames, error) {
	l = l.WithDefaults()
	root, err := read(raw, l)
	if err != nil {
		return nil, nil, err
	}
	root = argumentsOf(root)
	if err := normalize(root); err != nil {
		return nil, nil, err
	}
	if err := requireObject(root); err != nil {
		return nil, nil, err
	}
	renames := rename(root)
	out, err := write(root, l)
	if err != nil {
		return nil, nil, err
	}
	return out, renames, nil
}

// NormalizeOutput returns the normal form of a result's schema, which may be of any type and
// keeps its property names. It returns nil for nothing and for null.
func NormalizeOutput(raw []byte, l Limits) (json.RawMessage, error) {
	l = l.WithDefaults()
	root, err := read(raw, l)
	if err != nil || root.Is(tree.Null) {
		return nil, err
	}
	if err := normalize(root); err != nil {
		return nil, err
	}
	return write(root, l)
}

func normalize(root *tree.Node) error {
	refs, err := resolve(root)
	if err != nil {
		return err
	}
	m := mender{refStandsAlone: predates2019(root)}
	if err := m.schema(root); err != nil {
		return err
	}
	return refs.link(m)
}

// read parses a schema, which may be wrapped in a JSON string.
func read(raw []byte, l Limits) (*tree.Node, error) {
	if err := l.check(len(raw), 0); err != nil || len(bytes.TrimSpace(raw)) == 0 {
		return nil, err
	}
	n, err := tree.Parse(raw, tree.Limits{Depth: l.Depth, Values: l.Bytes})
	switch {
	case errors.Is(err, tree.ErrTooDeep):
		return nil, l.check(0, l.Depth+1)
	case err != nil:
		return nil, fmt.Errorf("the schema is not JSON: %w", err)
	case n.Is(tree.String):
		return read([]byte(n.Text), l)
	}
	return n, nil
}

func write(root *tree.Node, l Limits) (json.RawMessage, error) {
	out := root.JSON()
	if err := l.check(len(out), root.Depth()); err != nil {
		return nil, err
	}
	return out, nil
}

// argumentsOf turns the shorthands for a whole argument schema into one: nothing, a list of
// named parameters, or a bare map of them.
func argumentsOf(n *tree.Node) *tree.Node {
	switch {
	case n.Is(tree.Null), n.True():
		return tree.NewObject()
	case n.Is(tree.Array):
		properties, seen := tree.NewObject(), map[string]bool{}
		for _, p := range n.Items {
			name := p.Delete("name").Str()
			if name == "" || seen[name] {
				return n
			}
			seen[name] = true
			properties.Add(name, p)
		}
		return tree.NewObject().Add("properties", properties)
	case len(n.Members) > 0 && !slices.ContainsFunc(n.Members, notParameter):
		return tree.NewObject().Add("properties", n)
	}
	return n
}

// notParameter reports whether a member of the root could be anything but a parameter's schema.
func notParameter(m tree.Member) bool {
	if strings.HasPrefix(m.Key, "$") || strings.HasPrefix(m.Key, "x-") {
		return true
	}
	shape := keywords[m.Key]
	if m.Value.Is(tree.Object) {
		return shape >= anyValue
	}
	return shape != unknown || typeNames(m.Value.Str()) == nil
}

func requireObject(root *tree.Node) error {
	if !root.Is(tree.Object) {
		return errors.New("the schema is false, so it accepts no arguments at all")
	}
	for _, s := range newDocument(root).conjuncts(root, "allOf") {
		if t := s.Get("type"); t != nil && !t.Has("object") {
			return fmt.Errorf("the arguments must be an object, but the schema's type is %s", t.JSON())
		}
	}
	if root.Get("type") == nil {
		root.Members = slices.Insert(root.Members, 0, tree.Member{Key: "type"})
	}
	root.Set("type", tree.NewString("object"))
	root.Ensure("properties", tree.Object)
	return nil
}
