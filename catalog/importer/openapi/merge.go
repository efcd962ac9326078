package openapi

import (
	"slices"

	"toolcrib/catalog/schema/tree"
)

// valueCost is what handling one value takes from the budget, beyond its text.
const valueCost = 16

// merge returns a schema with its $ref and allOf folded into its own keywords, one level deep.
// Where parts disagree the last wins, so the result accepts at least what all of them do.
func (s *Set) merge(n *tree.Node) (*tree.Node, error) {
	if s.get(n, "$ref") == nil && s.get(n, "allOf") == nil {
		return n, nil
	}
	if merged := s.merged[n]; merged != nil {
		return merged, nil
	}
	m := merger{Set: s, out: tree.NewObject(), state: map[*tree.Node]bool{}, at: map[[2]string]int{}}
	if err := m.add(n, 0); err != nil {
		return nil, err
	}
	s.merged[n] = m.out
	return m.out, nil
}

type merger struct {
	*Set
	out   *tree.Node
	state map[*tree.Node]bool // the parts seen: true while being added
	at    map[[2]string]int   // the position of each property in out
}

func (m *merger) add(n *tree.Node, depth int) error {
	if _, seen := m.state[n]; seen {
		return nil
	}
	if m.budget -= valueCost * (1 + len(n.Members)); m.budget < 0 || depth > 4*maxHops {
		return ErrExpansion
	}
	m.state[n] = true
	defer func() { m.state[n] = false }()
	parts := n.Get("allOf").List()
	if ref := n.Get("$ref"); ref.Is(tree.String) {
		target, err := m.target(ref)
		if err != nil {
			return err
		}
		parts = append([]*tree.Node{target}, parts...)
	}
	for _, part := range parts {
		m.budget -= valueCost
		if err := m.add(part, depth+1); err != nil {
			return err
		}
	}
	for _, k := range n.Members {
		if keywords[k.Key] != unknown && k.Key != "allOf" {
			m.keyword(k.Key, k.Value)
		}
	}
	return nil
}

func (m *merger) keyword(key string, v *tree.Node) {
	m.budget -= valueCost * (len(v.Members) + len(v.Items))
	switch earlier := m.out.Get(key); {
	case keywords[key] == schemaByName:
		all := m.out.Ensure(key, tree.Object)
		for _, p := range v.Members {
			if i, ok := m.at[[2]string{key, p.Key}]; ok {
				all.Members[i].Value = m.both(all.Members[i].Value, p.Value)
			} else {
				m.at[[2]string{key, p.Key}] = len(all.Members)
				all.Add(p.Key, p.Value)
			}
		}
	case key == "required":
		all := m.out.Ensure(key, tree.Array)
		all.Items = append(all.Items, v.Items...)
	case key == "anyOf" || key == "oneOf":
		if slices.ContainsFunc(v.Items, m.isOpen) { // a base that lists its subtypes, reached from one of them
			return
		}
		if earlier == nil {
			m.out.Add(key, v)
			return
		}
		rest := m.out.Ensure("allOf", tree.Array)
		rest.Items = append(rest.Items, tree.NewObject().Add(key, v))
	case key == "items" && earlier.Is(tree.Object) && v.Is(tree.Object):
		m.out.Set(key, m.both(earlier, v))
	default:
		m.out.Set(key, v)
	}
}

func (m *merger) isOpen(branch *tree.Node) bool {
	target, _ := m.target(orNull(branch.Get("$ref")))
	return m.state[target]
}

func orNull(n *tree.Node) *tree.Node {
	if n == nil {
		return &tree.Node{}
	}
	return n
}

// both returns the schema of what meets a and b. It is the same node each time, so that cycles show.
func (s *Set) both(a, b *tree.Node) *tree.Node {
	if a == b || slices.Contains(a.Get("allOf").List(), b) {
		return a
	}
	pair := [2]*tree.Node{a, b}
	if s.pairs[pair] == nil {
		s.budget -= 8 * valueCost
		s.pairs[pair] = tree.NewObject().Add("allOf", tree.NewArray(a, b))
	}
	return s.pairs[pair]
}

// named follows a schema that only refers to another, with at most annotations of its own, and
// returns that other with the name that it goes by. For any other schema it returns n and "".
func (s *Set) named(n *tree.Node) (*tree.Node, string, error) {
	name := ""
	for range maxHops {
		var next *tree.Node
		for _, k := range n.Members {
			switch {
			case k.Key == "$ref" && k.Value.Is(tree.String) && next == nil:
				var err error
				if next, err = s.target(k.Value); err != nil {
					return nil, "", err
				}
				name = k.Value.Text
			case k.Key == "allOf" && len(k.Value.Items) == 1 && next == nil:
				next = k.Value.Items[0]
			case k.Key == "$ref", keywords[k.Key] > annotation:
				return n, name, nil
			}
		}
		if next == nil {
			break
		}
		n = next
	}
	return n, name, nil
}
