//go:build unix

package faults

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// mcpFaults are what the tool "work" does, by its argument. It logs each call to the file named there.
var mcpFaults = anyServicesFaults(nil)

// With this variable, the test's own program is the MCP server, on its standard input and output.
const mcpChild = "FAULTS_MCP_CHILD"

func init() {
	if os.Getenv(mcpChild) == "" {
		return
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); fmt.Println() {
		fickleMCP(standardOutput{os.Stdout}, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(lines.Text()))) //nolint:noctx // nothing ends it
	}
	os.Exit(0)
}

type standardOutput struct{ io.Writer }

func (standardOutput) Header() http.Header { return http.Header{} }
func (standardOutput) WriteHeader(int)     {}
func (standardOutput) Flush()              {}

func fickleMCP(w http.ResponseWriter, r *http.Request) {
	var req struct {
		ID     json.RawMessage
		Method string
		Params struct{ Arguments struct{ Fault, Log string } }
	}
	if json.NewDecoder(r.Body).Decode(&req) != nil {
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	} else if req.ID == nil {
		w.WriteHeader(http.StatusAccepted)
		return
	}
	answer := `"error": {"code": -32601, "message": "no such method"}`
	switch arguments := req.Params.Arguments; req.Method {
	case "initialize":
		answer = `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "fickle", "version": "1"}}`
	case "tools/list":
		answer = `"result": {"tools": [{"name": "work", "annotations": {"destructiveHint": false},
			"inputSchema": {"type": "object", "properties": {"fault": {"type": "string"}, "log": {"type": "string"}}}}]}`
	case "tools/call":
		if log, err := os.OpenFile(arguments.Log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
			fmt.Fprint(log, "called ")
			log.Close()
		}
		if arguments.Fault == "hangs" && os.Getenv(mcpChild) != "" {
			time.Sleep(time.Hour) // with nothing else to wait for, the runtime would call it a deadlock
		} else if fault := mcpFaults[arguments.Fault]; fault != nil {
			fault(w, r)
			return
		}
		answer = `"result": {"content": [{"type": "text", "text": "worked"}]}`
		if arguments.Fault != "" {
			answer = `"result": {"content": 7}`
		}
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, %s}`, req.ID, strings.ReplaceAll(answer, "\n", ""))
}

// serveWithMCP returns once one of the servers has given it the tool "work".
func serveWithMCP(s *site, servers string) *server {
	config := filepath.Join(s.data, "mcp.json")
	failOn(s.t, os.WriteFile(config, []byte(`{"mcpServers": {`+servers+`}}`), 0o600))
	srv := s.serve("--mcp-config", config)
	eventually(s.t, "the tool is imported", func() bool { return srv.send(adminKey, "GET /v1/tools/work", "").status == http.StatusOK })
	return srv
}

func TestMCPServersThatNeverAnswerHoldUpNoOther(t *testing.T) {
	t.Parallel()
	mute, sound := newFickleService(t, http.HandlerFunc(answerNothing)), newFickleService(t, http.HandlerFunc(fickleMCP))
	srv := serveWithMCP(onSQLite(t), fmt.Sprintf(`"mute": {"url": %q}, "sound": {"url": %q},
		"deaf": {"command": "sh", "args": ["-c", "while read line; do :; done"]}`, mute.url, sound.url))
	if r := srv.must("POST /v1/calls", `{"tool": "work", "arguments": {}}`); r.text("content") != "worked" {
		t.Errorf("got %s", r.body)
	}
	for _, name := range []string{"mute", "deaf"} {
		if r := srv.must("GET /v1/sources/"+name, ""); r.get("health", "healthy") != false {
			t.Errorf("got %s", r.body)
		}
	}
	srv.stop()
}

func TestAFaultyMCPServerFailsOneCallAndComesBack(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	failOn(t, err)
	faults := maps.Clone(mcpFaults)
	faults["is of the wrong shape"] = nil
	for _, transport := range []string{"http", "stdio"} {
		for fault := range faults {
			t.Run(transport+" whose reply "+fault, func(t *testing.T) {
				t.Parallel()
				entry := fmt.Sprintf(`{"command": %q, "env": {%q: "yes"}}`, self, mcpChild)
				if transport == "http" {
					entry = fmt.Sprintf(`{"url": %q}`, newFickleService(t, http.HandlerFunc(fickleMCP)).url)
				}
				s := onSQLite(t)
				srv, log := serveWithMCP(s, `"fickle": `+entry), filepath.Join(s.data, "calls")
				srv.must("PATCH /v1/tools/work", `{"policy": {"timeout_seconds": 3, "breaker_failures": 1000}}`)

				for range 2 {
					r := srv.must("POST /v1/calls", fmt.Sprintf(`{"tool": "work", "arguments": {"fault": %q, "log": %q}}`, fault, log), "Idempotency-Key", "once")
					if r.text("status") != "error" || r.get("error", "retryable") != false || len(r.body) > 10_000 {
						t.Fatalf("got %.2000s", r.body)
					}
				}
				eventually(t, "the tool works again", func() bool {
					time.Sleep(100 * time.Millisecond)
					return srv.must("POST /v1/calls", `{"tool": "work", "arguments": {}}`).text("content") == "worked"
				})
				if calls, _ := os.ReadFile(log); string(calls) != "called " {
					t.Errorf("the server's log says %q", calls)
				}
			})
		}
	}
}
