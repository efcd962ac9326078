package model

import (
	"strings"
	"unicode"
)

// openers are how the calls that models write as text begin.
var openers = []string{"<tool_call", "<function", "<|python_", "[TOOL_CALLS]"}

// liveText passes a reply's text on as it comes, but holds back what may turn out to be a call.
type liveText struct {
	hear           func(string)
	markup, fenced bool // which calls to look out for
	held           bool // until the reply ends
	text           strings.Builder
	sent           int
}

func (l *liveText) add(piece string) {
	if l.held {
		return
	}
	l.text.WriteString(piece)
	pending := l.text.String()[l.sent:]
	if l.markup {
		pending = pending[:l.prose(pending)]
	}
	if pending != "" {
		l.sent += len(pending)
		l.hear(pending)
	}
}

// prose returns how much of pending is certainly not a call.
func (l *liveText) prose(pending string) int {
	if l.sent == 0 { // a bare call is the whole reply
		start := strings.TrimLeftFunc(pending, unicode.IsSpace)
		if l.held = strings.IndexAny(start, "{[") == 0; l.held || start == "" {
			return 0
		}
	}
	for i := range len(pending) {
		if l.fenced && l.opens(pending[i:], "```") {
			return i
		}
		for _, opener := range openers {
			if l.opens(pending[i:], opener) {
				return i
			}
		}
	}
	return len(pending)
}

// opens reports whether s begins with opener, or may once more has come.
func (l *liveText) opens(s, opener string) bool {
	l.held = strings.HasPrefix(s, opener)
	return l.held || strings.HasPrefix(opener, s)
}

// finish passes on the part of the turn's final text that was held back.
func (l *liveText) finish(text string) {
	if l.hear == nil {
		return
	}
	sent := l.text.String()[:l.sent]
	rest, ok := strings.CutPrefix(text, sent)
	if !ok { // taking calls out of a text trims it
		rest, ok = strings.CutPrefix(text, strings.TrimSpace(sent))
	}
	if ok && rest != "" {
		l.hear(rest)
	}
}
