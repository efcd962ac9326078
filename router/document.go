package router

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

// A document is what the router reads of a tool, with identifiers split into words.
type document struct {
	name, description, parameters string
	// source is the namespace if it only repeats the source's name. That is often a file's name,
	// such as "tools", which would blur every vector, so it is matched by its words alone.
	source   string
	examples []string
	needs    []string // see needsOf
}

func documentOf(t *catalog.Tool) document {
	var parameters strings.Builder
	declared := schema.Parameters(t.Current.Parameters)
	for _, p := range declared {
		parameters.WriteString(spaced(p.Name))
		for _, text := range append([]string{p.Description}, p.Enum...) {
			parameters.WriteByte(' ')
			parameters.WriteString(text)
		}
		parameters.WriteByte(' ')
	}
	d := document{description: t.Current.Description, parameters: parameters.String(), examples: t.Current.Examples, needs: needsOf(t, declared)}
	if t.Namespace == t.Source {
		d.name, d.source = spaced(t.OriginalName), t.Source
	} else {
		d.name = spaced(t.Namespace + " " + t.OriginalName)
	}
	return d
}

func spaced(identifier string) string {
	return strings.Join(slices.Collect(catalog.Words(identifier)), " ")
}

// A passage is a text and its share in a tool's vector.
type passage struct {
	text   string
	weight float32
}

// passages returns the texts whose vectors add up to the tool's. Requests echo a tool's name, its
// description or its parameters, and in one text the longest of these would drown the others.
// Examples together count for no more than three texts.
func (d document) passages() []passage {
	summary := d.name + ": " + d.description
	passages := []passage{{d.name, 0.5}, {summary, 2}}
	if d.parameters != "" {
		passages[1].weight = 1
		passages = append(passages, passage{fmt.Sprintf("%.700s", fmt.Sprintf("%.500s %s", summary, d.parameters)), 1})
	}
	for _, example := range d.examples {
		passages = append(passages, passage{example, min(1, 3/float32(len(d.examples)))})
	}
	return passages
}

// hashOf names the vector that passages give.
func hashOf(passages []passage) string {
	hash := sha256.New()
	for _, p := range passages {
		fmt.Fprintf(hash, "%g %d %s", p.weight, len(p.text), p.text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// termCounts returns how often each term occurs, counting a name double and a parameter half.
func (d document) termCounts(a analyzer) map[string]float32 {
	counts := map[string]float32{}
	for _, field := range []passage{{d.name, 2}, {d.source, 1}, {d.description, 1}, {d.parameters, 0.5}, {strings.Join(d.examples, " "), 1}} {
		for term := range a.terms(field.text) {
			counts[term] += field.weight
		}
	}
	return counts
}

// pairs returns the distinct pairs of neighbouring terms in the name and in the description.
func (d document) pairs(a analyzer) []string {
	all := slices.AppendSeq(slices.Collect(pairs(a.terms(d.name))), pairs(a.terms(d.description)))
	slices.Sort(all)
	return slices.Compact(all)
}
