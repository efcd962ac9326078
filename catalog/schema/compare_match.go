package schema

import (
	"slices"

	"toolcrib/catalog/schema/tree"
)

// annotates reports whether a keyword has no bearing on what a call may hold or means.
func annotates(key string) bool {
	return !constrains(key) && key != "$ref" && key != "default" && key != "format" && key != "contentEncoding"
}

// onlyRefers reports whether s says nothing beyond annotations and perhaps a reference.
func onlyRefers(s *tree.Node) bool {
	return s.True() || s.Is(tree.Object) && !slices.ContainsFunc(s.Members, func(m tree.Member) bool {
		return m.Key != "$ref" && !annotates(m.Key)
	})
}

// A matcher tells whether an old and a new schema are written alike, wherever their references lead.
type matcher struct {
	before, after document
	annotations   bool // whether they count
	work          *budget
	known         map[[2]*tree.Node]bool
	assumed       [][2]*tree.Node // alike, unless the current question finds a difference
}

func (c *comparer) newMatcher(annotations bool) *matcher {
	return &matcher{before: c.before.document, after: c.after.document, annotations: annotations, work: c.work, known: map[[2]*tree.Node]bool{}}
}

func (m *matcher) views(was, now *view) bool {
	return slices.EqualFunc(was.nodes, now.nodes, func(a, b *tree.Node) bool { return m.keyword("items", a, b) })
}

// keyword reports whether two values of a keyword are alike.
func (m *matcher) keyword(key string, a, b *tree.Node) bool {
	alike := m.values(key, a, b)
	for _, pair := range m.assumed {
		if !alike && m.known[pair] {
			delete(m.known, pair)
		}
	}
	m.assumed = m.assumed[:0]
	return alike
}

func (m *matcher) values(key string, a, b *tree.Node) bool {
	if a == nil || b == nil || !m.work.spend(1+len(a.Items)+len(a.Members)+len(a.Text)/256) {
		return a == b
	}
	switch keywords[key] {
	case oneSchema:
		return m.schemas(a, b)
	case schemaList:
		return slices.EqualFunc(a.Items, b.Items, m.schemas)
	case schemaByName:
		index := byKey(b)
		return len(a.Members) == len(b.Members) && !slices.ContainsFunc(a.Members, func(p tree.Member) bool {
			return index[p.Key] == nil || !m.schemas(p.Value, index[p.Key])
		})
	}
	return canonical(a) == canonical(b)
}

func (m *matcher) schemas(a, b *tree.Node) bool {
	pair := [2]*tree.Node{a, b}
	if alike, ok := m.known[pair]; ok {
		return alike
	}
	if a == nil || b == nil || !m.work.spend(1+len(a.Members)+len(b.Members)) {
		return a == b
	}
	m.known[pair], m.assumed = true, append(m.assumed, pair)
	alike := m.members(m.resolve(m.before, a), m.resolve(m.after, b))
	m.known[pair] = alike
	return alike
}

// resolve follows references that stand alone.
func (m *matcher) resolve(d document, s *tree.Node) *tree.Node {
	for range maxConjuncts {
		if d.target(s) == nil || !onlyRefers(s) || m.annotations && len(s.Members) > 1 {
			break
		}
		s = d.target(s)
	}
	return s
}

func (m *matcher) members(a, b *tree.Node) bool {
	if a.Kind != b.Kind || a.Text != b.Text || !m.work.spend(len(a.Members)*len(b.Members)/16) {
		return false
	}
	for _, k := range slices.Concat(a.Members, b.Members) {
		switch own := a.Get(k.Key); {
		case k.Key == "$defs", !m.annotations && annotates(k.Key), own != nil && own != k.Value:
		case k.Key == "$ref":
			if !m.schemas(m.before.target(a), m.after.target(b)) {
				return false
			}
		case !m.values(k.Key, own, b.Get(k.Key)):
			return false
		}
	}
	return true
}
