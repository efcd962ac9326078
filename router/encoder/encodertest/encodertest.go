// Package encodertest gives tests the real default model.
package encodertest

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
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

// Endpoint serves the default model as an OpenAI-compatible API that wants a key, unless that is
// empty. With a stretch above 1, its vectors are that many times as long, and all share one large
// component, as some real models' do.
func Endpoint(t testing.TB, key string, stretch int) *httptest.Server {
	model := Open(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key != "" && r.Header.Get("Authorization") != "Bearer "+key {
			http.Error(w, "wrong key", http.StatusUnauthorized)
			return
		}
		var req struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&req)
		vectors, _ := model.Documents(r.Context(), req.Input)
		var data []map[string]any
		for i, vector := range vectors {
			data = append(data, map[string]any{"index": i, "embedding": append(vector, slices.Repeat([]float32{0.05}, (stretch-1)*len(vector))...)})
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	}))
	t.Cleanup(server.Close)
	return server
}
