package openapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema/tree"
)

var (
	expression    = regexp.MustCompile(`\{([^{}]|\{[^{}]*\})+\}`) // braces may nest in {id:[0-9]{3}}
	queryTemplate = regexp.MustCompile(`\{[?&][^{}]*\}`)
	notInURL      = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[%{}\x00-\x20\x7f]`)
)

// template returns a path as a binding has it, and the parameters with one for each placeholder.
// A path parameter without a placeholder has nowhere to go, and is dropped.
func template(path string, declared []parameter) (string, []parameter) {
	t := templater{declared: map[[2]string]parameter{}, added: map[[2]string]bool{}}
	for _, p := range declared {
		t.declared[[2]string{p.in, p.name}] = p
		if folded := [2]string{"PATH", strings.ToLower(p.name)}; p.in == "path" {
			t.declared[folded] = p
		}
	}
	path = queryTemplate.ReplaceAllStringFunc(path, func(e string) string {
		for name := range strings.SplitSeq(e[2:len(e)-1], ",") {
			t.query(strings.TrimSuffix(name, "*"), false)
		}
		return ""
	})
	path, _, _ = strings.Cut(path, "#") // only there to tell operations apart
	path, query, _ := strings.Cut(path, "?")
	var fixed []string
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		inPath := t.declared[[2]string{"path", strings.Trim(value, "{}")}].Node != nil
		switch {
		case name == "", name == "_overload", t.declared[[2]string{"query", name}].Node != nil:
		case strings.HasPrefix(value, "{") && !inPath:
			t.query(name, true)
		default:
			fixed = append(fixed, pair)
		}
	}
	if path = "/" + strings.TrimLeft(path, "/"); len(fixed) > 0 {
		path += "?" + strings.Join(fixed, "&")
	}
	var url strings.Builder
	end := 0
	for _, span := range expression.FindAllStringIndex(path, -1) {
		url.WriteString(escape(path[end:span[0]]) + "{" + t.placeholder(path[span[0]+1:span[1]-1]) + "}")
		end = span[1]
	}
	others := slices.DeleteFunc(declared, func(p parameter) bool { return p.in == "path" })
	return url.String() + escape(path[end:]), append(t.found, others...)
}

func escape(literal string) string {
	const hex = "0123456789ABCDEF"
	return notInURL.ReplaceAllStringFunc(literal, func(s string) string {
		if len(s) > 1 {
			return s
		}
		return string([]byte{'%', hex[s[0]>>4], hex[s[0]&15]})
	})
}

type templater struct {
	declared map[[2]string]parameter // by location and name
	added    map[[2]string]bool
	found    []parameter
}

func (t *templater) add(p parameter) {
	if key := [2]string{p.in, p.name}; !t.added[key] {
		t.added[key], t.found = true, append(t.found, p)
	}
}

func text(required bool) *tree.Node {
	return tree.NewObject().Add("type", tree.NewString("string")).Add("required", tree.NewBool(required))
}

func (t *templater) query(name string, required bool) {
	if name != "" && t.declared[[2]string{"query", name}].Node == nil {
		t.add(parameter{text(required), name, "query"})
	}
}

// placeholder returns the name in a path's expression, which routers also write as {id:[0-9]+},
// {+path}, {path*} or {name=shelves/*}.
func (t *templater) placeholder(e string) string {
	name := e
	if i := strings.IndexAny(e, ":={"); i >= 0 {
		name = e[:i]
	}
	name = cmp.Or(strings.Trim(name, "+* "), "value")
	p := cmp.Or(t.declared[[2]string{"path", e}], t.declared[[2]string{"path", name}],
		t.declared[[2]string{"PATH", strings.ToLower(name)}], parameter{Node: text(true)})
	if p.name == e && !strings.ContainsAny(e, "{+*=") {
		name = e
	}
	if strings.Trim(e, "+*") != e && !strings.Contains(e, ":") || strings.Contains(e, "=") && strings.Contains(e, "/") {
		p.Node = &tree.Node{Kind: tree.Object, Members: slices.Clone(p.Members)}
		p.Set("allowReserved", tree.NewBool(true))
	}
	t.add(parameter{p.Node, name, "path"})
	return name
}
