// Package api is the REST API. Its handlers decode, call and reply; its OpenAPI document is
// generated from their types.
package api

import (
	"cmp"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"toolcrib/agentloop"
	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/router"
	"toolcrib/toolcall"
	"toolcrib/toolcall/executor/mcpcall"
	"toolcrib/web/access"
	"toolcrib/web/intake"
	"toolcrib/web/openai"
	"toolcrib/web/signin"
)

// Services are what the API is a face on.
type Services struct {
	Catalog  *catalog.Catalog
	Router   *router.Router
	Calls    *toolcall.Gate
	MCP      *mcpcall.Servers
	Runs     *agentloop.Loop
	Sessions *signin.Sessions
	Limits   Limits

	// WithDefaults makes these.
	Progress *Tracker
	Gate     *access.Gate
	Intake   *intake.Intake
}

// Limits bound what a caller can send. The zero value gives the defaults.
type Limits struct {
	RequestBytes int64 // 8 MiB
	ImportBytes  int64 // 64 MiB
	Import       importer.Options
}

// WithDefaults fills in what was left out.
func (s Services) WithDefaults() *Services {
	s.Limits.RequestBytes, s.Limits.ImportBytes = cmp.Or(s.Limits.RequestBytes, 8<<20), cmp.Or(s.Limits.ImportBytes, 64<<20)
	s.Progress, s.Gate = new(Tracker), access.NewGate(s.Catalog, s.Limits.RequestBytes, s.Limits.ImportBytes)
	s.Intake = intake.New(s.Catalog, s.Limits.ImportBytes, s.Limits.Import)
	return &s
}

type server struct {
	*Services
	api huma.API
}

// Register adds the API to an engine that authenticates its requests.
func Register(engine *gin.Engine, services *Services) {
	config := huma.DefaultConfig("Toolcrib", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.RejectUnknownQueryParameters = true // a mistyped dry_run must not import
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"key": {}}}
	s := &server{services, humagin.New(engine, config)}

	s.selectRoutes()
	s.toolRoutes()
	s.versionRoutes()
	s.importRoutes()
	s.sourceRoutes()
	s.toolsetRoutes()
	s.keyRoutes()
	s.auditRoutes()
	s.checkRoutes()
	s.callRoutes()
	s.eventRoutes()
	s.runRoutes()
	s.encoderRoutes()
	openai.Register(engine, s.Runs, s.Gate)
	engine.GET("/openapi.json", s.Gate.Handle, func(c *gin.Context) { c.JSON(http.StatusOK, s.api.OpenAPI()) })
}

// schemaName says whose a type is where its name alone does not: router.Request is SelectRequest.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return cmp.Or(schemaNames[t.String()], huma.DefaultSchemaNamer(t, hint))
}

var schemaNames = map[string]string{
	"router.Request": "SelectRequest", "toolcall.Request": "CallRequest", "toolcall.Result": "CallResult", "toolcall.Error": "CallError",
	"executor.Request": "UpstreamRequest", "schema.Fault": "ArgumentFault", "agentloop.Request": "RunRequest", "model.Call": "ModelCall",
}
