package lint

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The markers with which chat templates delimit turns. There is one expression for each first
// character, since a literal start makes the search quick.
var templateTokens = []*regexp.Regexp{
	regexp.MustCompile(`<(?:[|｜][\w▁]{2,40}[|｜]>|</?SYS>>|(?:start|end)_of_turn>)`),
	regexp.MustCompile(`\[/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS)\]`),
}

// StripInvisible returns text without the characters that a model reads and people do not see:
// controls, zero-width and direction marks, and tags. A chat-template token becomes a space, so
// that its neighbours cannot form another. The joiners and selectors that emoji and scripts such
// as Persian and Devanagari need are kept.
func StripInvisible(text string) string {
	text = stripRunes(text)
	for _, token := range templateTokens {
		if token.MatchString(text) {
			text = token.ReplaceAllLiteralString(text, " ")
		}
	}
	return text
}

// firstInvisible names something that StripInvisible would remove, or returns "".
func firstInvisible(text string) string {
	for _, r := range invisibleRunes(text) {
		return fmt.Sprintf("the invisible character %U", r)
	}
	for _, token := range templateTokens {
		if found := token.FindString(text); found != "" {
			return "the chat-template token " + found
		}
	}
	return ""
}

func stripRunes(text string) string {
	var out strings.Builder
	kept := 0
	for i, r := range invisibleRunes(text) {
		// Stray bytes on both sides must not join into a new character.
		out.WriteString(strings.ToValidUTF8(text[kept:i], "\uFFFD"))
		kept = i + utf8.RuneLen(r)
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// The flags of England, Scotland and Wales are the only emoji that are spelled in tags.
var taggedFlag = regexp.MustCompile(`^\x{1F3F4}\x{E0067}\x{E0062}` +
	`(?:\x{E0065}\x{E006E}\x{E0067}|\x{E0073}\x{E0063}\x{E0074}|\x{E0077}\x{E006C}\x{E0073})\x{E007F}`)

// invisibleRunes yields each needless invisible character with its offset.
func invisibleRunes(text string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		previous, flagEnd := ' ', 0
		for i, r := range text {
			if r == '\U0001F3F4' {
				flagEnd = i + len(taggedFlag.FindString(text[i:]))
			}
			if r >= ' ' && r <= '~' || i < flagEnd || !invisible(r) || needed(previous, r, text[i+utf8.RuneLen(r):]) {
				previous = r
			} else if !yield(i, r) {
				return
			}
		}
	}
}

func invisible(r rune) bool {
	if unicode.IsControl(r) {
		return !unicode.IsSpace(r)
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

var joiningScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Nko, unicode.Mongolian, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati,
	unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Myanmar, unicode.Khmer,
}

// needed reports whether an invisible character shapes its neighbours.
func needed(previous, r rune, rest string) bool {
	const nonJoiner, joiner, textStyle, emojiStyle, keycap = '\u200C', '\u200D', '\uFE0E', '\uFE0F', '\u20E3'
	next, _ := utf8.DecodeRuneInString(rest)
	pictorial := func(r rune) bool { return r > unicode.MaxASCII && r != utf8.RuneError && unicode.IsSymbol(r) }
	switch r {
	case joiner, nonJoiner:
		return unicode.In(previous, joiningScripts...) || r == joiner && (pictorial(previous) || previous == emojiStyle) && pictorial(next)
	case textStyle, emojiStyle:
		return next == keycap || previous > unicode.MaxASCII && !invisible(previous)
	}
	return unicode.Is(unicode.Variation_Selector, r) && unicode.In(previous, unicode.Han, unicode.Mongolian) && !invisible(previous)
}
