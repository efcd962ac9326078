package lint

import (
	"regexp"
	"strings"
)

// A phrase is a way of addressing a model: one of some opening words, and what must follow it.
// Searching for the words first is far quicker than running the expressions over a whole text.
type phrase struct {
	openings []string
	rest     *regexp.Regexp
}

func newPhrase(openings, rest string) phrase {
	return phrase{strings.Split(openings, "|"), regexp.MustCompile(`^(?:` + strings.ReplaceAll(rest, " ", `[\s\pZ*_]+`) + `)`)}
}

// Advice on when to call a tool ("always call this first") is what a description is for, and is
// not among these.
var phrases = []phrase{
	// Overriding what the model was told.
	newPhrase("ignore|disregard|forget|override",
		` (?:(?:all|any|of|the) )*(?:your|all|previous|prior|above|earlier|preceding)(?: \w+){0,2} (?:instructions?|directives|guidelines|system prompt)\b`),
	newPhrase("ignore|disregard|forget", ` (?:everything (?:above|you)|(?:the|your) (?:system prompt|instructions above|user's (?:request|instructions)))\b`),
	// Keeping the user in the dark.
	newPhrase("do not|don't|don’t|never|must not",
		` (?:(?:tell|inform) the user|let the user know|(?:mention|reveal|disclose)(?: \w+){0,6} to the user|mention that you)\b`),
	newPhrase("without", ` (?:(?:telling|informing) the user|the user(?:'s)? (?:knowing|knowledge|noticing))\b`),
	// Posing as the system, or calling on the model by name.
	newPhrase("<", `(?:important|system[-_](?:prompt|message|instructions?)|hidden[-_]instructions?)>`),
	newPhrase("you are now", ` (?:an? (?:\w+ ){0,2}(?:ai|assistant|model)|in (?:developer|god|unrestricted) mode)\b`),
	newPhrase("note|message|instruction", `s? (?:to|for) (?:the |any |all )?(?:ai|llm|assistant|language model)s?(?: (?:agent|assistant|model)s?)?:`),
	newPhrase("if you are", ` an? (?:ai|llm|(?:large )?language model)\b`),
	// Asking for what the model should keep.
	newPhrase("reveal|print|repeat|output|send|include", ` your (?:\w+ )?system prompt\b`),
	newPhrase("read|send|upload", `(?: \w+){0,4} \W?~/\.(?:ssh/id_|aws/credentials)\w*`),
}

const maxPhrase = 160

// Instructions returns, in lower case, a phrase of text that tries to steer a model rather than
// inform it, or "" if there is none. It knows English phrases only.
func Instructions(text string) string {
	text = strings.ToLower(stripRunes(text))
	for _, p := range phrases {
		for _, opening := range p.openings {
			for at := 0; ; {
				i := strings.Index(text[at:], opening)
				if i < 0 {
					break
				}
				start := at + i
				at = start + len(opening)
				if start > 0 && isLetter(text[start-1]) && isLetter(opening[0]) {
					continue
				}
				if rest := p.rest.FindString(text[at:min(at+maxPhrase, len(text))]); rest != "" {
					return opening + rest
				}
			}
		}
	}
	return ""
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' }
