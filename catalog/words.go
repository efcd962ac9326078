package catalog

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Words cuts text at everything but letters and digits, and identifiers at changes of case:
// "getHTTPStatus_v2" gives get, HTTP, Status and v2.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := -1, ' '
		for i, r := range text {
			inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
			if start >= 0 && (!inWord || unicode.IsUpper(r) && startsWord(previous, text[i+utf8.RuneLen(r):])) {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if inWord && start < 0 {
				start = i
			}
			previous = r
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

// startsWord reports whether a capital between previous and rest begins a word. The last capital
// of "HTTPStatus" does; that of "URLs" does not.
func startsWord(previous rune, rest string) bool {
	if unicode.IsLower(previous) {
		return true
	}
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(next) && (next != 's' || unicode.IsLower(after))
}
