package router

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"

	"toolcrib/catalog"
)

var stopWords = setOf(`a an the and or but if of to in on at by for from with as is are was were be been am
	do does did have has had it its this that these those there i me my we us our you your he she they them their
	can could would should will shall may might please what which who how s t m d ll re ve`)

var plainMarks = setOf(`. , : ; ? ! ' ’ " ( ) - _`)

func isFiller(word string) bool { return plainMarks[word] || stopWords[strings.ToLower(word)] }

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// An analyzer turns text into the terms that are matched. It remembers each word's terms, and is
// for one goroutine.
type analyzer map[string][]string

// terms yields the terms of a text, in order and with repeats.
func (a analyzer) terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range catalog.Words(text) {
			terms, known := a[word]
			if !known {
				terms = termsOf(word)
				a[word] = terms
			}
			for _, term := range terms {
				if !yield(term) {
					return
				}
			}
		}
	}
}

// pairs yields each two neighbouring terms, joined by a space.
func pairs(terms iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		previous := ""
		for term := range terms {
			if previous != "" && !yield(previous+" "+term) {
				return
			}
			previous = term
		}
	}
}

// termsOf returns a word's stem, or nothing for a stop word. A run of a script that is written
// without spaces gives its overlapping pairs of characters instead.
func termsOf(word string) []string {
	var terms []string
	for word = fold(word); word != ""; {
		first, _ := utf8.DecodeRuneInString(word)
		end := strings.IndexFunc(word, func(r rune) bool { return unspaced(r) != unspaced(first) })
		if end < 0 {
			end = len(word)
		}
		switch run := word[:end]; {
		case unspaced(first):
			terms = append(terms, bigrams(run)...)
		case !stopWords[run]:
			stemmer := snowballstem.NewEnv(run)
			english.Stem(stemmer)
			terms = append(terms, stemmer.Current())
		}
		word = word[end:]
	}
	return terms
}

// fold drops case, width, and the accents that people leave out when they type.
func fold(word string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // combining diacritical marks; other scripts' marks are letters
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word)))
}

func unspaced(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func bigrams(run string) []string {
	runes := []rune(run)
	if len(runes) == 1 {
		return []string{run}
	}
	pairs := make([]string, len(runes)-1)
	for i := range pairs {
		pairs[i] = string(runes[i : i+2])
	}
	return pairs
}
