package catalog

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// ETag returns a text that changes whenever a record does.
func ETag(record any) string {
	sum := sha256.Sum256(compact(record))
	return hex.EncodeToString(sum[:12])
}

func compact(record any) []byte {
	text, _ := json.Marshal(record) // records hold only valid JSON
	return text
}

func indented(record any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(record)
	return text.Bytes()
}

// A Target names the record that a write is about.
type Target struct {
	Name string
	// IfMatch, unless empty or "*", refuses the write if the record's [ETag] is another. It may be
	// quoted, as in an HTTP header.
	IfMatch string
}

func (t Target) check(kind string, record any) error {
	if t.IfMatch == "" || t.IfMatch == "*" || strings.Contains(t.IfMatch, ETag(record)) {
		return nil
	}
	return Stale.Errorf("%s %q has changed since you read it: read it again and repeat the edit", kind, t.Name)
}
