// Package web is Toolcrib's HTTP server: health, keys and metrics around the REST API, the MCP endpoint and the admin UI.
package web

import (
	"fmt"
	"net/http"
	"runtime/debug"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/admin"
	"toolcrib/web/api"
	"toolcrib/web/mcpserver"
	"toolcrib/web/problem"
)

func init() { gin.SetMode(gin.ReleaseMode) }

// Handler serves everything. Only the health checks and the sign-in page answer without a key.
func Handler(services api.Services) http.Handler {
	metrics := newMetrics(services.Catalog, services.Calls.Events)
	services.Calls.Events.Observe(metrics.called)
	services.Selected = metrics.selected

	engine := newEngine(metrics.observe)
	engine.Match(probes, "/readyz", ok)
	shared := services.WithDefaults()
	admin.Register(engine, shared)
	engine.Use(access.Authenticate(services.Catalog))
	engine.GET("/metrics", access.Require(catalog.MayMetrics), gin.WrapH(metrics.handler()))
	api.Register(engine, shared)
	mcpserver.Register(engine, shared)

	engine.HandleMethodNotAllowed = true
	engine.NoMethod(func(c *gin.Context) {
		problem.Abort(c, problem.New(http.StatusMethodNotAllowed, "this path takes "+c.Writer.Header().Get("Allow")))
	})
	engine.NoRoute(func(c *gin.Context) {
		problem.Abort(c, catalog.NotFound.Errorf("there is nothing at this path: /openapi.json lists what there is"))
	})
	return engine
}

// Starting serves until [Handler] can: the server is alive, but not ready.
func Starting() http.Handler {
	engine := newEngine()
	engine.NoRoute(func(c *gin.Context) {
		c.Header("Retry-After", "1")
		problem.Abort(c, catalog.Unavailable.Errorf("the server is starting: try again shortly"))
	})
	return engine
}

func newEngine(middleware ...gin.HandlerFunc) *gin.Engine {
	engine := gin.New()
	engine.RedirectTrailingSlash = false
	engine.Use(middleware...)
	engine.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) {
		problem.Abort(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}))
	engine.Match(probes, "/healthz", ok)
	return engine
}

var probes = []string{http.MethodGet, http.MethodHead}

func ok(c *gin.Context) { c.JSON(http.StatusOK, gin.H{"status": "ok"}) }
