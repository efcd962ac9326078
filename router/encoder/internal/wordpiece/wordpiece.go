// Package wordpiece cuts text into BERT's tokens, as Hugging Face's tokenizers library does.
package wordpiece

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Token is a vocabulary entry and the byte offset of the word that it is a piece of.
type Token struct{ ID, Offset int }

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	spec     Spec
	starts   map[string]int // pieces that begin a word
	rests    map[string]int // pieces that continue one, without their "##"
	longest  int            // bytes in the longest piece
	literals [256]bool      // first bytes of spec.Literals
}

// New builds the tokenizer that spec describes.
func New(spec Spec) *Tokenizer {
	size := strings.Count(spec.Vocabulary, "\n")
	t := &Tokenizer{spec: spec, starts: make(map[string]int, size), rests: make(map[string]int, size/4)}
	id := 0
	for piece := range strings.SplitSeq(spec.Vocabulary, "\n") {
		if rest, ok := strings.CutPrefix(piece, "##"); ok {
			t.rests[rest] = id
		} else {
			t.starts[piece] = id
		}
		t.longest = max(t.longest, len(piece))
		id++
	}
	for _, l := range spec.Literals {
		t.literals[l.Content[0]] = true
	}
	return t
}

// AppendEnds appends at most limit tokens of text. If there are more, it keeps those at the two
// ends, and does not read the middle of a very long text.
func (t *Tokenizer) AppendEnds(dst []Token, text string, limit int) []Token {
	first := len(dst)
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	// Each end has 64 bytes for every token that it should give: far more than any real text needs.
	if reach := 32 * limit; len(text)-start > 2*reach {
		dst = t.appendFrom(dst, text[:start+reach], start)
		start = len(text) - reach
	}
	dst = t.appendFrom(dst, text, start)
	if len(dst)-first > limit {
		dst = append(dst[:first+limit-limit/2], dst[len(dst)-limit/2:]...)
	}
	return dst
}

// appendFrom appends the tokens of text[i:].
func (t *Tokenizer) appendFrom(dst []Token, text string, i int) []Token {
	word, start := make([]byte, 0, 128), i
	flush := func() {
		dst, word = t.appendWord(dst, word, start), word[:0]
	}
	var buf [16]rune
	for size := 0; i < len(text); i += size {
		if l, ok := t.literalAt(text[i:]); ok {
			flush()
			dst, size = append(dst, Token{l.ID, i}), len(l.Content)
			continue
		}
		var raw rune
		raw, size = utf8.DecodeRuneInString(text[i:])
		for _, r := range t.normalize(buf[:0], raw, text[i:i+size]) {
			if unicode.IsSpace(r) {
				flush()
				continue
			}
			alone := isPunctuation(r) || t.spec.SplitChinese && isChinese(r)
			if alone {
				flush()
			}
			if len(word) == 0 {
				start = i
			}
			word = utf8.AppendRune(word, r)
			if alone {
				flush()
			}
		}
	}
	flush()
	return dst
}

func (t *Tokenizer) literalAt(text string) (found Literal, ok bool) {
	if !t.literals[text[0]] {
		return found, false
	}
	for _, l := range t.spec.Literals {
		if len(l.Content) > len(found.Content) && strings.HasPrefix(text, l.Content) {
			found, ok = l, true
		}
	}
	return found, ok
}

// normalize appends what is left of r, spelled s, after cleaning, stripping accents and lowering.
func (t *Tokenizer) normalize(dst []rune, r rune, s string) []rune {
	if isIgnored(r) {
		return dst
	}
	if r < utf8.RuneSelf || !t.spec.StripAccents {
		return t.appendCased(dst, r)
	}
	for _, r := range norm.NFD.String(s) {
		if !unicode.Is(unicode.Mn, r) {
			dst = t.appendCased(dst, r)
		}
	}
	return dst
}

func (t *Tokenizer) appendCased(dst []rune, r rune) []rune {
	switch {
	case !t.spec.Lowercase:
		return append(dst, r)
	case r == 'İ': // the one letter whose lower case is two runes
		return append(dst, 'i', '\u0307')
	}
	return append(dst, unicode.ToLower(r))
}

// appendWord appends the longest pieces that spell word, or else the unknown token.
func (t *Tokenizer) appendWord(dst []Token, word []byte, offset int) []Token {
	if utf8.RuneCount(word) > t.spec.MaxWord {
		return append(dst, Token{t.spec.Unknown, offset})
	}
	first, pieces := len(dst), t.starts
	for n := min(len(word), t.longest); len(word) > 0; {
		if n == 0 {
			return append(dst[:first], Token{t.spec.Unknown, offset})
		}
		if id, ok := pieces[string(word[:n])]; ok {
			dst, word, pieces = append(dst, Token{id, offset}), word[n:], t.rests
			n = min(len(word), t.longest)
		} else {
			n--
		}
	}
	return dst
}

func isIgnored(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co)
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isChinese has BERT's own ranges, which are not quite those of unicode.Han.
func isChinese(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F || 0x2B920 <= r && r <= 0x2CEAF ||
		0x2F800 <= r && r <= 0x2FA1F
}
