package schema

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// object compares what two views say about an object's properties.
func (c *comparer) object(path string, was, now *view) {
	if !c.samePatterns(was, now) {
		c.report(path, true, "has changed rules for names that match patternProperties")
	}
	renamed, told := c.renames(was, now), map[string]bool{}
	for _, name := range slices.Concat(was.names, now.names, was.required, now.required) {
		if told[name] || !c.work.spend(1+len(was.nodes)+len(now.nodes)) {
			continue
		}
		told[name] = true
		at := below(path, name)
		switch declared := was.properties[name] != nil; {
		case renamed[name] != "":
			told[renamed[name]] = true
			c.report(at, true, "was renamed to `%s`", renamed[name])
		case declared && now.properties[name] == nil:
			c.report(at, true, "was removed")
		case !declared && now.properties[name] != nil && !was.requires[name]:
			c.added(at, name, was, now)
		default:
			if now.requires[name] && !was.requires[name] {
				c.report(at, true, "is now required")
			} else if was.requires[name] && !now.requires[name] {
				c.report(at, false, "is no longer required")
			}
			c.compare(at, c.before.property(was, name), c.after.property(now, name))
		}
	}

	a, b := c.before.view(was.all("additionalProperties")...), c.after.view(now.all("additionalProperties")...)
	switch {
	case a.types != 0 && b.types == 0:
		c.report(path, true, "no longer allows other properties")
	case a.types == 0 && b.types != 0:
		c.report(path, false, "now allows other properties")
	default:
		c.compare(below(path, "*"), a, b)
	}
}

// added reports a new property, which must not take away from what its name could hold before.
func (c *comparer) added(at, name string, was, now *view) {
	if now.requires[name] {
		c.report(at, true, "was added and is required")
		return
	}
	if old := c.before.property(was, name); old.types != 0 && !c.leftOpen(was, name) {
		mark := len(c.changes)
		if c.trial(func() { c.compare(at, old, c.after.property(now, name)) }) > 0 {
			c.report(at, true, "was added, and allows less than that name could hold before")
			return
		}
		c.changes = c.changes[:mark]
	}
	c.report(at, false, "was added")
}

// leftOpen reports whether the old schema gave callers no reason to send a name that it did not list.
func (c *comparer) leftOpen(was *view, name string) bool {
	return !slices.ContainsFunc(was.nodes, func(s *tree.Node) bool {
		rest := s.Get("unevaluatedProperties")
		if s.Get("additionalProperties") != nil || rest.True() || rest.Is(tree.Object) || c.before.mayMatch(s, name) {
			return true
		}
		conditional := c.before.conjuncts(s, "if", "then", "else", "dependentSchemas")
		c.work.spend(len(conditional))
		return len(conditional) > 1 && slices.ContainsFunc(conditional[1:], func(sub *tree.Node) bool { return sub.Get("properties").Get(name) != nil })
	})
}

// mayMatch reports whether name could fall under the patternProperties of s.
func (w *viewer) mayMatch(s *tree.Node, name string) bool {
	return slices.ContainsFunc(s.Get("patternProperties").Fields(), func(p tree.Member) bool {
		if !w.work.spend(20 + len(p.Key)) {
			return true
		}
		matched, err := regexp.MatchString(p.Key, name) // this engine takes linear time
		return matched || err != nil
	})
}

// property returns what a view says about the value under a name, leaving patternProperties aside.
func (w *viewer) property(v *view, name string) *view {
	schemas := slices.Clip(v.properties[name])
	for _, s := range v.nodes {
		rest, own := s.Get("additionalProperties"), s.Get("properties")
		if rest != nil && w.work.spend(len(own.Fields())/64) && own.Get(name) == nil && !w.mayMatch(s, name) {
			schemas = append(schemas, rest)
		}
	}
	return w.view(schemas...)
}

// samePatterns reports whether patternProperties stayed as it was, and so did the reach of
// additionalProperties, which depends on it.
func (c *comparer) samePatterns(was, now *view) bool {
	if was.all("patternProperties") == nil && now.all("patternProperties") == nil {
		return true
	}
	patterns := func(v *view) (found []*tree.Node) {
		for _, s := range v.nodes {
			if p := s.Get("patternProperties"); p != nil || s.Get("additionalProperties") != nil {
				found = append(found, p)
			}
		}
		return found
	}
	a, b := patterns(was), patterns(now)
	if len(a) == 1 && len(b) == 1 {
		return c.equivalent.keyword("patternProperties", a[0], b[0])
	}
	return c.equivalent.views(was, now)
}

// renames maps removed properties to added ones where the pair is evident: their names differ
// only in case and punctuation, or they alone have the same schema.
func (c *comparer) renames(was, now *view) map[string]string {
	only := func(a, b *view) []string {
		return slices.DeleteFunc(slices.Clone(a.names), func(name string) bool { return b.properties[name] != nil })
	}
	removed, added := only(was, now), only(now, was)
	if len(removed)*len(added) > 100 {
		return nil
	}
	renamed, claims := map[string]string{}, map[string]int{}
	for _, from := range removed {
		old := c.before.view(was.properties[from]...)
		matches := slices.DeleteFunc(slices.Clone(added), func(to string) bool {
			return !strings.EqualFold(unpunctuate(from), unpunctuate(to)) && !c.identical.views(old, c.after.view(now.properties[to]...))
		})
		if len(matches) == 1 {
			renamed[from] = matches[0]
			claims[matches[0]]++
		}
	}
	maps.DeleteFunc(renamed, func(_, to string) bool { return claims[to] > 1 })
	return renamed
}

var unpunctuate = strings.NewReplacer("_", "", "-", "", ".", "").Replace

// array compares what two views say about an array's items.
func (c *comparer) array(path string, was, now *view) {
	fixed := 0
	for _, prefix := range slices.Concat(was.all("prefixItems"), now.all("prefixItems")) {
		fixed = max(fixed, len(prefix.Items))
	}
	for i := range fixed {
		c.compare(below(path, "["+strconv.Itoa(i)+"]"), c.before.item(was, i), c.after.item(now, i))
	}
	c.compare(below(path, "[]"), c.before.item(was, fixed), c.after.item(now, fixed))
}

// item returns what a view says about the item at an index.
func (w *viewer) item(v *view, i int) *view {
	var schemas []*tree.Node
	for _, s := range v.nodes {
		if prefix := s.Get("prefixItems").List(); i < len(prefix) {
			schemas = append(schemas, prefix[i])
		} else if items := s.Get("items"); items != nil {
			schemas = append(schemas, items)
		}
	}
	return w.view(schemas...)
}
