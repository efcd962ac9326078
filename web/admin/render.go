package admin

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"toolcrib/catalog"
	"toolcrib/web/problem"
)

// data is what a page shows, by name.
type data map[string]any

// A view is a page's data, and what every page needs besides.
type view struct {
	D       data
	Key     *catalog.Key
	Notice  string
	Problem *problem.Problem // with the form that was sent, if it was refused
	r       *request
}

// Field returns what was typed in a field or, if no form was sent, its first value.
func (v view) Field(name string, first ...any) string {
	if len(first) > 0 && !v.r.Request.Form.Has(name) {
		return fmt.Sprint(first[0])
	}
	return v.r.Request.FormValue(name)
}

// Fault returns what is wrong with one field.
func (v view) Fault(name string) string {
	if v.Problem == nil || len(v.Problem.Errors) == 0 {
		return ""
	}
	if fault := v.Problem.Errors[0]; slices.Contains(strings.Split(fault.Field, "."), name) {
		return fault.Message
	}
	return ""
}

// With returns this page's URL with one parameter changed, and from the start of any list.
func (v view) With(name string, value any) string {
	query := v.r.Request.URL.Query()
	query.Del("cursor")
	query.Set(name, fmt.Sprint(value))
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return (&url.URL{Path: v.r.Request.URL.Path, RawQuery: query.Encode()}).String()
}

// In reports whether the page is at or under a path.
func (v view) In(path string) bool {
	return v.At(path) || strings.HasPrefix(v.r.Request.URL.Path, path+"/")
}

// At reports whether the page is at a path.
func (v view) At(path string) bool { return v.r.Request.URL.Path == path }

// render shows a page, with the reason why its form was refused, if it was.
func (r *request) render(page string, d data, refusal error) error {
	v, status := view{D: d, Key: r.key, Notice: r.cookie(noticeCookie), r: r}, http.StatusOK
	if v.Notice != "" {
		r.setCookie(noticeCookie, "", -1)
	}
	if refusal != nil {
		// A browser logs an error status as a fault of the page, which a refused form is not.
		if v.Problem = problem.From(refusal); page == "error" || v.Problem.Status == http.StatusTooManyRequests || v.Problem.Status >= http.StatusInternalServerError {
			status = v.Problem.Status
		}
	}
	var html bytes.Buffer
	if err := pages()[page].Execute(&html, v); err != nil {
		return err
	}
	r.Data(status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

var pages = sync.OnceValue(func() map[string]*template.Template {
	layout := template.Must(template.New("layout.html").Funcs(functions).ParseFS(files, "templates/layout.html"))
	names, _ := fs.Glob(files, "templates/*.html")
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[strings.TrimSuffix(strings.TrimPrefix(name, "templates/"), ".html")] = template.Must(template.Must(layout.Clone()).ParseFS(files, name))
	}
	return pages
})

var english = message.NewPrinter(language.English)

var functions = template.FuncMap{
	"link": link, "json": indented, "join": strings.Join, "etag": catalog.ETag, "tone": tone, "ago": ago,
	"list":    func(items ...any) []any { return items },
	"number":  func(n any) string { return english.Sprint(n) },
	"percent": func(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) },
	"words":   func(word any) string { return strings.ReplaceAll(fmt.Sprint(word), "_", " ") },
	"inc":     func(n int) int { return n + 1 },
	"has": func(list any, item string) bool {
		return slices.Contains(strings.Fields(strings.Trim(fmt.Sprint(list), "[]")), item)
	},
}

// indented returns a value as JSON, with its numbers and its keys' order as they are. A string is
// taken for JSON text, and returned as it is if it is not.
func indented(value any) string {
	if text, ok := value.(string); ok {
		if !json.Valid([]byte(text)) {
			return text
		}
		value = json.RawMessage(text)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	if text.String() == "null\n" {
		return ""
	}
	return strings.TrimSpace(text.String())
}

// tone is the colour of a word that names a state.
func tone(word any) string {
	for tone, words := range map[string]string{
		"good":    "ok current completed healthy added used passes",
		"warning": "write held deprecated pending_approval requires_action stopped changed warning searched",
		"bad":     "destructive error failed unhealthy removed breaking revoked fails",
	} {
		if slices.Contains(strings.Fields(words), fmt.Sprint(word)) {
			return tone
		}
	}
	return "plain"
}

func ago(t time.Time) string {
	switch age := time.Since(t); {
	case age < 0 || age > 48*time.Hour:
		return t.UTC().Format("2 Jan 2006")
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", int(age.Minutes()))
	default:
		return fmt.Sprintf("%d h ago", int(age.Hours()))
	}
}

// Ticked reports whether a box was ticked in the form that was sent or, if none was, at first.
func (v view) Ticked(name string, value any, first bool) bool {
	if v.Problem == nil {
		return first
	}
	return slices.Contains(v.r.Request.PostForm[name], fmt.Sprint(value))
}

// link builds a path from its segments.
func link(segments ...any) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(fmt.Sprint(segment)))
	}
	return path.String()
}
