//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"toolcrib/agentloop/model/modeltest"
)

var lookThenOrder = []modeltest.Reply{
	{Text: "Let me see.", Calls: []modeltest.Call{{Name: "look", Arguments: "{}"}}},
	{Calls: []modeltest.Call{{Name: "order", Arguments: "{}"}}},
	{Text: "It is on its way."},
}

func (s *shell) addShopTools(service string) {
	for name, method := range map[string]string{"look": "GET", "order": "POST"} {
		s.run("tools", "add", s.file("t.json", fmt.Sprintf(`{"name":%q,"http":{"method":%q,"url":%q}}`, name, method, service+"/"+name)))
	}
}

func TestRunCommand(t *testing.T) {
	s := newShell(t)
	server := s.serve()
	contains(t, s.fail("run", "hello"), "TOOLCRIB_MODEL_URL", "Ollama", "OpenAI")
	server.stop(t)

	service := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer service.Close()
	s.serve("--models", s.file("models.yaml", fmt.Sprintf("- {name: a, model: m, url: %q}", modeltest.Serve(t, "chat", lookThenOrder...).URL)))
	s.addShopTools(service.URL)
	if got := s.run("run", "order a tent"); got != "Let me see.\nIt is on its way.\n" {
		t.Errorf("got %q", got)
	}
	contains(t, s.fail("run", "order a tent", "--turns", "1"), "stopped: turn_limit")
	contains(t, s.run("runs"), "answered", "turn_limit")
}

// A run makes five requests: turn, read, turn, write, turn. The server is killed as each arrives.
func TestAKilledServerNeverWritesTwice(t *testing.T) {
	for killAt := range int32(5) {
		t.Run(fmt.Sprint("at request ", killAt+1), func(t *testing.T) {
			s := newShell(t)
			scripted, _ := url.Parse(strings.TrimSuffix(modeltest.Serve(t, "anthropic", lookThenOrder...).URL, "/v1"))
			var requests, writes atomic.Int32
			var victim atomic.Pointer[os.Process]
			world := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/order" {
					writes.Add(1)
				}
				if requests.Add(1) == killAt+1 {
					_ = victim.Load().Kill()
					panic(http.ErrAbortHandler)
				}
				if strings.HasPrefix(r.URL.Path, "/v1") {
					httputil.NewSingleHostReverseProxy(scripted).ServeHTTP(w, r)
				}
			}))
			defer world.Close()
			s.env = append(s.env, "TOOLCRIB_MODEL=m", "TOOLCRIB_MODEL_API=anthropic", "TOOLCRIB_MODEL_URL="+world.URL+"/v1")
			victim.Store(s.serve().Process)
			s.addShopTools(world.URL)
			s.fail("run", "order a tent")

			s.serve()
			run := s.run("runs", "resume", regexp.MustCompile(`run_\w+`).FindString(s.run("runs")), "--json")
			contains(t, run, "It is on its way.")
			if writes.Load() != 1 || strings.Contains(run, "outcome_unknown") != (killAt == 3) {
				t.Errorf("%d writes in %s", writes.Load(), run)
			}
		})
	}
}
