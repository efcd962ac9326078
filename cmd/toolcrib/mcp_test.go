//go:build unix

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"toolcrib/internal/testenv"
)

const currentRevision = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`

// ask sends one request through `toolcrib mcp`.
func (s *shell) ask(key, method, params string) string {
	s.t.Helper()
	cmd := s.command("mcp", "--key", key)
	cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s%s}}`+"\n", method, params, currentRevision))
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func (s *shell) askTool(key, name, arguments string) string {
	s.t.Helper()
	return s.ask(key, "tools/call", fmt.Sprintf(`"name":%q,"arguments":%s,`, name, arguments))
}

func TestMCPKeepsTheGuardsOfREST(t *testing.T) {
	s := newShell(t)
	_, key := s.serveMCP()
	searcher, caller := s.teamKey("select"), s.teamKey("call")

	list := s.ask(key, "tools/list", "")
	contains(t, list, "It has tools for: fixture.", `"call_tool"`, `"test_simple_text"`, `"cacheScope":"private"`)
	if strings.Contains(list, "classified") || strings.Contains(list, "ring_bell") || strings.Contains(s.ask(searcher, "tools/list", ""), "test_simple_text") {
		t.Error("a list shows what its key cannot use")
	}
	contains(t, s.ask("wrong", "tools/list", ""), `"error"`, "unknown or revoked")
	contains(t, s.ask(key, "subscriptions/listen", `"notifications":{"toolsListChanged":true},`), "acknowledged", `"result"`)

	for _, c := range []struct{ key, tool, arguments, want string }{
		{key, "search_tools", `{"query":"repeat my words"}`, `\"echo\"`},
		{key, "call_tool", `{"name":"echo","arguments":{"n":9007199254740993}}`, `"structuredContent":{"n":9007199254740993}`},
		{key, "call_tool", `{"name":"echo","arguments":{"password":"hunter2"}}`, `"structuredContent":{"password":"[`},
		{key, "call_tool", `{"name":"echo","n":1}`, "inside arguments"},
		{key, "call_tool", `{"name":"payroll"}`, "Error (unknown_tool)"},
		{key, "call_tool", `{"name":"ring_bell"}`, "is a client-run tool"},
		{key, "payroll", `{}`, `"code":-32602`},
		{key, "secret_resource", `{}`, `\"password\":\"[`},
		{key, "long_resource", `{}`, "too large"},
		{searcher, "test_simple_text", `{}`, "Error (auth)"},
		{caller, "search_tools", `{"query":"anything"}`, "Error (auth)"},
	} {
		got := s.askTool(c.key, c.tool, c.arguments)
		if contains(t, got, c.want); strings.Contains(got, "hunter2") || len(got) > 20<<10 {
			t.Errorf("%s is not cleaned: %.200s", c.tool, got)
		}
	}

	found := s.askTool(key, "search_tools", `{"query":"ring_bell or payroll"}`)
	if contains(t, found, "input_schema", `"resultType":"complete"`); strings.Contains(found, "ring_bell") || strings.Contains(found, "payroll") {
		t.Errorf("a search finds what cannot be called: %s", found)
	}

	waiting := s.askTool(key, "call_tool", `{"name":"wipe","arguments":{"disk":"b"}}`)
	contains(t, waiting, "approval")
	id := regexp.MustCompile(`call_\w{16,}`).FindString(waiting)
	collect := fmt.Sprintf(`{"name":%q}`, id)
	contains(t, s.askTool(key, "call_tool", collect), "pending_approval")
	s.run("approvals", "approve", id)
	contains(t, s.askTool(key, "call_tool", collect), `"structuredContent":{"disk":"b"}`)
	contains(t, s.askTool(caller, "call_tool", collect), "Error (unknown_tool)")
	contains(t, s.run("events"), "wipe", "ring_bell")
}

func TestMCPRefusesBadRequests(t *testing.T) {
	s := newShell(t, "TOOLCRIB_ADMIN_KEY=secret")
	server := s.serve("--max-request-bytes", "1000")
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	for _, c := range []struct {
		origin, body string
		want         int
	}{
		{"", ping, http.StatusOK},
		{"https://elsewhere.example", ping, http.StatusForbidden},
		{"", ping + strings.Repeat(" ", 1000), http.StatusRequestEntityTooLarge},
		{"", "[" + ping + "]", http.StatusBadRequest},
	} {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.url+"/mcp", strings.NewReader(c.body))
		req.Header.Set("Authorization", "Bearer secret")
		req.Header.Set("Origin", c.origin)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		if resp.Body.Close(); resp.StatusCode != c.want {
			t.Errorf("got %s, want %d", resp.Status, c.want)
		}
	}
	server.stop(t)
	contains(t, s.ask("secret", "tools/list", ""), `"error"`, "toolcrib serve")
}

// mcpTools returns the folder that .ci/mcp filled.
func mcpTools(t *testing.T) string {
	dir := os.Getenv("TOOLCRIB_TEST_MCP")
	if dir == "" {
		testenv.Missing(t, "needs the official MCP tools: run `.ci/mcp DIR` and set TOOLCRIB_TEST_MCP to DIR/mcp")
	}
	return dir
}

// node returns the output of a script that succeeds.
func (s *shell) node(tools string, args ...string) string {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), testenv.Program(s.t, "node"), args...)
	cmd.Dir, cmd.Env = s.t.TempDir(), append([]string{"NODE_PATH=" + filepath.Join(tools, "node_modules")}, s.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Errorf("%q: %v: %s", args, err, out)
	}
	return string(out)
}

func TestMCPWithTheOfficialClient(t *testing.T) {
	tools, s := mcpTools(t), newShell(t)
	_, key := s.serveMCP()
	s.env = append(s.env, "TOOLCRIB_KEY="+key)
	self, _ := os.Executable()
	for _, way := range []string{"http", self} {
		out := s.node(tools, filepath.Join(testenv.Root(), "cmd/toolcrib/testdata/mcp-client.cjs"), way)
		contains(t, out, `"search_tools"`, `\"echo\"`, `"structuredContent":{"word":"hello"}`, `"data":"cG5n"`)
	}
}

func TestMCPConformance(t *testing.T) {
	tools, s := mcpTools(t), newShell(t)
	address, key := s.serveMCP()
	target, _ := url.Parse(address)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Header.Set("Authorization", "Bearer "+key)
	}})
	defer proxy.Close()

	const both = "tools-list tools-call-simple-text tools-call-image tools-call-audio tools-call-embedded-resource tools-call-mixed-content tools-call-error "
	for revision, scenarios := range map[string]string{"2026-07-28": both + "caching http-header-validation server-stateless", "2025-11-25": both + "server-initialize ping"} {
		for scenario := range strings.FieldsSeq(scenarios) {
			t.Run(revision+"/"+scenario, func(t *testing.T) {
				out := s.node(tools, filepath.Join(tools, "node_modules/.bin/conformance"), "server", "--url", proxy.URL+"/mcp", "--scenario", scenario,
					"--spec-version", revision, "--expected-failures", filepath.Join(testenv.Root(), "cmd/toolcrib/testdata/mcp-baseline.yml"))
				if !regexp.MustCompile(`Passed: [1-9]`).MatchString(out) { // a failure that is not expected is in the exit status
					t.Error("no check passed")
				}
			})
		}
	}
}
