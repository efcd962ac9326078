// Package encodertest gives tests the real default model.
package encodertest

import (
	"context"
	"sync"
	"testing"

	"toolcrib/internal/testenv"
	"toolcrib/router/encoder"
)

var open = sync.OnceValues(func() (encoder.Encoder, error) {
	return encoder.Open(context.Background(), encoder.Config{})
})

// Open returns the default encoder, which all tests share, so closing it does nothing. The model
// is fetched into the user's cache the first time.
func Open(t testing.TB) encoder.Encoder {
	t.Helper()
	e, err := open()
	if err != nil {
		testenv.Missing(t, "needs the default model: %v", err)
	}
	return shared{e}
}

type shared struct{ encoder.Encoder }

func (shared) Close() error { return nil }
