package modeltest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"toolcrib/catalog/schema/tree"
)

const parameters = `{"type":"object","properties":{"ids":{"type":"array","items":{}}}}`

// A client writes one API's requests by hand.
type client struct {
	start   string                        // a request, up to the end of its first message
	replay  func(reply *tree.Node) string // a reply as part of the next request
	result  string                        // answers the first call
	noCalls string
}

var clients = map[string]client{
	"chat": {
		`{"model":"m","stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"get","parameters":` + parameters + `}}],` +
			`"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":[{"type":"text","text":"Hi"}]}`,
		func(r *tree.Node) string { return string(r.Get("choices").Items[0].Get("message").JSON()) },
		`,{"role":"tool","tool_call_id":"call_0_0","content":"found"}`,
		`"tool_choice":"none"`,
	},
	"responses": {
		`{"model":"m","store":false,"tools":[{"type":"function","name":"get","strict":false,"parameters":` + parameters + `}],` +
			`"instructions":"Be brief.","input":[{"role":"user","content":[{"type":"input_text","text":"Hi"}]}`,
		func(r *tree.Node) string { return strings.Trim(string(r.Get("output").JSON()), "[]") },
		`,{"type":"function_call_output","call_id":"call_0_0","output":"found"}`,
		`"tool_choice":"none"`,
	},
	"anthropic": {
		`{"model":"m","max_tokens":9,"tools":[{"name":"get","input_schema":` + parameters + `}],` +
			`"system":"Be brief.","messages":[{"role":"user","content":[{"type":"text","text":"Hi"}]}`,
		func(r *tree.Node) string {
			return `{"role":"assistant","content":` + string(r.Get("content").JSON()) + "}"
		},
		`,{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_0_0","content":"found"}]}`,
		`"tool_choice":{"type":"none"}`,
	},
}

// first returns a conversation's first request, with more fields.
func (c client) first(fields ...string) string {
	return strings.Join(append([]string{c.start + "]"}, fields...), ",") + "}"
}

// second takes the first turn, and returns the request that answers its call.
func (c client) second(t *testing.T, s *Server) string {
	return c.start + "," + c.replay(parse(t, send(t, s, c.first(), http.StatusOK))) + c.result + "]}"
}

func post(ctx context.Context, s *Server, body string) (status int, reply string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(s.URL, "/v1")+s.api.path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	req.Header.Set("anthropic-version", "2023-06-01")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, string(data), err
}

func send(t *testing.T, s *Server, body string, want int) string {
	t.Helper()
	status, reply, err := post(t.Context(), s, body)
	if err != nil || status != want {
		t.Errorf("got %d, %v, want %d: %s", status, err, want, reply)
	}
	return reply
}

func parse(t *testing.T, text string) *tree.Node {
	t.Helper()
	v, err := tree.Parse([]byte(text), tree.Unlimited)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}

// find returns the strings and numbers that v holds under key, at any depth.
func find(v *tree.Node, key string) (found []string) {
	for _, m := range v.Fields() {
		if m.Key == key && m.Value.Text != "" {
			found = append(found, m.Value.Text)
		}
		found = append(found, find(m.Value, key)...)
	}
	for _, item := range v.List() {
		found = append(found, find(item, key)...)
	}
	return found
}

// A recorder hears the errors that would fail a test.
type recorder struct {
	testing.TB
	mu     sync.Mutex
	errors string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.errors += fmt.Sprintf(format, args...)
}

func (r *recorder) heard(text string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Contains(r.errors, text)
}
