package textcall

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"toolcrib/catalog/schema/tree"
)

const maxDepth = 128

var (
	pythonName   = regexp.MustCompile(`^` + namePattern)
	pythonNumber = regexp.MustCompile(`^(?:\+|(-))?([\d_]*)(?:\.([\d_]*))?([eE][+-]?\d+)?`)
)

// pythonCalls reads all of s as calls with keyword arguments, in a list or one after another.
func pythonCalls(s string) (calls []Call, ok bool) {
	py := python{s: s}
	call := func() bool {
		name, arguments := strings.TrimSuffix(py.name(), ".call"), tree.NewObject()
		ok := name != "" && py.eat("(") && py.list(")", func() bool {
			key := py.name()
			return key != "" && py.eat("=") && py.member(arguments, key, 1)
		})
		if ok {
			calls = append(calls, Call{name, string(arguments.JSON())})
		}
		return ok
	}
	if py.eat("[") {
		ok = py.list("]", call) && skipSpace(py.s) == ""
		return calls, ok
	}
	for call() {
		if py.eat(","); py.s == "" {
			return calls, true
		}
	}
	return nil, false
}

// A python reads Python's literals, and JSON's, from the start of s. It evaluates nothing.
type python struct{ s string }

func (py *python) eat(token string) (ok bool) {
	py.s, ok = strings.CutPrefix(skipSpace(py.s), token)
	return ok
}

func (py *python) name() string {
	py.s = skipSpace(py.s)
	name := pythonName.FindString(py.s)
	py.s = py.s[len(name):]
	return name
}

// list reads items, separated by commas, through end.
func (py *python) list(end string, item func() bool) bool {
	for !py.eat(end) {
		if !item() {
			return false
		}
		if !py.eat(",") {
			return py.eat(end)
		}
	}
	return true
}

func (py *python) member(object *tree.Node, key string, depth int) bool {
	v := py.value(depth)
	if v != nil {
		object.Add(key, v)
	}
	return v != nil
}

// value returns nil if no literal comes next.
func (py *python) value(depth int) *tree.Node {
	v, ok := tree.NewArray(), false
	item := func() bool {
		next := py.value(depth + 1)
		v.Items = append(v.Items, next)
		return next != nil
	}
	switch {
	case depth > maxDepth:
	case py.eat("["):
		ok = py.list("]", item)
	case py.eat("("):
		ok = py.list(")", item)
	case py.eat("{"):
		v = tree.NewObject()
		ok = py.list("}", func() bool {
			key := py.scalar()
			return (key.Is(tree.String) || key.Is(tree.Number)) && py.eat(":") && py.member(v, key.Text, depth+1)
		})
	default:
		return py.scalar()
	}
	if !ok {
		return nil
	}
	return v
}

func (py *python) scalar() *tree.Node {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if py.eat(quote) {
			return py.quoted(quote)
		}
	}
	switch {
	case py.eat("True"), py.eat("true"):
		return tree.NewBool(true)
	case py.eat("False"), py.eat("false"):
		return tree.NewBool(false)
	case py.eat("None"), py.eat("null"):
		return &tree.Node{}
	}
	m := pythonNumber.FindStringSubmatch(py.s)
	sign, whole, fraction, exponent := m[1], m[2], m[3], m[4]
	number := sign + cmp.Or(whole, "0") + strings.TrimSuffix("."+fraction, ".") + exponent
	if number = strings.ReplaceAll(number, "_", ""); whole+fraction == "" || !tree.IsNumber(number) {
		return nil
	}
	py.s = py.s[len(m[0]):]
	return &tree.Node{Kind: tree.Number, Text: number}
}

// quoted reads the rest of a string.
func (py *python) quoted(quote string) *tree.Node {
	var text []rune
	for py.s != "" {
		if after, ok := strings.CutPrefix(py.s, quote); ok {
			py.s = after
			return tree.NewString(string(text))
		}
		r := py.char()
		if last := len(text) - 1; last >= 0 && utf16.IsSurrogate(text[last]) && utf16.IsSurrogate(r) {
			text[last] = utf16.DecodeRune(text[last], r)
		} else {
			text = append(text, r)
		}
	}
	return nil
}

// char reads one character of a string. As in Python, an unknown escape keeps its backslash.
func (py *python) char() rune {
	s := py.s
	if len(s) >= 2 && s[0] == '\\' && strings.ContainsAny(s[1:2], `'"/`) {
		py.s = s[2:]
		return rune(s[1])
	}
	if len(s) >= 6 && s[:2] == `\u` { // strconv refuses half of a surrogate pair
		if code, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			py.s = s[6:]
			return rune(code)
		}
	}
	r, _, tail, err := strconv.UnquoteChar(s, 0)
	if err != nil {
		r, tail = '\\', s[1:]
	}
	py.s = tail
	return r
}
