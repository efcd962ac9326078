// Package mcpserver is the catalog as an MCP server. It keeps no session: each request stands on
// its own key, so any replica can answer it.
package mcpserver

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"

	"github.com/gin-gonic/gin"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/api"
	"toolcrib/web/problem"
)

type server struct {
	*api.Services
	origins http.CrossOriginProtection
}

// Register adds /mcp to an engine that authenticates its requests.
func Register(engine *gin.Engine, services *api.Services) {
	s := &server{Services: services}
	build, _ := debug.ReadBuildInfo()
	sdk := mcp.NewServer(&mcp.Implementation{Name: "toolcrib", Version: build.Main.Version}, &mcp.ServerOptions{
		// The SDK answers for prompts and resources, with empty lists, and what is answered must be declared.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}, Resources: &mcp.ResourceCapabilities{}},
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) {
			c.CacheScope, c.TTLMs = "private", 60_000
		},
	})
	sdk.AddReceivingMiddleware(guarded, s.tools)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, PropagateRequestCancellation: true,
		MaxRequestBodyBytes: -1, // the gate has bounded it
		// That check of Host would refuse a local reverse proxy, and a rebound page has no key.
		DisableLocalhostProtection: true,
	})
	engine.POST("/mcp", access.Require(catalog.MaySelect, catalog.MayCall), s.Gate.Handle, s.admit, gin.WrapH(handler))
}

// admit lets through one message, unless a page of another site sent it.
func (s *server) admit(c *gin.Context) {
	r := c.Request
	if s.origins.Check(r) != nil {
		problem.Abort(c, catalog.Forbidden.Errorf("a page of another origin may not use this endpoint"))
		return
	}
	body, _ := io.ReadAll(r.Body) // the gate has it in memory
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		// A batch would count once against the key's rate limit, however many calls it held.
		problem.Abort(c, problem.New(http.StatusBadRequest, "send one JSON-RPC message, as an object"))
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json") // so that plain curl works, as it does with REST
	r.Header.Set("Accept", "application/json, text/event-stream")
}

// guarded keeps a panic, which is on a goroutine of the SDK's, from ending the server.
func guarded(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				result, err = nil, internalError(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		return next(ctx, method, req)
	}
}

func internalError(err error) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: problem.From(err).Detail}
}

// tools answers for the tools. They differ by key, so none is registered with the SDK.
func (s *server) tools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		key := access.Key(ctx)
		if call, ok := req.(*mcp.CallToolRequest); ok && s.lists(key, call.Params.Name) {
			return s.answer(ctx, key, call.Params)
		}
		result, err := next(ctx, method, req)
		if list, ok := result.(*mcp.ListToolsResult); ok && err == nil {
			if list.Tools, err = s.list(ctx, key); err != nil {
				return nil, internalError(err)
			}
		}
		return result, err
	}
}
