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
	for word := range said {
		for _, n := range v.namespacesFrom(word) {
			if !slices.ContainsFunc(n.words, func(w string) bool { return !said[w] }) {
				slots = append(slots, n.slots...)
			}
		}
	}
	return slots
}

// A namespace is the words that name one, and its visible tools.
type namespace struct {
	words []string
	slots []int32
}

// namespacesFrom returns the namespaces that can be named, and whose names start with a word.
func (v *view) namespacesFrom(word string) (found []namespace) {
	postings := v.postings.of("#" + word)
	if len(postings) == 0 {
		return nil
	}
	if known, ok := v.namespaces.Load(word); ok {
		return known.([]namespace)
	}
	byName := map[string][]int32{}
	for _, p := range postings {
		if v.shows(p.slot) {
			name := v.entries[p.slot].tool.Namespace
			byName[name] = append(byName[name], p.slot)
		}
	}
	for name, slots := range byName {
		if words := namespaceWords(name); slices.ContainsFunc(words, func(w string) bool { return v.belongsTo(w, name) }) {
			found = append(found, namespace{words, slots})
		}
	}
	v.namespaces.Store(word, found)
	return found
}

// belongsTo reports whether most tools with a word are in a namespace. If not, as with a
// namespace called "search", saying the word does not name it.
func (v *view) belongsTo(word, namespace string) bool {
	balance := 0
	for _, p := range v.postings.of(lastStem([]string{word})) {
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
