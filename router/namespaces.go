package router

import (
	"slices"
	"strings"
	"unicode"
)

// namespaceBonus goes to the tools of a namespace that the request names.
const namespaceBonus = 0.1

// plainWords cuts text only at what is no letter, so that GitHub stays one word.
func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// namespaceWords returns what people say of a namespace: "stripe" of stripe-api-v2.
func namespaceWords(namespace string) []string {
	return slices.DeleteFunc(plainWords(namespace), func(w string) bool { return w == "api" || w == "mcp" || w == "v" })
}

// namespaceTerms returns the term, if any, under which a namespace's tools are posted.
func namespaceTerms(namespace string) []string {
	if words := namespaceWords(namespace); len(words) > 0 {
		return []string{"#" + words[0]}
	}
	return nil
}

// inNamedNamespaces returns the visible tools of the namespaces that a text names.
func (v *view) inNamedNamespaces(text string) (slots []int32) {
	said := map[string]bool{}
	for _, word := range plainWords(text) {
		said[word] = true
	}
	named := map[string]bool{}
	for word := range said {
		for _, p := range v.postings["#"+word] {
			if !v.shows(p.slot) {
				continue
			}
			namespace := v.entries[p.slot].tool.Namespace
			if _, known := named[namespace]; !known {
				words := namespaceWords(namespace)
				named[namespace] = !slices.ContainsFunc(words, func(w string) bool { return !said[w] }) &&
					slices.ContainsFunc(words, func(w string) bool { return v.belongsTo(w, namespace) })
			}
			if named[namespace] {
				slots = append(slots, p.slot)
			}
		}
	}
	return slots
}

// belongsTo reports whether most tools with a word are in a namespace. If not, as with a
// namespace called "search", saying the word does not name it.
func (v *view) belongsTo(word, namespace string) bool {
	balance := 0
	for _, p := range v.postings[lastStem([]string{word})] {
		switch {
		case !v.shows(p.slot):
		case v.entries[p.slot].tool.Namespace == namespace:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}
