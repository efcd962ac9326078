package router

import (
	"slices"
	"strings"
	"unicode"

	"toolcrib/catalog"
)

// A naming is how plainly a request names a tool.
type naming int

const (
	// namedByWord is for a name such as "search", which may be there by chance. The tool keeps a
	// place among the k, but is not lifted.
	namedByWord naming = iota + 1
	// namedByIdentifier is for a name such as get_order, which is never there by chance.
	namedByIdentifier
)

// nameTerm is the term under which a tool is posted by a name. No word has an equals sign.
func nameTerm(name string) string { return "=" + strings.ToLower(name) }

func nameTerms(t *catalog.Tool) []string {
	return slices.Compact([]string{nameTerm(t.Name), nameTerm(t.OriginalName)})
}

// called returns the visible tools that have a name or original name, in any case.
func (v *view) called(name string) []int32 {
	var slots []int32
	for _, p := range v.postings.of(nameTerm(name)) {
		if v.shows(p.slot) {
			slots = append(slots, p.slot)
		}
	}
	return slots
}

// liftNamed marks the tools that a text names, and lifts up to a limit of them above the rest.
func (r *ranking) liftNamed(text string, limit int) {
	if len(r.list) == 0 {
		return
	}
	top, seen := r.list[0].score, map[string]bool{}
	for token := range strings.FieldsFuncSeq(text, notInIdentifier) {
		if seen[token] {
			continue
		}
		seen[token] = true
		// A name may come with more around it, as in functions.get_order or mcp__shop__get_order.
		for _, name := range append(strings.FieldsFunc(strings.ReplaceAll(token, "__", "."), isSeparator), strings.TrimFunc(token, isSeparator)) {
			slots := r.called(name)
			if len(slots) == 0 {
				slots = r.called(strings.Trim(name, "_-"))
			}
			r.includeAll(slots)
			for _, slot := range slots {
				c := r.include(slot)
				if c.named == namedByIdentifier || limit == 0 {
					continue
				}
				if len(slices.Collect(catalog.Words(name))) == 1 {
					c.named = namedByWord
					continue
				}
				c.named, limit = namedByIdentifier, limit-1
				r.raise(slot, top+justAbove*(2+c.score), "the request names it") // in their own order
			}
		}
	}
	r.sort()
}

func isSeparator(r rune) bool { return r == '.' || r == '/' || r == ':' }

func notInIdentifier(r rune) bool {
	return unspaced(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' && !isSeparator(r)
}
