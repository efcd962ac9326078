package catalog

import (
	"slices"
	"strings"
)

// An Effect says what calling a tool does to the world.
type Effect string

// The effects, mildest first.
const (
	Read        Effect = "read"
	Write       Effect = "write"
	Destructive Effect = "destructive"
)

var effects = []Effect{Read, Write, Destructive}

func (e Effect) check(field string) error {
	if !slices.Contains(effects, e) {
		return FieldErrorf(field, "%q is not read, write or destructive", e)
	}
	return nil
}

func stricter(a, b Effect) Effect {
	return effects[max(slices.Index(effects, a), slices.Index(effects, b))]
}

var methodEffects = map[string]Effect{"GET": Read, "HEAD": Read, "DELETE": Destructive}

var (
	readingWords     = strings.Fields("get list search find fetch read retrieve show view check describe count lookup")
	destructiveVerbs = strings.Fields("delete remove destroy purge erase wipe truncate terminate withdraw send")
	// These are nouns too, and a name such as list_refunds only reads about them.
	destructiveWords = strings.Fields("drop pay payment payout charge refund transfer")
)

// writeEffect is the effect of a tool that is not known to only read: destructive if its name
// says that it deletes, pays, refunds or sends. A name alone never makes a tool a read.
func writeEffect(name string) Effect {
	reads := false
	for word := range Words(name) {
		word = strings.ToLower(word)
		reads = reads || slices.Contains(readingWords, word)
		if slices.Contains(destructiveVerbs, word) || !reads && slices.Contains(destructiveWords, strings.TrimSuffix(word, "s")) {
			return Destructive
		}
	}
	return Write
}
