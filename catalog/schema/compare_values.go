package schema

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// A typeSet is a set of JSON's types, in which whole numbers are a type of their own.
type typeSet uint8

const (
	objects typeSet = 1 << iota
	arrays
	texts
	integers
	fractions
	booleans
	nulls

	numbers = integers | fractions
	anyType = nulls<<1 - 1
)

var typeList = []struct {
	name string
	set  typeSet
}{
	{"object", objects}, {"array", arrays}, {"string", texts}, {"number", numbers},
	{"integer", integers}, {"boolean", booleans}, {"null", nulls},
}

// namedTypes reads the value of "type".
func namedTypes(value *tree.Node) (set typeSet) {
	for _, t := range typeList {
		if value.Has(t.name) {
			set |= t.set
		}
	}
	return set
}

// names returns the fewest type names that cover the set.
func (set typeSet) names() (names []string) {
	for _, t := range typeList {
		if set&t.set != 0 && (t.set != numbers || set&fractions != 0) {
			names, set = append(names, t.name), set&^t.set
		}
	}
	return names
}

func (set typeSet) String() string {
	switch set {
	case 0:
		return "no value"
	case anyType:
		return "any value"
	}
	return strings.Join(set.names(), " or ")
}

// A literal is a value in a schema, with a key that equal values share.
type literal struct {
	*tree.Node
	key string
}

func literals(values ...*tree.Node) []literal {
	list := make([]literal, len(values))
	for i, v := range values {
		list[i] = literal{v, canonical(v)}
	}
	return list
}

func (l literal) types() typeSet {
	switch {
	case l.Kind != tree.Number:
		return map[tree.Kind]typeSet{tree.Null: nulls, tree.Bool: booleans, tree.String: texts, tree.Array: arrays, tree.Object: objects}[l.Kind]
	case strings.Contains(l.key, "e-"):
		return fractions
	}
	return integers
}

// spell writes values for a message.
func spell(list []literal) string {
	words := make([]string, len(list))
	for i, l := range list {
		words[i] = fmt.Sprintf("%.80s", l.JSON())
	}
	return some(words, 8)
}

// canonical returns a text that is the same for values that differ only in key order and in how
// their numbers are written.
func canonical(v *tree.Node) string { return string(appendCanonical(nil, v)) }

func appendCanonical(out []byte, v *tree.Node) []byte {
	switch {
	case v.Is(tree.Null):
		return append(out, "null"...)
	case v.Is(tree.Bool):
		return append(out, v.Text...)
	case v.Is(tree.Number):
		return append(out, canonicalNumber(v.Text)...)
	case v.Is(tree.String):
		return strconv.AppendQuote(out, v.Text)
	case v.Is(tree.Array):
		out = append(out, '[')
		for _, item := range v.Items {
			out = append(appendCanonical(out, item), ',')
		}
		return append(out, ']')
	}
	out = append(out, '{')
	for _, m := range slices.SortedFunc(slices.Values(v.Members), func(a, b tree.Member) int { return strings.Compare(a.Key, b.Key) }) {
		out = append(appendCanonical(strconv.AppendQuote(out, m.Key), m.Value), ',')
	}
	return append(out, '}')
}

// canonicalNumber writes a number as its significant digits and an exponent, without expanding it.
func canonicalNumber(text string) string {
	text = strings.ToLower(text)
	mantissa, power, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(mantissa, "-"), ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return "0"
	}
	exponent, err := strconv.ParseInt(power, 10, 62)
	if err != nil && power != "" {
		return text
	}
	significant := strings.TrimRight(digits, "0")
	exponent += int64(len(digits) - len(significant) - len(fraction))
	if text[0] == '-' {
		significant = "-" + significant
	}
	return significant + "e" + strconv.FormatInt(exponent, 10)
}

// exact returns the value of a bound, or nil if it is one that Normalize refuses.
func exact(v *tree.Node) *big.Rat {
	if !v.Is(tree.Number) || mendNumber("minimum", v) != nil {
		return nil
	}
	r, _ := new(big.Rat).SetString(v.Text)
	return r
}
