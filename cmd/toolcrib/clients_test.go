//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"toolcrib/agentloop/model/modeltest"
	"toolcrib/internal/testenv"
)

const clientsKey = "the-clients-key"

// serveClients starts the server that the clients' tests and examples expect, and returns its URL.
func serveClients(s *shell) string {
	booker := modeltest.Serve(s.t, "chat", modeltest.Reply{Calls: []modeltest.Call{
		{Name: "reserve_room", Arguments: `{"day":"2030-01-01"}`}, {Name: "reserve_room", Arguments: `{"day":"2030-01-02"}`},
	}}, modeltest.Reply{Text: "Booked."})
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "three tents") }))
	s.t.Cleanup(shop.Close)
	looker := httptest.NewServer(http.HandlerFunc(lookAndRepeat))
	s.t.Cleanup(looker.Close)
	s.env = append(s.env, "TOOLCRIB_ADMIN_KEY="+clientsKey, "TOOLCRIB_KEY="+clientsKey, "TOOLCRIB_MODEL=m", "TOOLCRIB_MODEL_URL="+booker.URL)
	url := s.serve("--import", "examples/tools").url
	s.addShopTools(shop.URL)
	s.env = append(s.env, "OPENAI_BASE_URL="+looker.URL, "OPENAI_API_KEY=none", "PYTHONDONTWRITEBYTECODE=1")
	return url
}

// lookAndRepeat is the frameworks' model: it calls look, and answers with the result. It stands in
// for modeltest, which demands the reasoning state of several providers at once.
func lookAndRepeat(w http.ResponseWriter, r *http.Request) {
	var request struct{ Messages []struct{ Role, Content any } }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	reason, message := "tool_calls", `"tool_calls":[{"id":"1","type":"function","function":{"name":"look","arguments":"{}"}}]`
	if last := request.Messages[len(request.Messages)-1]; last.Role == "tool" {
		reason, message = "stop", fmt.Sprintf(`"content":%q`, last.Content)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"id":"1","object":"chat.completion","created":1,"model":"m",
		"choices":[{"index":0,"finish_reason":%q,"message":{"role":"assistant",%s}}]}`, reason, message)
}

// runClient returns the output of another program, which must succeed.
func (s *shell) runClient(input []byte, program string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = testenv.Root(), s.env, bytes.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Errorf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func installedClient(t *testing.T, path string) string {
	dir := os.Getenv("TOOLCRIB_TEST_CLIENTS")
	if dir == "" {
		testenv.Missing(t, "needs the clients installed: run .ci/clients DIR, and set TOOLCRIB_TEST_CLIENTS to DIR/clients")
	}
	return filepath.Join(dir, path)
}

func TestClients(t *testing.T) {
	t.Run("types match the API", func(t *testing.T) {
		python, s := installedClient(t, "venv/bin/python"), newShell(t)
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, serveClients(s)+"/openapi.json", nil)
		req.Header.Set("Authorization", "Bearer "+clientsKey)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		document, _ := io.ReadAll(resp.Body)
		s.runClient(document, python, "clients/generate.py", "--check")
	})
	t.Run("python", func(t *testing.T) {
		python, s := installedClient(t, "venv/bin/python"), newShell(t)
		serveClients(s)
		contains(t, s.runClient(nil, python, "clients/python/examples/pydantic_ai_agent.py", "m", "look"), "three tents")
		s.runClient(nil, python, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "clients/python/tests")
	})
	t.Run("typescript", func(t *testing.T) {
		dir, node, s := installedClient(t, "typescript"), testenv.Program(t, "node"), newShell(t)
		serveClients(s)
		contains(t, s.runClient(nil, node, filepath.Join(dir, "examples/dist/ai-sdk.js"), "m", "look"), "three tents")
		s.runClient(nil, node, "--test", filepath.Join(dir, "dist/test/client.test.js"))
	})
	t.Run("go", func(t *testing.T) {
		s := newShell(t)
		serveClients(s)
		contains(t, s.runClient(nil, testenv.Program(t, "go"), "run", "./examples/go", "look", "{}"), "look@1 ok three tents")
	})
}
