//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"toolcrib/agentloop"
	"toolcrib/internal/testenv"
)

// The model is small, so nothing here rests on its wording.
func TestARealModelFinishesARunOnEachAPI(t *testing.T) {
	url := testenv.Llama(t)
	for _, api := range []string{"chat", "responses", "anthropic"} {
		t.Run(api, func(t *testing.T) {
			s := newShell(t, "TOOLCRIB_MODEL=smollm2", "TOOLCRIB_MODEL_SERVER=llama.cpp", "TOOLCRIB_MODEL_URL="+url, "TOOLCRIB_MODEL_API="+api)
			var reached atomic.Bool
			service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				contains(t, strings.ToLower(r.URL.Query().Get("city")), "oslo")
				reached.Store(true)
				fmt.Fprint(w, `{"city":"Oslo","celsius":4,"sky":"rain"}`)
			}))
			defer service.Close()
			s.serve()
			s.run("tools", "add", s.file("weather.json", fmt.Sprintf(`{"name":"get_weather","description":"Get the current weather in a city.",
				"parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},
				"http":{"method":"GET","url":%q}}`, service.URL)))

			const task = "What is the weather in Oslo?"
			var run agentloop.Run
			out := s.run("run", task, "--json")
			if err := json.Unmarshal([]byte(out), &run); err != nil {
				t.Fatal(err)
			}
			if !reached.Swap(false) || run.Status != agentloop.Completed || run.Output == "" || run.Usage.Output == 0 {
				t.Errorf("want a call and then an answer, got %s", out)
			}
			if out := s.run("run", task); !reached.Load() || strings.TrimSpace(out) == "" {
				t.Errorf("streamed, want a call and then an answer, got %q", out)
			}
		})
	}
}
