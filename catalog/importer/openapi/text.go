package openapi

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	markdownhtml "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"
)

// maxText bounds a description, and with it the time that odd Markdown can take.
const maxText = 8 << 10

var (
	markdown = parser.New(parser.WithExtensions(extension.NewTableParser()))
	toHTML   = markdownhtml.New(markdownhtml.WithUnsafe(), markdownhtml.WithExtensions(extension.NewTableHTMLRenderer()))

	// product finds the star in 2*3, which Markdown would take for emphasis.
	product = regexp.MustCompile(`(\d)\*\b`)

	// marks holds what an opening tag leaves behind. Any other, such as <id>, is part of the text.
	marks = func() map[string]string {
		m := map[string]string{"li": " - ", "td": " | ", "th": " | "}
		for tag := range strings.FieldsSeq("a b i u s em strong code tt kbd span small sub sup del font img nobr script style") {
			m[tag] = ""
		}
		for tag := range strings.FieldsSeq("p br hr div pre ul ol dl dt dd h1 h2 h3 h4 h5 h6 table thead tbody tr " +
			"blockquote details summary section aside center note important fullname para") {
			m[tag] = " "
		}
		return m
	}()
)

// plain returns Markdown or HTML as one line of text.
func (s *Set) plain(source string) string {
	if len(source) > maxText {
		source = strings.ToValidUTF8(source[:maxText], "") + "…"
	}
	text, ok := s.texts[source]
	if !ok {
		text = oneLine(stripMarkup(source))
		s.texts[source] = text
	}
	return text
}

func stripMarkup(source string) string {
	if !strings.ContainsAny(source, "<>&*`[#|\\") && !strings.Contains(" "+source, " _") && !strings.Contains(source, "\n") {
		return source
	}
	var page bytes.Buffer
	escaped := []byte(product.ReplaceAllString(strings.TrimSpace(source), `$1\*`))
	if toHTML.Render(&page, escaped, markdown.Parse(escaped)) != nil {
		return source
	}
	var text strings.Builder
	hidden := false
	for z := html.NewTokenizer(&page); ; {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return text.String()
		case html.TextToken:
			if !hidden {
				text.Write(z.Text())
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			raw := string(z.Raw())
			tag, _ := z.TagName()
			hidden = kind == html.StartTagToken && slices.Contains([]string{"script", "style"}, string(tag))
			if !hidden {
				z.NextIsNotRawText()
			}
			mark, known := marks[string(tag)]
			if !known {
				mark = raw
			} else if kind == html.EndTagToken && mark != "" {
				mark = " "
			}
			text.WriteString(mark)
		}
	}
}

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// join puts two texts together as sentences, or returns the one that already says both.
func join(first, second string) string {
	words := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(s), notInWord), " ") + " "
	}
	if first == "" || second == "" {
		return first + second
	}
	switch a, b := words(first), words(second); {
	case strings.Contains(b, a):
		return second
	case strings.Contains(a, b):
		return first
	case strings.TrimRight(first, ".!?:。") == first:
		first += "."
	}
	return first + " " + second
}
