package result

import (
	"strings"

	"toolcrib/catalog/lint"
)

const redacted = "[redacted]"

// Redact returns a short text, such as an error message, without the secrets, the values of
// secret-looking keys, and hidden text.
func Redact(text string, secrets []string) string {
	return newScrubber(Options{Secrets: secrets}).scrub(text)
}

// A scrubber removes from text what a model must not see.
type scrubber struct {
	secrets spellings
	keys    keyRules
	longest int // of the secrets
}

func newScrubber(o Options) *scrubber {
	s := &scrubber{secrets: spell(o.Secrets), keys: newKeyRules(o)}
	for _, secret := range s.secrets {
		s.longest = max(s.longest, len(secret))
	}
	return s
}

// window returns how much of a long text to scrub in order to show limit bytes of it.
func (s *scrubber) window(limit int) int { return 4*min(limit, 1<<28) + s.longest + 8<<10 }

func (s *scrubber) scrub(text string) string {
	text = s.secrets.redact(text)
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '<' || r == '[' }) {
		if visible := lint.StripInvisible(strings.ToValidUTF8(text, "\uFFFD")); visible != text {
			text = s.secrets.redact(visible) // stripping may have joined one
		}
	}
	return s.redactPairs(text)
}

// scrubStart scrubs at most window bytes of text, and says how many others there are. open says
// that text is itself unfinished.
func (s *scrubber) scrubStart(text string, window int, open bool) (start string, unread int) {
	start = head(text, window)
	if len(start) == len(text) && !open {
		return s.scrub(text), 0
	}
	unread = len(text) - len(start)
	scrubbed := strings.TrimSuffix(s.scrub(start), "\uFFFD") // half a character
	start = strings.Clone(s.secrets.trimUnfinished(scrubbed))
	return start, unread + len(scrubbed) - len(start)
}

// redactPairs redacts the values of secret keys in key=value, key: value and "key": "value",
// whose quotes may be escaped.
func (s *scrubber) redactPairs(text string) string {
	var out strings.Builder
	copied := 0
	for at := 0; ; {
		i := strings.IndexAny(text[at:], ":=")
		if i < 0 {
			break
		}
		before, separator := text[at:at+i], text[at+i]
		at += i + 1
		key, quote := keyBefore(before)
		if key == "" || !s.keys.secret(key) {
			continue
		}
		rest := strings.TrimLeft(strings.TrimPrefix(text[at:], ">"), " \t")
		if quote != "" {
			rest = strings.TrimLeft(rest, " \t\r\n")
		}
		indent := strings.TrimRight(strings.TrimSuffix(before, key), " \t-")
		startsLine := strings.HasSuffix(indent, "\n") || indent == "" && at == i+1
		from, to := valueIn(rest, startsLine && separator == ':')
		value := rest[from:to]
		prose := key == "token" && quote == "" && separator == ':' && !startsLine && len(value) < 12 // "invalid token: expired"
		if prose || value == "" || value == "null" || value == "true" || value == "false" || value == redacted {
			continue
		}
		if from > 0 {
			quote = "" // the value has its own
		}
		start := len(text) - len(rest)
		out.WriteString(text[copied:start+from] + quote + redacted + quote)
		copied, at = start+to, start+to
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// keyBefore returns the name with which text ends, and its closing quote if it has one.
func keyBefore(text string) (key, quote string) {
	text = strings.TrimRight(text, " \t")
	bare := strings.TrimRight(text, `"'\`)
	quote = text[len(bare):]
	start := len(bare)
	for start > 0 && (isNameByte(bare[start-1]) || bare[start-1] == ' ' && quote != "") {
		start--
	}
	return bare[start:], quote
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == ']' || c >= 0x80
}

// valueIn returns the bounds of the value with which text starts, within its quotes. A bare value
// is one word, unless it takes the whole line as a header's does.
func valueIn(text string, wholeLine bool) (from, to int) {
	escapes := len(text) - len(strings.TrimLeft(text, `\`))
	switch {
	case text == "", text[0] == '=', text[0] == ':': // an operator
		return 0, 0
	case escapes < len(text) && (text[escapes] == '"' || text[escapes] == '\''):
		return escapes + 1, closingQuote(text, escapes)
	case text[0] == '{', text[0] == '[':
		return 0, closingBracket(text)
	}
	stops := " \t\r\n&,;\"'}<"
	if wholeLine {
		stops = "\r\n"
	}
	for _, scheme := range []string{"Bearer ", "Basic ", "Token "} {
		if strings.EqualFold(head(text, len(scheme)), scheme) {
			to = len(scheme)
		}
	}
	if i := strings.IndexAny(text[to:], stops); i >= 0 {
		return 0, to + i
	}
	return 0, len(text)
}

// closingQuote returns where the string ends that text opens with a quote after some backslashes.
func closingQuote(text string, escapes int) int {
	run := 0
	for i := escapes + 1; i < len(text); i++ {
		// Each level of quoting doubles the backslashes of the one within.
		if text[i] == text[escapes] && run%(2*escapes+2) == escapes {
			return i - escapes
		}
		if run++; text[i] != '\\' {
			run = 0
		}
	}
	return len(text)
}

// closingBracket returns the length of the list or object with which text starts.
func closingBracket(text string) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i += closingQuote(text[i:], 0)
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
