package textcall

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"toolcrib/catalog/schema/tree"
)

var (
	jsonStart    = regexp.MustCompile(`^(\[\s*)?\{`)
	nameKey      = regexp.MustCompile(`\bname["']?\s*:\s*["'](` + namePattern + `)["']`)
	argumentsKey = regexp.MustCompile(`\b(arguments|parameters)["']?\s*:\s*`)
)

// cutJSON cuts a JSON value from the start of s. If it is broken, value is empty and after starts
// at the fault.
func cutJSON(s string) (value, after string) {
	var raw json.RawMessage
	d := json.NewDecoder(strings.NewReader(s))
	err := d.Decode(&raw)
	if err == nil {
		return string(raw), s[d.InputOffset():]
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return "", s[max(1, syntax.Offset-1):]
	}
	return "", ""
}

// closedEarly reports whether s, which follows a JSON value, looks like more of that value.
func closedEarly(s string) bool {
	s = skipSpace(strings.TrimPrefix(skipSpace(s), ","))
	return s != "" && strings.ContainsAny(s[:1], `}]"`)
}

// cutArguments cuts a call's JSON arguments, sound or broken, from the start of s.
func cutArguments(s string) (arguments, after string) {
	if value, after := cutJSON(s); value != "" && !closedEarly(after) {
		return value, after
	}
	arguments, after = cutAt(s, boundary)
	return cmp.Or(strings.TrimSpace(arguments), "{}"), after
}

// taggedJSON reads one or more JSON calls, or lists of them, that a tag announced.
func taggedJSON(s string) (calls []Call, after string) {
	for {
		value, after := cutJSON(s)
		if value == "" || closedEarly(after) {
			body, after := cutAt(s, boundary)
			if list, ok := strings.CutPrefix(strings.TrimSpace(body), "["); ok && value == "" {
				return append(calls, brokenList(strings.TrimSuffix(list, "]"))...), after
			}
			return append(calls, brokenCall(strings.TrimSpace(body))...), after
		}
		calls = append(calls, envelopes(value, true)...)
		if s = strings.TrimLeft(after, " \t\r\n;,"); !jsonStart.MatchString(s) {
			return calls, after
		}
	}
}

// brokenList returns the sound calls that lead a list's items, and then the broken one.
func brokenList(items string) (calls []Call) {
	for {
		value, after := cutJSON(items)
		if value == "" || closedEarly(after) {
			return append(calls, brokenCall(strings.TrimSpace(items))...)
		}
		calls, items = append(calls, envelopes(value, true)...), skipTag(after, ",")
	}
}

// brokenCall finds the tool that body was meant for. The arguments that it returns are never sound.
func brokenCall(body string) []Call {
	name := nameKey.FindStringSubmatchIndex(body)
	if name == nil {
		return nil
	}
	call := Call{body[name[2]:name[3]], body}
	if key := argumentsKey.FindStringIndex(body); key != nil {
		if key[0] < name[0] { // an argument may be called "name" too
			all := nameKey.FindAllStringSubmatch(body, -1)
			call.Name = all[len(all)-1][1]
		} else if own := strings.TrimSuffix(body[key[1]:], "}"); skipSpace(own) != "" && !json.Valid([]byte(own)) {
			call.Arguments = own
		}
	}
	return []Call{call}
}

// envelopes returns the calls in a JSON object, or a list of objects, with a name and arguments.
func envelopes(value string, tagged bool) []Call {
	root, err := tree.Parse([]byte(value), tree.Unlimited)
	if err != nil {
		if tagged {
			return brokenCall(value)
		}
		return nil
	}
	items := []*tree.Node{root}
	if root.Is(tree.Array) {
		items = root.Items
	}
	var calls []Call
	for _, item := range items {
		if inner := item.Get("function"); inner.Is(tree.Object) {
			item = inner
		}
		name := item.Get("name").Str()
		arguments := cmp.Or(item.Get("arguments"), item.Get("parameters"))
		switch {
		case name == "":
		case !tagged && (arguments == nil || item.Get("description") != nil): // data, or a definition
		case arguments == nil: // they are beside the name, if there are any
			item.Delete("name")
			if item.Get("type").Str() == "function" {
				item.Delete("type")
			}
			calls = append(calls, Call{name, string(item.JSON())})
		case arguments.Is(tree.String), arguments.Is(tree.Null):
			calls = append(calls, Call{name, cmp.Or(arguments.Str(), "{}")})
		default:
			calls = append(calls, Call{name, string(arguments.JSON())})
		}
	}
	return calls
}
