package schema

import (
	"bytes"

	"toolcrib/catalog/schema/tree"
)

// CompareResults lists the changes between two normalised output schemas that plainly break a reader
// of the result: a field that is gone, and a value that may have a new type. Where either schema says
// nothing, as below the level at which a large one was cut off, it finds nothing.
func CompareResults(before, after []byte) []Change {
	was, errWas := tree.Parse(before, tree.Unlimited)
	now, errNow := tree.Parse(after, tree.Unlimited)
	if errWas != nil || errNow != nil || bytes.Equal(before, after) {
		return nil
	}
	work := budget(maxSteps)
	c := comparer{before: newViewer(was, &work), after: newViewer(now, &work), work: &work, seen: map[string]bool{}}
	c.result("result", c.before.outcome(c.before.view(was)), c.after.outcome(c.after.view(now)))
	return c.changes
}

// An outcome is all that a value in a result may be, whichever of its alternatives it takes.
type outcome struct {
	key    string
	types  typeSet
	names  []string
	fields map[string][]*view
	items  []*view
	vague  bool // it may be an object whose fields are not listed
}

func (w *viewer) outcome(views ...*view) outcome {
	o := outcome{fields: map[string][]*view{}}
	for _, whole := range views {
		o.key += whole.key()
		for _, v := range w.cases(whole) {
			o.types |= v.types
			o.vague = o.vague || v.types&objects != 0 && len(v.names) == 0
			for _, name := range v.names {
				if o.fields[name] == nil {
					o.names = append(o.names, name)
				}
				o.fields[name] = append(o.fields[name], w.view(v.properties[name]...))
			}
			if v.types&arrays != 0 {
				o.items = append(o.items, w.view(v.all("items")...))
			}
			w.work.spend(v.size)
		}
	}
	return o
}

func (c *comparer) result(path string, was, now outcome) {
	pair := was.key + "/" + now.key
	if was.types == 0 || c.seen[pair] || !c.work.spend(1+len(pair)/16) {
		return
	}
	c.seen[pair] = true
	if now.types != anyType && now.types&^was.types != 0 {
		c.report(path, true, "is now %s, where it was %s", now.types, was.types)
	}
	for _, name := range was.names {
		if now.fields[name] != nil {
			c.result(below(path, name), c.before.outcome(was.fields[name]...), c.after.outcome(now.fields[name]...))
		} else if !now.vague && now.types&objects != 0 {
			c.report(below(path, name), true, "was removed")
		}
	}
	c.result(below(path, "[]"), c.before.outcome(was.items...), c.after.outcome(now.items...))
}
