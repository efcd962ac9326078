package router

import (
	"slices"
	"strings"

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
	for _, p := range v.postings[nameTerm(name)] {
		if v.shows(p.slot) {
			slots = append(slots, p.slot)
		}
	}
	return slots
}

// liftNamed marks the tools that a text names, up to a limit, and lifts them above the rest.
func (r *ranking) liftNamed(text string, limit int) {
	if len(r.list) == 0 {
		return
	}
	top, seen := r.list[0].score, map[string]bool{}
	for token := range strings.FieldsFuncSeq(text, notInIdentifier) {
		if token = strings.Trim(token, ".-/:"); seen[token] {
			continue
		}
		seen[token] = true
		// A name may come with a prefix, as in functions.get_order.
		for _, name := range slices.Compact([]string{token, token[strings.LastIndexAny(token, "./:")+1:]}) {
			for _, slot := range r.called(name) {
				t := r.entries[slot].tool
				if limit--; limit < 0 {
					break
				}
				switch c := r.include(slot); {
				case len(catalog.Words(t.OriginalName)) > 1 || len(catalog.Words(name)) > 1:
					c.named = namedByIdentifier
					r.raise(slot, top+justAbove*(2+c.score), "the request names it") // in their own order
				case name == t.Name || name == t.OriginalName:
					c.named = max(c.named, namedByWord)
				}
			}
		}
	}
	r.sort()
}

func notInIdentifier(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("_-./:", r)
}
