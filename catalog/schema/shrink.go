package schema

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// shownBytes is the size up to which a model is shown a schema whole.
const shownBytes = 8 << 10

// Shrink returns the smaller copy of a huge normalised schema that a model is shown, or nil if the
// schema is small enough or has nothing to give up. The copy is normalised too, keeps every
// top-level parameter and all that every call requires, and accepts whatever the whole accepts.
// It gives up the least useful first and stops at 8 KiB, or above that when nothing more can go.
func Shrink(normalized []byte) json.RawMessage {
	if len(normalized) <= shownBytes {
		return nil
	}
	root, err := tree.Parse(normalized, tree.Unlimited)
	if err != nil {
		return nil
	}
	everywhere := func(f func(*tree.Node)) func() { return func() { walk(root, f) } }
	out := inUse(root).JSON()
	for _, step := range []func(){
		everywhere(dropAsides),
		everywhere(func(s *tree.Node) { cutDescription(s, 400) }),
		func() { cutNested(root, 120) },
		everywhere(dropConditions), // from here on, a looser part makes a looser whole
		everywhere(func(s *tree.Node) { describeEnum(s, 1024) }),
		func() { collapse(root) },
		everywhere(func(s *tree.Node) { describeEnum(s, 256) }),
		everywhere(func(s *tree.Node) { cutDescription(s, 120) }),
		func() { cutNested(root, 0) },
	} {
		if len(out) <= shownBytes {
			break
		}
		step()
		out = inUse(root).JSON()
	}
	if len(out) >= len(normalized) {
		return nil
	}
	return out
}

// inUse returns root without the definitions that nothing refers to. It shares root's nodes.
func inUse(root *tree.Node) *tree.Node {
	d, used := newDocument(root), map[*tree.Node]bool{root: true}
	out := &tree.Node{Kind: tree.Object, Members: slices.Clone(root.Members)}
	defs := out.Delete("$defs")
	for queue := []*tree.Node{out}; len(queue) > 0; queue = queue[1:] {
		walk(queue[0], func(s *tree.Node) {
			if target := d.target(s); target != nil && !used[target] {
				used[target], queue = true, append(queue, target)
			}
		})
	}
	kept := slices.DeleteFunc(slices.Clone(defs.Fields()), func(m tree.Member) bool { return !used[m.Value] })
	if len(kept) > 0 {
		out.Add("$defs", &tree.Node{Kind: tree.Object, Members: kept})
	}
	return out
}

// dropAsides removes examples, comments, extensions, and titles that a description makes needless.
func dropAsides(s *tree.Node) {
	described := s.Get("description") != nil
	s.Members = slices.DeleteFunc(s.Members, func(m tree.Member) bool {
		return keywords[m.Key] == unknown || m.Key == "examples" || m.Key == "$comment" || m.Key == "title" && described
	})
}

// cutNested cuts all descriptions but those of the top-level parameters.
func cutNested(root *tree.Node, limit int) {
	top, d := map[*tree.Node]bool{}, newDocument(root)
	for _, s := range d.conjuncts(root, inPlace...) {
		for _, p := range s.Get("properties").Fields() {
			top[p.Value] = true
		}
	}
	walk(root, func(s *tree.Node) {
		if !top[s] {
			cutDescription(s, limit)
		}
	})
}

var sentenceEnd = regexp.MustCompile(`[^.\s]{2}[.!?]\s|。|\n\n`)

// cutDescription keeps the sentences that fit in limit bytes, or else the words that do.
func cutDescription(s *tree.Node, limit int) {
	description := s.Get("description")
	if len(description.Str()) <= limit {
		return
	}
	if limit == 0 {
		s.Delete("description")
		return
	}
	head := strings.ToValidUTF8(description.Text[:limit], "")
	if ends := sentenceEnd.FindAllStringIndex(head, -1); ends != nil {
		description.Text = strings.TrimSpace(head[:ends[len(ends)-1][1]])
		return
	}
	if space := strings.LastIndexByte(head, ' '); space > limit/2 {
		head = head[:space]
	}
	description.Text = head + "…"
}

// dropConditions removes the keywords under which loosening a part could refuse more values.
// The branches of oneOf and of a condition stay, as alternatives.
func dropConditions(s *tree.Node) {
	for _, key := range []string{"not", "maxContains", "unevaluatedProperties", "unevaluatedItems"} {
		s.Delete(key)
	}
	either := func(branches ...*tree.Node) {
		if s.Get("anyOf") == nil {
			s.Add("anyOf", tree.NewArray(branches...))
			return
		}
		all := s.Ensure("allOf", tree.Array)
		all.Items = append(all.Items, tree.NewObject().Add("anyOf", tree.NewArray(branches...)))
	}
	if oneOf := s.Delete("oneOf"); oneOf != nil {
		either(oneOf.Items...)
	}
	if condition, then, otherwise := s.Delete("if"), s.Delete("then"), s.Delete("else"); condition != nil && (then != nil || otherwise != nil) {
		either(cmp.Or(then, tree.NewObject()), cmp.Or(otherwise, tree.NewObject()))
	}
}

// describeEnum replaces an enum of more than limit bytes with its type and its first values.
func describeEnum(s *tree.Node, limit int) {
	if enum := s.Get("enum"); enum == nil || len(enum.JSON()) <= limit {
		return
	}
	listed := view{types: anyType}
	listed.read("enum", s.Delete("enum"))
	if s.Get("type") == nil {
		setType(s, listed.types)
	}
	remark(s, "One of "+spell(listed.enum))
}

// setType gives s the types in the set, unless that is all or none of them.
func setType(s *tree.Node, set typeSet) {
	list := tree.NewArray()
	for _, name := range set.names() {
		list.Items = append(list.Items, tree.NewString(name))
	}
	if len(list.Items) == 1 {
		list = list.Items[0]
	}
	if set != 0 && set != anyType {
		s.Set("type", list)
	}
}
