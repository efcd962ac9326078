package result

import (
	"slices"
	"strings"
	"unicode"
)

// How secret keys end, in the form that fold gives them.
var secretEndings = strings.Fields(`password passwords passwd passphrase passcode passwordhash secret secrets secretstring secretvalue
	apikey apikeys privatekey privatekeypem secretkey accesskey signingkey encryptionkey masterkey accountkey authkey subscriptionkey
	authorization credential credentials cookie cookies jwt connectionstring accesstokens refreshtokens apitokens
	socialsecuritynumber cardnumber`)

// Endings so short that they must be whole words: an ISSN is no SSN.
var secretWords = []string{"ssn", "cvv", "cvc"}

// The words before "token" that make it a position or a unit, not a credential.
var harmlessTokens = strings.Fields(`page paging pagination next prev previous continuation continue cursor marker sync delta
	resume resumption scroll start starting after before offset forward backward idempotency progress per first last max bos eos pad stop`)

// keyRules tell which keys hold secrets.
type keyRules struct{ add, keep []string }

func newKeyRules(o Options) (k keyRules) {
	for _, key := range o.RedactKeys {
		k.add = append(k.add, fold(key))
	}
	for _, key := range o.KeepKeys {
		k.keep = append(k.keep, fold(key))
	}
	return k
}

// fold returns the letters and digits of key in lower case.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

func (k keyRules) kept(key string) bool { return len(k.keep) > 0 && slices.Contains(k.keep, fold(key)) }

func (k keyRules) secret(key string) bool {
	if k.kept(key) {
		return false
	}
	folded := fold(key)
	isLastWord := func(word string) bool { return word != "" && strings.HasSuffix(folded, word) && endsInWord(key, word) }
	if slices.ContainsFunc(k.add, isLastWord) || slices.ContainsFunc(secretWords, isLastWord) {
		return true
	}
	stem := strings.TrimSuffix(strings.TrimRight(folded, "0123456789"), "confirmation")
	if before, ok := strings.CutSuffix(stem, "token"); ok {
		return !endsInAny(before, harmlessTokens)
	}
	return endsInAny(stem, secretEndings)
}

func endsInAny(s string, endings []string) bool {
	return s != "" && slices.ContainsFunc(endings, func(e string) bool { return e[len(e)-1] == s[len(s)-1] && strings.HasSuffix(s, e) })
}

// endsInWord reports whether key, from the start of one of its words, folds to word.
func endsInWord(key, word string) bool {
	previous := ' '
	for i, r := range key {
		starts := !unicode.IsLetter(previous) || unicode.IsLower(previous) && unicode.IsUpper(r)
		if starts && len(key)-i <= 4*len(word) && fold(key[i:]) == word {
			return true
		}
		previous = r
	}
	return false
}
