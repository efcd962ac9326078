package schema

import (
	"math/big"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// keywords compares two views whose unions have been decided.
func (c *comparer) keywords(path string, was, now *view) {
	if !c.work.spend(1 + was.size + now.size) {
		return
	}
	c.annotations(path, was, now)
	shared := was.types & now.types
	c.allowed(path, was, now)
	if shared == 0 {
		return
	}
	for _, l := range limits {
		if shared&l.types != 0 {
			c.limit(path, l, was, now)
		}
	}
	for _, r := range rules {
		if shared&r.types != 0 {
			c.rule(path, r, was, now)
		}
	}
	c.conditions(path, was, now)
	if shared&objects != 0 {
		c.object(path, was, now)
	}
	if shared&arrays != 0 {
		c.array(path, was, now)
	}
}

func (c *comparer) annotations(path string, was, now *view) {
	told := map[string]bool{"$defs": true}
	for _, s := range slices.Concat(was.nodes, now.nodes) {
		for _, m := range s.Members {
			if told[m.Key] || !annotates(m.Key) && m.Key != "default" || !c.work.spend(1+(was.size+now.size)/64) {
				continue
			}
			told[m.Key] = true
			a, b := literals(was.all(m.Key)...), literals(now.all(m.Key)...)
			switch {
			case slices.EqualFunc(a, b, func(x, y literal) bool { return x.key == y.key }):
			case m.Key == "default" && len(a) == 0:
				c.report(path, false, "now defaults to %s", spell(b))
			case m.Key == "default" && len(b) == 0:
				c.report(path, true, "no longer defaults to %s", spell(a))
			case m.Key == "default":
				c.report(path, true, "now defaults to %s, not %s", spell(b), spell(a))
			case m.Key == "deprecated" && len(b) > 0 && b[0].True():
				c.report(path, false, "is now deprecated")
			case len(b) == 0:
				c.report(path, false, "no longer has its %s", annotationName(m.Key))
			default:
				c.report(path, false, "has a new %s", annotationName(m.Key))
			}
		}
	}
}

func annotationName(key string) string {
	if key == "description" || key == "title" {
		return key
	}
	return key + " annotation"
}

// allowed compares the types and the listed values.
func (c *comparer) allowed(path string, was, now *view) {
	lost := was.types&^now.types != 0
	if was.enum != nil && now.enum != nil {
		if gone := missing(was, now); len(gone) > 0 {
			c.report(path, true, "no longer allows %s", spell(gone))
		}
		if added := missing(now, was); len(added) > 0 {
			c.report(path, false, "now also allows %s", spell(added))
		}
		return
	}
	switch {
	case now.enum != nil && was.types != 0:
		c.report(path, true, "now allows only %s", spell(now.enum))
	case was.enum != nil && !lost:
		c.report(path, false, "is no longer limited to %s", spell(was.enum))
	case was.types != now.types:
		c.report(path, lost, "now takes %s, where it took %s", now.types, was.types)
	}
}

// missing returns the values that a lists and allows, but b does not.
func missing(a, b *view) []literal {
	return slices.DeleteFunc(slices.Clone(a.enum), func(l literal) bool {
		return a.types&l.types() == 0 || b.allows[l.key] && b.types&l.types() != 0
	})
}

// A limit is a lower or upper bound on a number or a size.
type limit struct {
	types    typeSet
	keywords []string // the inclusive one first
	sign     int      // 1 if a larger bound allows less, else -1
}

var limits = []limit{
	{numbers, []string{"minimum", "exclusiveMinimum"}, 1}, {numbers, []string{"maximum", "exclusiveMaximum"}, -1},
	{texts, []string{"minLength"}, 1}, {texts, []string{"maxLength"}, -1},
	{arrays, []string{"minItems"}, 1}, {arrays, []string{"maxItems"}, -1},
	{objects, []string{"minProperties"}, 1}, {objects, []string{"maxProperties"}, -1},
}

// A bound is a limit's value in one schema. The zero bound allows everything.
type bound struct {
	value     *big.Rat
	exclusive int // 1 or 0
	text      string
}

// order is positive if a allows less than b, and negative if it allows more.
func (l limit) order(a, b bound) int {
	switch {
	case a.value == nil && b.value == nil:
		return 0
	case a.value == nil:
		return -1
	case b.value == nil:
		return 1
	}
	return 2*l.sign*a.value.Cmp(b.value) + a.exclusive - b.exclusive
}

func (l limit) tightest(v *view) (tightest bound) {
	for exclusive, key := range l.keywords {
		for _, n := range v.all(key) {
			b := bound{exact(n), exclusive, key + " " + n.Text}
			idle := l.types != numbers && l.sign > 0 && canonical(n) == "0" // no size is below zero
			if !idle && l.order(b, tightest) > 0 {
				tightest = b
			}
		}
	}
	return tightest
}

func (c *comparer) limit(path string, l limit, was, now *view) {
	a, b := l.tightest(was), l.tightest(now)
	if order := l.order(b, a); order != 0 {
		c.replaced(path, order > 0, a.text, b.text)
	}
}

// replaced reports that a constraint came, went or took another's place.
func (c *comparer) replaced(path string, breaking bool, was, now string) {
	switch {
	case was == now && !breaking:
	case was == "":
		c.report(path, breaking, "now has %s", now)
	case now == "":
		c.report(path, breaking, "no longer has %s", was)
	default:
		c.report(path, breaking, "now has %s, not %s", now, was)
	}
}

// A rule is a keyword that may apply to a value several times over.
type rule struct {
	types   typeSet
	keyword string
	implies func(was, now *tree.Node) bool // besides being equal; may be nil
}

var rules = []rule{
	{texts, "pattern", nil},
	{texts, "contentEncoding", nil},
	{arrays, "uniqueItems", nil},
	{anyType, "format", func(was, now *tree.Node) bool {
		return was.Text == "int32" && now.Text == "int64" || was.Text == "float" && now.Text == "double"
	}},
	{numbers, "multipleOf", func(was, now *tree.Node) bool {
		a, b := exact(was), exact(now)
		return a != nil && b != nil && b.Sign() != 0 && a.Quo(a, b).IsInt()
	}},
}

// of returns the rule's values in a view, and their wording.
func (r rule) of(v *view) ([]literal, string) {
	list := slices.DeleteFunc(literals(v.all(r.keyword)...), func(l literal) bool { return l.key == "false" })
	if len(list) == 0 {
		return nil, ""
	}
	return list, r.keyword + " " + spell(list)
}

func (c *comparer) rule(path string, r rule, was, now *view) {
	a, wasText := r.of(was)
	b, nowText := r.of(now)
	narrowed := c.work.spend(len(a)*len(b)) && slices.ContainsFunc(b, func(y literal) bool {
		return !slices.ContainsFunc(a, func(x literal) bool { return x.key == y.key || r.implies != nil && r.implies(x.Node, y.Node) })
	})
	c.replaced(path, narrowed, wasText, nowText)
}

// conditions are groups of keywords under which a wider schema need not accept more, or that
// are seldom used. They may stay as they are or go.
var conditions = [][]string{
	{"not"}, {"if", "then", "else"}, {"contains", "minContains", "maxContains"}, {"propertyNames"},
	{"dependentRequired"}, {"dependentSchemas"}, {"unevaluatedProperties"}, {"unevaluatedItems"}, {"oneOf"},
}

func (c *comparer) conditions(path string, was, now *view) {
	for _, group := range conditions {
		key := group[0]
		if key != "oneOf" && was.all(key) != nil && now.all(key) == nil {
			c.report(path, false, "no longer has its %q rule", key)
		}
		for _, s := range now.nodes {
			switch {
			case s.Get(key) == nil, c.kept(was, s, group):
			case key != "oneOf":
				c.report(path, true, "has a new or changed %q rule", key)
			case c.ambiguous(was, s.Get(key)):
				c.report(path, true, "has changed alternatives, and a value that meets two of them is refused")
			}
		}
	}
}

// kept reports whether the old view already had a group of keywords as s has it.
func (c *comparer) kept(was *view, s *tree.Node, group []string) bool {
	return slices.ContainsFunc(was.nodes, func(old *tree.Node) bool {
		if strings.HasPrefix(group[0], "unevaluated") { // it depends on all that stands beside it
			return c.equivalent.keyword("items", old, s)
		}
		return !slices.ContainsFunc(group, func(key string) bool { return !c.equivalent.keyword(key, old.Get(key), s.Get(key)) })
	})
}

// ambiguous reports whether an old value might meet more than one branch of a new oneOf.
func (c *comparer) ambiguous(was *view, oneOf *tree.Node) bool {
	met := 0
	for _, branch := range oneOf.Items {
		if !c.disjoint(was, c.after.view(branch), 2) {
			met++
		}
	}
	return met > 1
}
