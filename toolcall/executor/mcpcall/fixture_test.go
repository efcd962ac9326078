package mcpcall_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/catalog"
	"toolcrib/store/storetest"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/mcpcall"
)

// TestMain lets the test binary stand in for a server, and for a Toolcrib that runs one.
func TestMain(m *testing.M) {
	switch os.Getenv("ROLE") {
	case "server", "stubborn":
		fmt.Println("a banner that is not JSON")
		_ = newUpstream().Run(context.Background(), &mcp.StdioTransport{})
		if os.Getenv("ROLE") == "stubborn" {
			time.Sleep(time.Minute)
		}
	case "broken":
		fmt.Fprintln(os.Stderr, "bad key", os.Getenv("API_KEY"))
		os.Exit(3)
	default:
		m.Run()
	}
}

const exactSchema = `{"type":"object","properties":{"z":{"type":"integer","maximum":9007199254740993},"a":{"type":"string"}}}`

func text(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

func addTool(s *mcp.Server, name, description string, run func(context.Context, json.RawMessage) *mcp.CallToolResult) {
	s.AddTool(&mcp.Tool{Name: name, Description: description, InputSchema: json.RawMessage(exactSchema)},
		func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return run(ctx, req.Params.Arguments), nil
		})
}

const upstreamTools = 8

func newUpstream() *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "upstream"}, &mcp.ServerOptions{PageSize: 3})
	addTool(s, "echo", "Echo.", func(_ context.Context, args json.RawMessage) *mcp.CallToolResult {
		return &mcp.CallToolResult{StructuredContent: args}
	})
	addTool(s, "hang", "Hang.", func(ctx context.Context, _ json.RawMessage) *mcp.CallToolResult {
		select {
		case <-ctx.Done():
		case <-time.After(5 * time.Second):
		}
		return text("late")
	})
	for name, run := range map[string]func() *mcp.CallToolResult{
		"fail":  func() *mcp.CallToolResult { r := text("no such order"); r.IsError = true; return r },
		"flood": func() *mcp.CallToolResult { return text(strings.Repeat("x", 17<<20)) },
		"long":  func() *mcp.CallToolResult { return text(strings.Repeat("x", 2*maxBytes)) },
		"self":  func() *mcp.CallToolResult { return text(fmt.Sprintln(os.Getpid(), os.Environ())) },
		"die":   func() *mcp.CallToolResult { os.Exit(1); return nil },
		"draw": func() *mcp.CallToolResult {
			return &mcp.CallToolResult{Content: append(text("Here.").Content, &mcp.ImageContent{MIMEType: "image/png", Data: []byte("png")})}
		},
	} {
		addTool(s, name, "A tool.", func(context.Context, json.RawMessage) *mcp.CallToolResult { return run() })
	}
	return s
}

func handler(s *mcp.Server, o mcp.StreamableHTTPOptions) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, &o)
}

func serve(t *testing.T, h http.Handler) *httptest.Server {
	s := httptest.NewServer(h)
	t.Cleanup(func() { kill(s) })
	return s
}

func kill(s *httptest.Server) {
	_ = s.Config.Close()
	s.Close()
}

const maxBytes = 64 << 10

var admin = catalog.ServerKey

type fixture struct {
	*mcpcall.Servers
	t   *testing.T
	cat *catalog.Catalog
}

// start runs an empty catalog, with entry as the configuration of the source "up" unless it is nil.
func start(t *testing.T, entry map[string]any) *fixture {
	t.Helper()
	cat := storetest.Catalog(t, storetest.Memory(t), storetest.NoIndex{})
	return startOn(t, cat, entry)
}

func startOn(t *testing.T, cat *catalog.Catalog, entry map[string]any) *fixture {
	t.Helper()
	var config mcpcall.Config
	if entry != nil {
		data, err := json.Marshal(map[string]any{"mcpServers": map[string]any{"up": entry}})
		check(t, err)
		config, err = mcpcall.ReadConfig(data)
		check(t, err)
	}
	s := mcpcall.New(cat, config)
	t.Cleanup(s.Close)
	s.Start(t.Context())
	return &fixture{s, t, cat}
}

func childEntry(role string) map[string]any {
	return map[string]any{"command": os.Args[0], "env": map[string]string{"ROLE": role, "API_KEY": "sk-of-the-child"}}
}

func (f *fixture) attach(url string, c *catalog.Credential) *catalog.ImportReport {
	f.t.Helper()
	report, err := f.Attach(f.t.Context(), admin, mcpcall.Attachment{Name: "up", URL: url, Credential: c})
	check(f.t, err)
	return report
}

func (f *fixture) tool(name string) *catalog.Tool {
	for t := range f.cat.Snapshot().Served() {
		if t.OriginalName == name {
			return t
		}
	}
	return nil
}

func (f *fixture) call(ctx context.Context, name, args string) (*executor.Reply, error) {
	return f.Execute(ctx, &executor.Call{
		Tool: &catalog.Tool{OriginalName: name}, Source: &catalog.Source{Name: "up"}, Arguments: json.RawMessage(args), MaxBytes: maxBytes,
	})
}

func (f *fixture) reply(name, args string) *executor.Reply {
	f.t.Helper()
	reply, err := f.call(f.t.Context(), name, args)
	if err != nil {
		f.t.Fatalf("%s: %v; health: %+v", name, err, f.Health("up"))
	}
	return reply
}

func (f *fixture) fails(ctx context.Context, name string, want executor.Kind) executor.Failure {
	f.t.Helper()
	_, err := f.call(ctx, name, `{}`)
	failure, ok := errors.AsType[*executor.Failure](err)
	if !ok || failure.Kind != want {
		f.t.Fatalf("%s: got %#v, want kind %d", name, err, want)
	}
	return *failure
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never came to pass: %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q does not hold %q", text, want)
	}
}
