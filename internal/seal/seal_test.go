package seal

import (
	"bytes"
	"testing"
)

func TestOnlyTheSameKeyAndPurposeOpen(t *testing.T) {
	sealed, _ := New("a").Seal("x", []byte("secret"))
	if got, _ := New("a").Open("x", sealed); string(got) != "secret" || bytes.Contains(sealed, got) {
		t.Errorf("%q opened as %q", sealed, got)
	}
	for key, purpose := range map[string]string{"a": "y", "b": "x", "": "x"} {
		if _, err := New(key).Open(purpose, sealed); err == nil {
			t.Errorf("key %q opened it for %q", key, purpose)
		}
	}
}
