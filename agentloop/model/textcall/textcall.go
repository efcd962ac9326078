// Package textcall finds the tool calls that open models write as text when their server does not
// parse them: the forms of Hermes, Qwen, Qwen3-coder, Llama and Mistral, and lists of Python calls.
package textcall

import (
	"regexp"
	"slices"
	"strings"

	"toolcrib/catalog/schema"
	"toolcrib/catalog/schema/tree"
)

// A Call is a request for an offered tool.
type Call struct {
	Name string
	// Arguments is JSON with the model's own digits. If a tagged call could not be read, it is the
	// broken text, so that the model can be told what is wrong with it.
	Arguments string
}

// Parse returns the calls to tools in a finished reply, in order, and the reply without its calls
// and thinking. It takes linear time.
//
// Nothing in thinking is a call, but Qwen3 may end its thinking with calls instead of a closing tag.
// Code fences and untagged JSON are read only if fenced is set, since a quoted example would
// otherwise run. A list of Python calls must be the whole reply, or be in a model's wrapper.
func Parse(text string, tools []schema.Tool, fenced bool) (rest string, calls []Call) {
	p := parser{tools: map[string]*tool{}, fenced: fenced}
	for _, t := range tools {
		p.tools[t.Name] = &tool{raw: t.Parameters}
	}
	p.scan(text)
	return strings.TrimSpace(p.rest.String()), p.calls
}

// A parser reads a reply once, left to right. Its readers take the unread text and return what they
// leave of it. They consume what they searched even if it held no call, which keeps the time linear.
type parser struct {
	tools  map[string]*tool
	fenced bool

	rest  strings.Builder
	calls []Call

	begun    bool // the reply holds more than thinking and space
	thought  bool // a thinking tag was met
	thinking bool // and never closed
	inFence  bool
}

type tool struct {
	raw    []byte
	schema *tree.Node // parsed on first use
}

var thinkingTags = [][2]string{{"<think>", "</think>"}, {"[THINK]", "[/THINK]"}}

func (p *parser) scan(s string) {
	for s != "" {
		if after, ok := p.skipThinking(s); ok {
			s = after
			continue
		}
		calls, after := p.next(s)
		if !p.accept(calls) {
			p.say(s[:len(s)-len(after)])
		}
		s = after
	}
}

// accept keeps the calls to offered tools and reports whether there were any.
func (p *parser) accept(calls []Call) bool {
	calls = slices.DeleteFunc(calls, func(c Call) bool { return p.tools[c.Name] == nil })
	p.calls = append(p.calls, calls...)
	p.begun = p.begun || len(calls) > 0
	return len(calls) > 0
}

func (p *parser) say(text string) {
	blank := skipSpace(text) == ""
	p.begun = p.begun || !blank
	if !p.thinking {
		p.rest.WriteString(text)
	} else if !blank {
		p.calls = nil // the thinking went on, so they were drafts
	}
}

func (p *parser) skipThinking(s string) (after string, ok bool) {
	if p.inFence || p.thinking {
		return s, false
	}
	for _, tag := range thinkingTags {
		if inner, ok := strings.CutPrefix(s, tag[0]); ok {
			p.thought = true
			_, after, closed := strings.Cut(inner, tag[1])
			if !closed && strings.HasSuffix(strings.TrimSpace(inner), "</tool_call>") {
				p.thinking = true
				return inner, true
			}
			return after, true
		}
		if after, ok := strings.CutPrefix(s, tag[1]); ok && !p.thought { // the prompt opened it
			*p = parser{tools: p.tools, fenced: p.fenced, thought: true}
			return after, true
		}
	}
	return s, false
}

// next reads one form, or else at least one byte of prose.
func (p *parser) next(s string) (calls []Call, after string) {
	if s[0] == '`' || strings.HasPrefix(s, "~~~") {
		return p.code(s)
	}
	if calls, after = p.tagged(s); len(after) < len(s) {
		return calls, after
	}
	if s[0] == '[' && !p.begun {
		if calls, ok := pythonCalls(trimEndToken(s)); ok {
			return calls, ""
		}
	}
	if p.fenced && (s[0] == '{' || s[0] == '[') && jsonStart.MatchString(s) {
		value, after := cutJSON(s)
		return envelopes(value, false), after
	}
	if i := strings.IndexAny(s[1:], "<[{`~"); i >= 0 {
		return nil, s[1+i:]
	}
	return nil, ""
}

var language = regexp.MustCompile(`^\w*`)

// code reads a code span or a fence.
func (p *parser) code(s string) (calls []Call, after string) {
	inner := strings.TrimLeft(s, s[:1])
	mark := s[:len(s)-len(inner)]
	if p.inFence {
		return nil, inner
	}
	if len(mark) < 3 {
		if i := strings.IndexAny(inner, "`\n"); i >= 0 && inner[i] == '`' {
			return nil, strings.TrimLeft(inner[i:], "`")
		}
		return nil, inner
	}
	inner, after = cutFence(inner, mark)
	if !p.fenced {
		return nil, after
	}
	sub := parser{tools: p.tools, fenced: true, begun: true, inFence: true}
	sub.scan(inner[len(language.FindString(inner)):])
	if len(sub.calls) > 0 {
		p.say(strings.TrimSpace(sub.rest.String()))
	}
	return sub.calls, after
}

// cutFence cuts s at a mark that is on its first line, or starts or ends a later one.
func cutFence(s, mark string) (inner, after string) {
	for after = s; ; {
		before, tail, ok := strings.Cut(after, mark)
		if !ok {
			return s, ""
		}
		oneLine := len(after) == len(s) && !strings.Contains(before, "\n")
		inner, after = s[:len(s)-len(tail)-len(mark)], strings.TrimLeft(tail, mark[:1])
		if oneLine || strings.HasSuffix(strings.TrimRight(before, " \t"), "\n") {
			return inner, after
		}
		if end := strings.TrimLeft(after, " \t\r"); end == "" || end[0] == '\n' {
			return inner, after
		}
	}
}

func skipSpace(s string) string { return strings.TrimLeft(s, " \t\r\n") }

// skipTag removes the first of tags that s starts with, and any space before it.
func skipTag(s string, tags ...string) string {
	trimmed := skipSpace(s)
	for _, tag := range tags {
		if after, ok := strings.CutPrefix(trimmed, tag); ok {
			return after
		}
	}
	return s
}

// cutAt cuts s before the first match of re, or at its end.
func cutAt(s string, re *regexp.Regexp) (before, from string) {
	if at := re.FindStringIndex(s); at != nil {
		return s[:at[0]], s[at[0]:]
	}
	return s, ""
}
