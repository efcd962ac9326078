package schema

import (
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A Change is one difference between two versions of a schema.
type Change struct {
	Path     string `json:"path"` // such as items[].kind, or "" for the arguments as a whole
	Message  string `json:"message"`
	Breaking bool   `json:"breaking"`
}

// Compare lists the differences between two normalised argument schemas in document order, and
// none if they are equal but for key order. A change in a shared definition may be listed at only
// some of the places that use it.
//
// If no change is breaking, after accepts every value that before accepted, among values that use
// only property names that before declared where it left the object open. So a new optional
// parameter is compatible. An object is open if it says nothing about other names, and each
// alternative of a union declares its own.
//
// Whatever is not plainly compatible is breaking, as are a parameter that is removed, a default
// that is changed or removed, and a change too intricate to work out in bounded time.
func Compare(before, after []byte) []Change {
	was, errWas := tree.Parse(before, tree.Unlimited)
	now, errNow := tree.Parse(after, tree.Unlimited)
	if errWas != nil || errNow != nil {
		return []Change{{Message: "the schemas cannot be compared, since one is not JSON", Breaking: true}}
	}
	if canonical(was) == canonical(now) {
		return nil
	}
	work := budget(maxSteps)
	c := comparer{before: newViewer(was, &work), after: newViewer(now, &work), work: &work, seen: map[string]bool{}}
	c.identical, c.equivalent = c.newMatcher(true), c.newMatcher(false)
	c.compare("", c.before.view(was), c.after.view(now))

	listed := map[Change]bool{}
	changes := slices.DeleteFunc(c.changes, func(change Change) bool {
		repeated := listed[change]
		listed[change] = true
		return repeated
	})
	if work < 0 {
		return append(changes, Change{Message: "the schema has changes that are too intricate to compare", Breaking: true})
	}
	if len(changes) == 0 {
		return []Change{{Message: "the schema is written differently, and accepts all that it did"}}
	}
	return changes
}

// A budget counts the steps of work that are left.
type budget int

const maxSteps = 2_000_000

// spend reports whether there were that many steps left.
func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}

type comparer struct {
	before, after         *viewer
	identical, equivalent *matcher
	work                  *budget
	changes               []Change
	seen                  map[string]bool // pairs that were compared, or are being compared
	journal               []string        // the keys of seen, in order, so that a trial can be undone
}

func (c *comparer) report(path string, breaking bool, format string, args ...any) {
	subject := "the schema"
	if path != "" {
		subject = "`" + path + "`"
	}
	if c.work.spend(10) { // else the finding may rest on unfinished work
		c.changes = append(c.changes, Change{path, subject + " " + fmt.Sprintf(format, args...), breaking})
	}
}

// compare reports how the schema of one value has changed.
func (c *comparer) compare(path string, was, now *view) {
	if !c.work.spend(1+was.size+now.size) || len(was.nodes)+len(now.nodes) == 0 || c.identical.views(was, now) {
		return
	}
	// Meeting a pair again ends a cycle. Top-level parameters are always told in full.
	pair := was.key() + "/" + now.key()
	if !c.seen[pair] {
		c.seen[pair], c.journal = true, append(c.journal, pair)
	} else if strings.ContainsAny(path, ".[") {
		c.annotations(path, was, now)
		return
	}
	if len(was.unions)+len(now.unions) > 0 {
		c.alternatives(path, was, now)
	} else {
		c.keywords(path, was, now)
	}
}

// trial returns how many breaking changes f reports, and undoes all that it did unless there are none.
func (c *comparer) trial(f func()) (breaking int) {
	changes, journal := len(c.changes), len(c.journal)
	f()
	for _, change := range c.changes[changes:] {
		if change.Breaking {
			breaking++
		}
	}
	if breaking > 0 {
		for _, pair := range c.journal[journal:] {
			delete(c.seen, pair)
		}
		c.changes, c.journal = c.changes[:changes], c.journal[:journal]
	}
	return breaking
}

// alternatives compares schemas with unions: each old case must fit into one of the new.
func (c *comparer) alternatives(path string, was, now *view) {
	olds, news := c.before.cases(was), c.after.cases(now)
	used := map[*view]bool{}
	for i, whole := range olds {
		// An alternative has most likely kept its place, so the search starts there.
		start := min(i, len(news))
		ordered := slices.Concat(news[start:], news[:start])
		for queue := []*view{whole}; len(queue) > 0 && c.work.spend(len(news)); queue = queue[1:] {
			old := queue[0]
			rivals := slices.DeleteFunc(slices.Clone(ordered), func(v *view) bool { return c.disjoint(old, v, 2) })
			if len(rivals) == 0 {
				c.report(path, true, "no longer allows %s", c.before.label(old))
				continue
			}
			best, fits := c.closest(path, old, rivals)
			if !fits && len(rivals) > 1 {
				if parts := old.split(); len(parts) > 1 {
					queue = append(queue, parts...)
					continue
				}
			}
			if used[best] = true; !fits {
				c.keywords(path, old, best)
			}
		}
	}
	for _, v := range news {
		if !used[v] {
			c.report(path, false, "now also allows %s", c.after.label(v))
		}
	}
}

// closest returns the rival that breaks old the least. If it fits, its changes have been reported.
// A lone rival is returned untried.
func (c *comparer) closest(path string, old *view, rivals []*view) (best *view, fits bool) {
	if len(rivals) == 1 {
		return rivals[0], false
	}
	least := 0
	for _, v := range rivals {
		breaking := c.trial(func() { c.keywords(path, old, v) })
		if breaking == 0 {
			return v, true
		}
		if best == nil || breaking < least {
			best, least = v, breaking
		}
	}
	return best, false
}

// disjoint reports whether it is plain that no value meets both an old and a new schema: from their
// types, their values, or a required property that tells them apart.
func (c *comparer) disjoint(was, now *view, depth int) bool {
	shared := was.types & now.types
	if shared == 0 || !c.work.spend(1+len(was.enum)) {
		return true
	}
	if was.enum != nil && now.enum != nil && !slices.ContainsFunc(was.enum, func(v literal) bool { return now.allows[v.key] }) {
		return true
	}
	return shared == objects && depth > 0 && slices.ContainsFunc(was.required, func(name string) bool {
		return c.disjoint(c.before.view(was.properties[name]...), c.after.view(now.properties[name]...), depth-1)
	})
}

const maxPath = 200

// below returns the path of a property, or of the items if step starts with a bracket.
func below(path, step string) string {
	if len(path) > maxPath {
		path = "…." + strings.ToValidUTF8(path[len(path)-maxPath/2:], "")
	}
	if path == "" || strings.HasPrefix(step, "[") {
		return path + step
	}
	return path + "." + step
}
