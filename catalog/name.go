package catalog

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 64

var (
	validName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)
	notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	accents   = regexp.MustCompile(`\p{Mn}+`)
)

// reserved reports whether a name belongs to the tools that the server itself offers to models.
func reserved(name string) bool { return name == "search_tools" || name == "call_tool" }

// mend returns a name that every provider accepts: the name itself if it is one.
func mend(name string) string {
	if validName.MatchString(name) {
		return name
	}
	mended := accents.ReplaceAllString(norm.NFKD.String(name), "")
	mended = strings.Trim(notInName.ReplaceAllString(mended, "_"), "_-")
	switch {
	case mended == "":
		return withHash("tool", name)
	case mended[0] >= '0' && mended[0] <= '9':
		mended = "_" + mended
	}
	if len(mended) > maxNameLength {
		return withHash(mended, name)
	}
	return mended
}

// withHash ends a name with a short hash of seed, cutting the name to make room.
func withHash(name, seed string) string {
	sum := sha256.Sum256([]byte(seed))
	return fmt.Sprintf("%.*s_%x", maxNameLength-9, name, sum[:4])
}

// freeName returns the plainest valid name for a definition that is not taken.
func freeName(def *Definition, taken func(string) bool) string {
	name := mend(def.Name)
	if taken(name) {
		name = mend(def.Namespace + "_" + name)
	}
	for base, n := name, 0; taken(name); n++ {
		name = withHash(base, fmt.Sprint(def.Namespace, "/", def.Name, "/", n))
	}
	return name
}

// checkLabel vets a name that people choose and that appears in URLs, such as a source's.
func checkLabel(field, label string) error {
	const maxLength = 100
	switch {
	case strings.Trim(label, " .") == "":
		return FieldErrorf(field, "give a name")
	case utf8.RuneCountInString(label) > maxLength:
		return FieldErrorf(field, "use at most %d characters", maxLength)
	case !utf8.ValidString(label), strings.ContainsFunc(label, func(r rune) bool { return r == '/' || !unicode.IsPrint(r) }):
		return FieldErrorf(field, "%q holds a slash or a character that cannot be printed: leave it out", label)
	}
	return nil
}
