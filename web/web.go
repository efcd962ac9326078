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
	services.Calls.Events.Observe(metrics.called, metrics.selected)

	engine := newEngine(metrics.observe)
	engine.Match(probes, "/readyz", func(c *gin.Context) {
		if err := services.Catalog.Ready(); err != nil {
			problem.Abort(c, err)
		}
	}, ok)
	shared := services.WithDefaults()
	for _, reason := range access.Reasons {
		metrics.refusals.WithLabelValues(reason) // from 0, so that a rate shows the first
	}
	shared.Gate.Refused = func(reason string) { metrics.refusals.WithLabelValues(reason).Inc() }
	admin.Register(engine, shared)
	engine.Use(shared.Gate.Authenticate)
	engine.GET("/metrics", access.Require(catalog.MayMetrics), shared.Gate.Handle, gin.WrapH(metrics.handler()))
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
		problem.Abort(c, catalog.Unavailable.Errorf("the server is starting: try again shortly"))
	})
	return engine
}

func newEngine(middleware ...gin.HandlerFunc) *gin.Engine {
	engine := gin.New()
	engine.RedirectTrailingSlash = false
	engine.Use(func(c *gin.Context) { c.Writer = advisor{c.Writer} })
	engine.Use(middleware...)
	engine.Use(gin.CustomRecoveryWithWriter(nil, func(c *gin.Context, cause any) {
		problem.Abort(c, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}))
	engine.Match(probes, "/healthz", ok)
	return engine
}

// An advisor tells every client that should come back later when to do so.
type advisor struct{ gin.ResponseWriter }

// Unwrap lets an [http.ResponseController] set deadlines.
func (w advisor) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w advisor) WriteHeader(status int) {
	if (status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable) && w.Header().Get("Retry-After") == "" {
		w.Header().Set("Retry-After", "1")
	}
	w.ResponseWriter.WriteHeader(status)
}

var probes = []string{http.MethodGet, http.MethodHead}

func ok(c *gin.Context) { c.JSON(http.StatusOK, gin.H{"status": "ok"}) }
