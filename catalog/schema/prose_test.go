package schema

import (
	"strings"
	"testing"
)

func TestALongKeyIsNotRepeatedForEachTextBelowIt(t *testing.T) {
	schema := `{"$defs":{"` + strings.Repeat("k", 50_000) + `":{"enum":["a b"` + strings.Repeat(`,"a b"`, 1000) + `]}}}`
	if size := len(strings.Join(Prose([]byte(schema)), "")); size > 2*len(schema) {
		t.Errorf("a schema of %d bytes gives %d", len(schema), size)
	}
}
