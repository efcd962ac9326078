package httpcall

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
)

const deepObject = "deepObject"

var delimiters = map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}

// A pair is a name as it is, and a value that is escaped for its place.
type pair struct{ name, value string }

func encode(pairs []pair, separator string) string {
	texts := make([]string, len(pairs))
	for i, p := range pairs {
		texts[i] = escape(p.name) + "=" + p.value
	}
	return strings.Join(texts, separator)
}

// pairs writes a value for a query, a cookie or a form.
func (a argument) pairs(esc func(string) string) []pair {
	name, v := a.WireName(), a.value
	style, explode := a.Serialization()
	var pairs []pair
	switch {
	case v.Is(tree.Null):
	case a.ContentType != "" && (isJSON(a.ContentType) || !composite(v)):
		pairs = []pair{{name, a.text(esc)}}
	case style == deepObject, slices.ContainsFunc(v.Items, composite):
		pairs = nest(nil, name, v, esc)
	case explode && v.Is(tree.Object):
		for _, m := range v.Members {
			pairs = nest(pairs, m.Key, m.Value, esc)
		}
	case explode && v.Is(tree.Array):
		for _, item := range v.Items {
			pairs = nest(pairs, name, item, esc)
		}
	default:
		if parts := a.parts(esc, false); len(parts) > 0 {
			pairs = []pair{{name, strings.Join(parts, cmp.Or(esc(delimiters[style]), ","))}}
		}
	}
	return pairs
}

// nest appends the leaves of v under names such as a[b][0].
func nest(pairs []pair, name string, v *tree.Node, esc func(string) string) []pair {
	for i, item := range v.Items {
		pairs = nest(pairs, name+"["+strconv.Itoa(i)+"]", item, esc)
	}
	for _, m := range v.Members {
		pairs = nest(pairs, name+"["+m.Key+"]", m.Value, esc)
	}
	if composite(v) || v.Is(tree.Null) {
		return pairs
	}
	return append(pairs, pair{name, esc(v.Text)})
}

// text writes a value as one string, for a path or a header.
func (a argument) text(esc func(string) string) string {
	if isJSON(a.ContentType) {
		return esc(string(a.value.JSON()))
	}
	style, explode := a.Serialization()
	prefix, separator := "", cmp.Or(esc(delimiters[style]), ",")
	switch {
	case style == "matrix" && explode && a.value.Is(tree.Object):
		prefix = ";"
	case style == "matrix":
		prefix = ";" + escape(a.WireName()) + "="
	case style == "label":
		prefix = "."
	}
	if explode && prefix != "" {
		separator = prefix
	}
	return prefix + strings.Join(a.parts(esc, explode), separator)
}

// parts returns a scalar, the items of an array, or an object's keys and values: as key=value if explode is set.
func (a argument) parts(esc func(string) string, explode bool) []string {
	if !composite(a.value) {
		return []string{esc(a.value.Text)}
	}
	var parts []string
	for _, item := range a.value.Items {
		parts = append(parts, esc(plain(item)))
	}
	for _, m := range a.value.Members {
		if explode {
			parts = append(parts, esc(m.Key)+"="+esc(plain(m.Value)))
		} else {
			parts = append(parts, esc(m.Key), esc(plain(m.Value)))
		}
	}
	return parts
}

func composite(v *tree.Node) bool { return v.Is(tree.Array) || v.Is(tree.Object) }

// plain returns a scalar's text, and anything else as JSON.
func plain(v *tree.Node) string {
	if composite(v) {
		return string(v.JSON())
	}
	return v.Text
}

// escaper returns the escaping of the argument's value. Even with allowReserved, a character that
// would end the value or start another is escaped.
func (a argument) escaper() func(string) string {
	switch {
	case !a.AllowReserved:
		return escape
	case a.In == catalog.InPath:
		return func(s string) string { return escapeExcept(s, "/:@!$&'()*+,=") }
	}
	return func(s string) string { return escapeExcept(s, "/:@!$'()*,=?[]") }
}

func verbatim(s string) string { return s }
func escape(s string) string   { return escapeExcept(s, "") }

// escapeExcept percent-encodes all but the unreserved characters and those in keep.
func escapeExcept(s, keep string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, 128)
	for _, c := range []byte(s) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0 || strings.IndexByte(keep, c) >= 0 {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	if len(out) == len(s) {
		return s
	}
	return string(out)
}
