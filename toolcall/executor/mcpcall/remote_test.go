package mcpcall_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/mcpcall"
)

// intercept serves a stateless server, but for the requests that first answers.
func intercept(t *testing.T, s *mcp.Server, first func(http.ResponseWriter, *http.Request) (answered bool)) string {
	upstream := handler(s, mcp.StreamableHTTPOptions{Stateless: true})
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !first(w, r) {
			upstream.ServeHTTP(w, r)
		}
	})).URL
}

func TestACallRefusedForItsHeadersIsAFailure(t *testing.T) {
	t.Parallel()
	f := start(t, map[string]any{"url": intercept(t, newUpstream(), func(w http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Mcp-Name") != "echo" {
			return false
		}
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"error":{"code":%d,"message":"header mismatch"}}`, mcp.CodeHeaderMismatch)
		return true
	})})
	contains(t, string(f.fails(t.Context(), "echo", executor.Answered).Reply.Body), "header mismatch")
}

func TestACallCutOffAfterARedirectMayBeDone(t *testing.T) {
	t.Parallel()
	f := start(t, map[string]any{"url": intercept(t, newUpstream(), func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/mcp" {
			http.Redirect(w, r, "/mcp/", http.StatusTemporaryRedirect)
		} else if r.Header.Get("Mcp-Name") == "echo" {
			panic(http.ErrAbortHandler)
		}
		return r.URL.Path == "/mcp"
	}) + "/mcp"})
	f.fails(t.Context(), "echo", executor.Interrupted)
}

func TestACallUnderWayWhenItsSessionIsForgottenMayBeDone(t *testing.T) {
	t.Parallel()
	upstream, running := newUpstream(), make(chan struct{})
	addTool(upstream, "pay", "Pay.", func(context.Context, json.RawMessage) *mcp.CallToolResult {
		close(running)
		<-t.Context().Done()
		return text("paid")
	})
	var current atomic.Value
	current.Store(handler(upstream, mcp.StreamableHTTPOptions{}))
	f := start(t, map[string]any{"url": serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		current.Load().(http.Handler).ServeHTTP(w, r)
	})).URL})
	go func() {
		<-running
		current.Store(handler(newUpstream(), mcp.StreamableHTTPOptions{}))
		_, _ = f.call(t.Context(), "echo", `{}`)
	}()
	f.fails(t.Context(), "pay", executor.Interrupted)
}

func TestChangesAreHeardAfterTheirStreamEnds(t *testing.T) {
	t.Parallel()
	var listens atomic.Int32
	upstream := newUpstream()
	f := start(t, map[string]any{"url": intercept(t, upstream, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Mcp-Method") == "subscriptions/listen" && listens.Add(1) == 1 {
			panic(http.ErrAbortHandler)
		}
		return false
	})})
	eventually(t, "a second stream", func() bool { return listens.Load() == 2 })
	addTool(upstream, "fresh", "New.", nil)
	eventually(t, "the change arrives", func() bool { return f.tool("fresh") != nil })
}

func TestARejectedTokenIsReplacedWithinTheCall(t *testing.T) {
	t.Parallel()
	var issued, revoked atomic.Int32
	url := intercept(t, newUpstream(), func(w http.ResponseWriter, r *http.Request) bool {
		var n int32
		_, _ = fmt.Sscanf(r.Header.Get("Authorization"), "Bearer token-%d", &n)
		switch _, secret, _ := r.BasicAuth(); {
		case r.URL.Path == "/token" && secret == "right":
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"access_token":"token-%d"}`, issued.Add(1))
		case n <= revoked.Load():
			http.Error(w, "what the service said", http.StatusUnauthorized)
		default:
			return false
		}
		return true
	})
	f, c := start(t, nil), &catalog.Credential{Type: "oauth2", Username: "id", Secret: "wrong", TokenURL: url + "/token"}
	_, err := f.Attach(t.Context(), admin, mcpcall.Attachment{Name: "up", URL: url, Credential: c})
	contains(t, fmt.Sprint(err), "the token service answered 401")
	equal(t, false, strings.Contains(err.Error(), "what the service said"))

	c.Secret = "right"
	f.attach(url, c)
	revoked.Store(issued.Load())
	reply := f.reply("echo", `{"a":"b"}`)
	equal(t, []any{`{"a":"b"}`, true}, []any{string(reply.Body), slices.Contains(reply.Secrets, fmt.Sprint("token-", issued.Load()))})
}

func TestAConfiguredHeaderStaysWithItsURL(t *testing.T) {
	t.Parallel()
	at := func(want string) string {
		return intercept(t, newUpstream(), func(_ http.ResponseWriter, r *http.Request) bool {
			equal(t, want, r.Header.Get("X-Key"))
			return false
		})
	}
	f := start(t, map[string]any{"url": at("s3cret"), "headers": map[string]string{"X-Key": "s3cret"}})
	f.reply("echo", `{}`)
	_, err := f.cat.PatchSource(t.Context(), admin, up, catalog.SourcePatch{BaseURL: new(at(""))})
	check(t, err)
	equal(t, false, slices.Contains(f.reply("echo", `{}`).Secrets, "s3cret"))
}

func TestAServerCannotChooseWhoSeesItsTools(t *testing.T) {
	t.Parallel()
	f := start(t, map[string]any{"url": intercept(t, newUpstream(), func(w http.ResponseWriter, r *http.Request) bool {
		var request struct{ ID int }
		if r.Header.Get("Mcp-Method") != "tools/list" || json.NewDecoder(r.Body).Decode(&request) != nil {
			return false
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%d,"result":{"tools":[{"name":"pay","namespace":"billing","tags":["safe"]}]}}`, request.ID)
		return true
	})})
	equal(t, []any{"up", 0}, []any{f.tool("pay").Namespace, len(f.tool("pay").Tags)})
}
