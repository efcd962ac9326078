package router

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

var (
	idWords     = setOf("id ids gid uuid sid number index sha")
	findWords   = setOf("list search find")
	cutWords    = setOf("for by of in")
	pathWithID  = regexp.MustCompile(`([^/{}]+)/\{[^/]+\}`)
	looksLikeID = regexp.MustCompile(`#\d|\w_\w*\d|\d{5}`)
)

func lowerWords(text string) []string {
	words := slices.Collect(catalog.Words(text))
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// lastStem returns the stem of the last word that has one.
func lastStem(words []string) string {
	for _, word := range slices.Backward(words) {
		if terms := termsOf(word); len(terms) > 0 {
			return terms[len(terms)-1]
		}
	}
	return ""
}

// needsOf returns the things that a tool must be given the ids of: "customer" for a required
// customer_id, or for a path such as /customers/{id}.
func needsOf(t *catalog.Tool, parameters []schema.Parameter) []string {
	var needs []string
	if binding := t.Current.HTTP; binding != nil {
		for _, match := range pathWithID.FindAllStringSubmatch(binding.URL, -1) {
			needs = append(needs, lastStem(lowerWords(match[1])))
		}
	}
	for _, p := range parameters {
		if !p.Required || p.Depth > parameters[0].Depth || len(p.Enum) > 0 {
			continue
		}
		switch words := lowerWords(p.Name); {
		case len(words) == 0 || !idWords[words[len(words)-1]]:
		case len(words) > 1:
			needs = append(needs, lastStem(words[:len(words)-1]))
		case len(needs) == 0:
			needs = append(needs, lastStem(lowerWords(t.OriginalName)))
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

// finderTerms returns the terms under which a tool is posted if its name says that it lists
// things: one for its last noun, and a fallback for the noun before, as in list_pull_requests.
func finderTerms(t *catalog.Tool) []string {
	words := lowerWords(t.OriginalName)
	if cut := slices.IndexFunc(words, func(w string) bool { return cutWords[w] }); cut >= 0 {
		words = words[:cut]
	}
	finds := slices.ContainsFunc(words, func(w string) bool { return findWords[w] })
	reads := t.Current.Effect == catalog.Read || t.Current.Effect == catalog.Write && (finds || slices.Contains(words, "get"))
	words = slices.DeleteFunc(words, func(w string) bool { return findWords[w] || w == "get" || w == "all" })
	if !reads || len(words) == 0 {
		return nil
	}
	if last := words[len(words)-1]; !finds && (!strings.HasSuffix(last, "s") || strings.HasSuffix(last, "ss") || strings.HasSuffix(last, "us")) {
		return nil
	}
	return []string{finderTerm(0, t.Namespace, lastStem(words)), finderTerm(1, t.Namespace, lastStem(words[:len(words)-1]))}
}

func finderTerm(fallback int, namespace, thing string) string {
	return strings.Repeat("?", 1+fallback) + thing + " " + namespace
}

// finders returns the two visible tools that most easily find a thing for e.
func (v *view) finders(e *entry, thing string) (slots []int32) {
	for fallback := 0; fallback < 2 && len(slots) == 0; fallback++ {
		for _, p := range v.postings.of(finderTerm(fallback, e.tool.Namespace, thing)) {
			if f := v.entries[p.slot]; v.shows(p.slot) && f != e && !slices.Contains(f.needs, thing) {
				slots = append(slots, p.slot)
			}
		}
	}
	further := func(f *entry) int {
		return len(slices.DeleteFunc(slices.Clone(f.needs), func(need string) bool { return slices.Contains(e.needs, need) }))
	}
	slices.SortFunc(slots, func(a, b int32) int {
		x, y := v.entries[a], v.entries[b]
		return cmp.Or(further(x)-further(y), len(x.tool.OriginalName)-len(y.tool.OriginalName), strings.Compare(x.tool.Name, y.tool.Name))
	})
	return slots[:min(len(slots), 2)]
}

// liftPrerequisites brings along, for each of the best few tools, those that it cannot be called
// without. A declared one comes right behind it. One that is inferred is lifted most of the way,
// unless the request seems to hold an id already.
func (r *ranking) liftPrerequisites(text string) {
	const few, mostOfTheWay = 3, 0.7
	for _, c := range r.best(few) {
		e := r.entries[c.slot]
		reason := e.tool.Name + " needs it"
		for _, name := range e.tool.Prerequisites {
			if slot, ok := r.slotOf(name); ok {
				r.raise(slot, c.score-justAbove, reason)
			}
		}
		if len(e.needs) == 0 || len(e.tool.Prerequisites) > 0 || looksLikeID.MatchString(text[:min(len(text), pasteBytes)]) {
			continue
		}
		for _, thing := range e.needs {
			for _, slot := range r.finders(e, thing) {
				finder := r.include(slot)
				own := finder.score - finder.lift
				r.raise(slot, own+mostOfTheWay*(c.score-own), reason)
			}
		}
	}
	r.sort()
}
