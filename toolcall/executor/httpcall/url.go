package httpcall

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema/tree"
	"toolcrib/toolcall/executor"
)

func baseURLRemedy(s *catalog.Source) string {
	return "an admin can name the server with `toolcrib sources set " + s.Name + " --base-url URL`"
}

// template returns the binding's whole URL, with its placeholders.
func (r *request) template() (string, error) {
	if !imported(r.HTTPBinding) {
		return r.URL, nil
	}
	base := cmp.Or(r.call.Source.BaseURL, r.Server)
	if origin, path := cutOrigin(base); path == "" {
		_, path = cutOrigin(r.Server)
		base = origin + "/" + strings.TrimLeft(strings.TrimPrefix(path, "."), "/")
	}
	if !strings.Contains(base, "://") || strings.Contains(base, "{") {
		return "", executor.Misconfigured.Failf("source %q has no whole server URL to call: %s", r.call.Source.Name, baseURLRemedy(r.call.Source))
	}
	return strings.TrimRight(base, "/") + r.URL, nil
}

// cutOrigin parts a URL, which may be relative, after its host.
func cutOrigin(address string) (origin, rest string) {
	scheme, after, ok := strings.Cut(address, "//")
	if !ok {
		return "", address
	}
	if i := strings.IndexAny(after, "/?"); i >= 0 {
		return address[:len(scheme)+len("//")+i], after[i:]
	}
	return address, ""
}

func (r *request) setURL(arguments []argument) error {
	template, err := r.template()
	if err != nil {
		return err
	}
	template, _, _ = strings.Cut(template, "#")
	origin, rest := cutOrigin(template)
	path, query, _ := strings.Cut(rest, "?")
	if path, err = expand(path, arguments, argument.inPath); err != nil {
		return err
	}
	if climbs(path) {
		return executor.BadArguments.Failf(`the arguments in the path may not make a segment "." or ".."`)
	}
	if query, err = expand(query, arguments, func(a argument) (string, error) { return a.text(escape), nil }); err != nil {
		return err
	}
	if r.url, err = url.Parse(origin + escapeExcept(path, "/%:@!$&'()*+,;=")); err != nil {
		return executor.Misconfigured.Failf("the tool's URL is not valid: an admin must correct it")
	}
	r.url.RawQuery = escapeExcept(query, "/%:@!$&'()*+,;=?[]")
	return nil
}

// expand replaces each {name} with what write makes of that argument.
func expand(template string, arguments []argument, write func(argument) (string, error)) (string, error) {
	var done string
	for {
		before, after, ok := strings.Cut(template, "{")
		if !ok {
			return done + template, nil
		}
		name, rest, _ := strings.Cut(after, "}")
		i := slices.IndexFunc(arguments, func(a argument) bool { return a.In == catalog.InPath && a.WireName() == name })
		if i < 0 || arguments[i].value.Is(tree.Null) {
			return "", executor.BadArguments.Failf("the argument %.80q is part of the URL, so it is required", name)
		}
		text, err := write(arguments[i])
		if err != nil {
			return "", err
		}
		done, template = done+before+text, rest
	}
}

func (a argument) inPath() (string, error) {
	text := a.text(a.escaper())
	if strings.Trim(unescapeAll(text), `/\ `) == "" || strings.Contains("/"+text+"/", "//") {
		return "", a.errorf("is part of the path, so it may not be empty or leave a segment empty")
	}
	return text, nil
}

// climbs reports whether a path has a dot segment, as any server or proxy might read it.
func climbs(path string) bool {
	for segment := range strings.FieldsFuncSeq(unescapeAll(path), func(c rune) bool { return c == '/' || c == '\\' }) {
		if end := strings.IndexAny(segment, ";?#\x00"); end >= 0 {
			segment = segment[:end]
		}
		if segment = strings.TrimSpace(segment); segment == "." || segment == ".." {
			return true
		}
	}
	return false
}

// unescapeAll decodes percent escapes however many times they were applied, and passes over broken ones.
func unescapeAll(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		out = append(out, s[i])
		for n := len(out) - 3; n >= 0 && out[n] == '%'; n = len(out) - 3 {
			c, err := url.PathUnescape(string(out[n:]))
			if err != nil {
				break
			}
			out = append(out[:n], c...)
		}
	}
	return string(out)
}
