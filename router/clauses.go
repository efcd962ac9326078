package router

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"toolcrib/router/encoder"
)

const maxClauses = 12

var (
	sentenceEnd = regexp.MustCompile(`[.?!;]+\s+|[。？！；\n]+`)
	clauseEnd   = regexp.MustCompile(sentenceEnd.String() + `|\s(?i:and|then)\s`)
)

// clauses cuts a text that may ask for several things at sentence ends, "and" and "then". A text
// of one clause gives none. Of a long text it gives the first and last few, which is where people
// put their request around a paste.
func clauses(text string) []encoder.Span {
	const end = 4096 // bytes at each end of a long text: more than an encoder reads
	var spans []encoder.Span
	if len(text) <= 2*end {
		spans = cutClauses(text, 0, len(text))
	} else {
		spans = append(cutClauses(text, 0, end), cutClauses(text, len(text)-end, len(text))...)
	}
	switch {
	case len(spans) < 2:
		return nil
	case len(spans) > maxClauses:
		return slices.Delete(spans, maxClauses/2, len(spans)-maxClauses/2)
	}
	return spans
}

func cutClauses(text string, from, to int) []encoder.Span {
	var spans []encoder.Span
	start := from
	for _, cut := range append(clauseEnd.FindAllStringIndex(text[from:to], -1), []int{to - from, to - from}) {
		if end := from + cut[0]; strings.ContainsFunc(text[start:end], unicode.IsLetter) {
			spans = append(spans, encoder.Span{Start: start, End: end})
		}
		start = from + cut[1]
	}
	return spans
}

// A text longer than this, which is about what the encoder reads, is taken for a paste with a
// request before or after it.
const pasteBytes = 1200

// ends returns the first and the last sentence of a paste, or nothing for a shorter text. A
// greeting is too short to be one, and runs on into the next.
func ends(text string) []string {
	const leastWords, mostBytes = 4, 300
	if len(text) <= pasteBytes {
		return nil
	}
	head, tail := text[:mostBytes], text[len(text)-mostBytes:]
	for _, cut := range sentenceEnd.FindAllStringIndex(head, -1) {
		if len(strings.Fields(head[:cut[0]])) >= leastWords {
			head = head[:cut[0]]
			break
		}
	}
	for _, cut := range slices.Backward(sentenceEnd.FindAllStringIndex(tail, -1)) {
		if len(strings.Fields(tail[cut[1]:])) >= leastWords {
			tail = tail[cut[1]:]
			break
		}
	}
	return []string{strings.ToValidUTF8(head, ""), strings.ToValidUTF8(tail, "")}
}
