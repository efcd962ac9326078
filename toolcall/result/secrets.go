package result

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const minSecret = 4

// spellings are the ways in which known secrets may be written.
type spellings []string

func spell(secrets []string) (all spellings) {
	for _, secret := range secrets {
		if len(secret) < minSecret {
			continue
		}
		all = append(all, secret)
		if query := url.QueryEscape(secret); query != secret {
			percent := strings.ReplaceAll(query, "+", "%20")
			all = append(all, query, percent, lowerHex(query), url.PathEscape(secret), url.QueryEscape(query), strings.ReplaceAll(percent, "%2F", "/"))
			for _, escaped := range jsonSpellings(secret) {
				all = append(append(all, escaped), jsonSpellings(escaped)...) // JSON may hold JSON
			}
		}
		all = appendBase64(all, secret)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func lowerHex(escaped string) string {
	parts := strings.Split(escaped, "%")
	for i, part := range parts[1:] {
		parts[i+1] = strings.ToLower(part[:2]) + part[2:]
	}
	return strings.Join(parts, "%")
}

var unescapeHTML = strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// jsonSpellings returns s as common encoders escape it: Go's, JavaScript's, Python's and PHP's.
func jsonSpellings(s string) []string {
	quoted, _ := json.Marshal(s) // a string cannot fail
	html := string(quoted[1 : len(quoted)-1])
	least := unescapeHTML.Replace(html)
	var ascii []byte
	for _, unit := range utf16.Encode([]rune(least)) {
		if unit < utf8.RuneSelf {
			ascii = append(ascii, byte(unit))
		} else {
			ascii = fmt.Appendf(ascii, `\u%04x`, unit)
		}
	}
	return slices.Compact([]string{html, least, string(ascii), strings.ReplaceAll(string(ascii), "/", `\/`)})
}

// appendBase64 adds the secret encoded alone and within longer text, as in basic authentication.
// There it can start at three offsets, and its outermost characters depend on its neighbours.
func appendBase64(all spellings, secret string) spellings {
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for offset := range 3 {
			text := encoding.EncodeToString([]byte("  "[:offset] + secret))
			if offset == 0 {
				all = append(all, text)
			}
			all = append(all, text[(offset*8+5)/6:(offset+len(secret))*8/6])
		}
	}
	return all
}

// redact replaces each run of text that secrets cover, even if they overlap.
func (all spellings) redact(text string) string {
	var covered []bool
	for _, secret := range all {
		for at, end := 0, 0; ; at++ {
			i := strings.Index(text[at:], secret)
			if i < 0 {
				break
			}
			if covered == nil {
				covered = make([]bool, len(text))
			}
			at += i
			for end = max(end, at); end < at+len(secret); end++ {
				covered[end] = true
			}
		}
	}
	if covered == nil {
		return text
	}
	var out strings.Builder
	for i, hidden := range covered {
		if !hidden {
			out.WriteByte(text[i])
		} else if i == 0 || !covered[i-1] {
			out.WriteString(redacted)
		}
	}
	return strings.ToValidUTF8(out.String(), "\uFFFD")
}

// trimUnfinished removes the start of a secret from the end of text that was cut.
func (all spellings) trimUnfinished(text string) string {
	keep := len(text)
	for _, secret := range all {
		for i := max(len(text)-len(secret), 0); i < keep; i++ {
			if strings.HasPrefix(secret, text[i:]) {
				keep = i
			}
		}
	}
	return head(text, keep)
}
