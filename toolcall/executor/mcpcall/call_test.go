package mcpcall_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/internal/testenv"
	"toolcrib/toolcall/executor"
)

func TestCallsOverEveryTransport(t *testing.T) {
	for name, options := range map[string]*mcp.StreamableHTTPOptions{
		"stdio": nil, "events": {}, "json": {JSONResponse: true}, "stateless": {Stateless: true, PropagateRequestCancellation: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			entry, flooded := childEntry("server"), executor.Interrupted
			if options != nil {
				entry, flooded = map[string]any{"url": serve(t, handler(newUpstream(), *options)).URL}, executor.Answered
			}
			f := start(t, entry)
			const args = `{"z":9007199254740993,"a":"é"}`
			reply := f.reply("echo", args)
			equal(t, []string{args, "application/json"}, []string{string(reply.Body), reply.MediaType})
			equal(t, exactSchema, string(f.tool("self").Current.Parameters)) // which is on the last page

			reply = f.reply("draw", `{}`)
			equal(t, "Here.\n[image image/png]", string(reply.Body))
			equal(t, `[{"type":"image","mimeType":"image/png","data":"cG5n"}]`, string(reply.Blocks))
			reply = f.reply("long", `{}`)
			equal(t, []any{maxBytes, true}, []any{len(reply.Body), reply.Cut})
			equal(t, "no such order", string(f.fails(t.Context(), "fail", executor.Answered).Reply.Body))
			contains(t, string(f.fails(t.Context(), "absent", executor.Answered).Reply.Body), "unknown tool")

			ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
			defer cancel()
			f.fails(ctx, "hang", executor.Interrupted)
			f.reply("echo", `{}`)
			equal(t, 0, f.Health("up").Restarts)

			f.fails(t.Context(), "flood", flooded)
			eventually(t, "calls work again", func() bool { _, err := f.call(t.Context(), "echo", `{}`); return err == nil })
		})
	}
}

func TestAFailedRequestIsSentOnce(t *testing.T) {
	t.Parallel()
	upstream, seen := handler(newUpstream(), mcp.StreamableHTTPOptions{Stateless: true}), make(chan string, 100)
	server := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch name := r.Header.Get("Mcp-Name"); name {
		case "drop":
			seen <- name
			panic(http.ErrAbortHandler)
		case "busy":
			seen <- name
			w.Header().Set("Retry-After", "7")
			w.WriteHeader(http.StatusTooManyRequests)
		default:
			upstream.ServeHTTP(w, r)
		}
	}))
	f := start(t, map[string]any{"url": server.URL})
	f.fails(t.Context(), "drop", executor.Interrupted)
	busy := f.fails(t.Context(), "busy", executor.Answered)
	equal(t, []any{429, 7 * time.Second, 2}, []any{busy.Reply.Status, busy.RetryAfter, len(seen)})

	kill(server)
	eventually(t, "unhealthy", func() bool { _, _ = f.call(t.Context(), "echo", `{}`); return !f.Health("up").Healthy })
	f.fails(t.Context(), "echo", executor.Unsent)
}

func TestTheFilesystemServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	f := start(t, map[string]any{"command": testenv.Program(t, "mcp-server-filesystem"), "args": []string{dir}})
	path := filepath.Join(dir, "note.txt")
	f.reply("write_file", fmt.Sprintf(`{"path":%q,"content":"hello"}`, path))
	written, err := os.ReadFile(path)
	check(t, err)
	equal(t, "hello", string(written))
	contains(t, string(f.reply("read_text_file", fmt.Sprintf(`{"path":%q}`, path)).Body), "hello")
	f.fails(t.Context(), "read_text_file", executor.Answered)
}

func TestTheEverythingServer(t *testing.T) {
	t.Parallel()
	f := start(t, map[string]any{"command": testenv.Program(t, "mcp-server-everything")})
	contains(t, string(f.reply("get-sum", `{"a":2,"b":40}`).Body), "42")
	contains(t, string(f.reply("get-tiny-image", `{}`).Blocks), `"image/png"`)
	equal(t, 2, strings.Count(string(f.reply("get-resource-links", `{"count":2}`).Body), "[resource_link "))
	equal(t, "application/json", f.reply("get-structured-content", `{"location":"Chicago"}`).MediaType)
	report, err := f.Sync(t.Context(), admin, "up")
	check(t, err)
	equal(t, []any{0, 0, true}, []any{len(report.Skipped), report.Held, report.Unchanged > 5})
}
