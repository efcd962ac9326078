package schema

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A fold is an optional property with structure, and the outline that can stand in for it.
type fold struct {
	place          *tree.Node
	whole, outline tree.Node
	depth, size    int
}

// collapse replaces as few optional structures with their outlines as it takes for root to fit,
// the deepest first and then the largest.
func collapse(root *tree.Node) {
	folds := foldsOf(root)
	slices.SortStableFunc(folds, func(a, b fold) int { return cmp.Or(b.depth-a.depth, b.size-a.size) })
	apply := func(n int) {
		for i, f := range folds {
			if *f.place = f.whole; i < n {
				*f.place = f.outline
			}
		}
	}
	apply(sort.Search(len(folds), func(n int) bool {
		apply(n)
		return len(inUse(root).JSON()) <= shownBytes
	}))
}

// foldsOf finds the folds level by level, so that a shared definition counts at its shallowest use.
func foldsOf(root *tree.Node) (folds []fold) {
	work := budget(maxSteps)
	w, visited := newViewer(root, &work), map[*tree.Node]bool{}
	for depth, level := 0, []*tree.Node{root}; len(level) > 0; depth++ {
		var next []*tree.Node
		for _, holder := range level {
			schemas, required := w.describing(holder)
			for _, s := range schemas {
				if visited[s] {
					continue
				}
				visited[s] = true
				for _, p := range s.Get("properties").Fields() {
					next = append(next, p.Value)
					if required[p.Key] || !p.Value.Is(tree.Object) {
						continue
					}
					if outline := w.outline(p.Value); outline != nil {
						folds = append(folds, fold{p.Value, *p.Value, *outline, depth, len(p.Value.JSON())})
					}
				}
			}
		}
		level = next
	}
	return folds
}

// describing returns the schemas for the objects that s is or holds as a list or map, and the
// names that any of them requires. Out of budget, it returns nothing.
func (w *viewer) describing(s *tree.Node) (schemas []*tree.Node, required map[string]bool) {
	if *w.work < 0 {
		return nil, nil
	}
	schemas, required = w.conjuncts(s, "allOf", "anyOf", "items", "prefixItems", "additionalProperties"), map[string]bool{}
	for _, sub := range schemas {
		w.work.spend(1 + len(sub.Get("required").List()) + len(sub.Get("properties").Fields()))
		for _, name := range sub.Get("required").List() {
			required[name.Text] = true
		}
	}
	return schemas, required
}

// outline returns a plain schema that names the fields of s in its description, or nil if s has
// no fields or is no larger.
func (w *viewer) outline(s *tree.Node) *tree.Node {
	schemas, required := w.describing(s)
	var needed, optional []string
	description, listed, refers := "", map[string]bool{}, false
	for _, sub := range schemas {
		description, refers = cmp.Or(description, sub.Get("description").Str()), refers || sub.Get("$ref") != nil
		for _, p := range sub.Get("properties").Fields() {
			switch {
			case listed[p.Key]:
			case required[p.Key]:
				needed = append(needed, p.Key+" (required)")
			default:
				optional = append(optional, p.Key)
			}
			listed[p.Key] = true
		}
	}
	if len(listed) == 0 {
		return nil
	}
	var types, itemTypes typeSet
	for _, v := range w.cases(w.view(s)) {
		if types |= v.types; v.types&arrays != 0 {
			if itemTypes |= w.item(v, 0).types; v.all("prefixItems") != nil {
				itemTypes = anyType
			}
		}
	}
	out := tree.NewObject()
	if setType(out, types); out.Get("type").Has("array") {
		setType(out.Ensure("items", tree.Object), itemTypes)
	}
	out.Add("description", tree.NewString(strings.TrimSpace(description+" Fields: "+some(append(needed, optional...), 12)+".")))
	if *w.work < 0 || !refers && len(out.JSON()) >= len(s.JSON()) {
		return nil
	}
	return out
}
