// Package admin is the web UI. Its pages are rendered from embedded templates, and its handlers
// call the same methods as the REST API's.
package admin

import (
	"embed"
	"io/fs"
	"math"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/api"
	"toolcrib/web/problem"
)

//go:embed static templates
var files embed.FS

// No page has an inline script or style, so other people's text could not run even if it got in unescaped.
const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

type ui struct {
	*api.Services
	routes gin.IRoutes
}

// Register adds the pages to an engine that does not yet ask for bearer keys.
func Register(engine *gin.Engine, services *api.Services) {
	u := &ui{Services: services}
	u.routes = engine.Group("/", u.protect)
	static, _ := fs.Sub(files, "static")
	u.routes.GET("/static/:file", func(c *gin.Context) { http.ServeFileFS(c.Writer, c.Request, static, c.Param("file")) })
	u.signInPages()
	u.overviewPages()
	u.logPages()
	u.toolListPages()
	u.toolPages()
	u.editorPages()
	u.tryPages()
	u.importPages()
	u.sourcePages()
	u.encoderPages()
	u.playgroundPages()
	u.runPages()
	u.approvalPages()
	u.toolsetPages()
	u.keyPages()
	engine.Use(u.notFound)
}

var origins = http.NewCrossOriginProtection()

// protect comes before every page.
func (u *ui) protect(c *gin.Context) {
	c.Header("Content-Security-Policy", contentPolicy)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cache-Control", "no-store")
	if origins.Check(c.Request) != nil {
		problem.Abort(c, catalog.Forbidden.Errorf("a request from another site is refused"))
	} else if err := u.Gate.Ready(); err != nil && !strings.HasPrefix(c.FullPath(), "/static/") {
		c.Abort()
		_ = (&request{Context: c}).render("error", nil, err)
	}
}

// notFound answers a browser that has lost its way. Other clients go on to the API's answer.
func (u *ui) notFound(c *gin.Context) {
	if c.FullPath() != "" || strings.HasPrefix(c.Request.URL.Path, "/v1/") || !strings.Contains(c.GetHeader("Accept"), "text/html") {
		return
	}
	if u.protect(c); c.IsAborted() {
		return
	}
	c.Abort()
	r := &request{Context: c}
	r.key, _ = u.Sessions.Key(c.Request.Context(), r.cookie(sessionCookie)) // only for the menu
	_ = r.render("error", nil, catalog.NotFound.Errorf("there is no page at this address"))
}

// page adds a route for admins. An error from its handler becomes a page.
func (u *ui) page(pattern string, handler func(*request) error) {
	u.pageFor(catalog.MayAdmin, pattern, handler)
}

func (u *ui) pageFor(permission catalog.Permission, pattern string, handler func(*request) error) {
	method, path, _ := strings.Cut(pattern, " ")
	u.routes.Handle(method, path, func(c *gin.Context) {
		r := &request{Context: c, ctx: c.Request.Context(), snapshot: u.Catalog.Snapshot()}
		var err error
		if r.key, err = u.Sessions.Key(r.ctx, r.cookie(sessionCookie)); catalog.Unauthorized.Is(err) {
			c.Redirect(http.StatusSeeOther, "/sign-in")
			return
		}
		if err == nil && path == "/" && !r.key.Has(permission) {
			c.Redirect(http.StatusSeeOther, "/approvals")
			return
		}
		if err == nil {
			err = r.key.Require(permission)
		}
		if err == nil {
			err = u.serve(r, pattern == "POST /import", handler)
		}
		if err != nil {
			_ = r.render("error", nil, err)
		}
	})
}

// serve takes a request through the gate and reads its form.
func (u *ui) serve(r *request, isImport bool, handler func(*request) error) error {
	r.Request = r.Request.WithContext(access.WithKey(r.ctx, r.key))
	ticket, err := u.Gate.Admit(r.Context, isImport)
	defer ticket.Release()
	if err != nil {
		return err
	}
	r.ctx = r.Request.Context()
	if r.Request.Method == http.MethodPost {
		r.Request.Body = http.MaxBytesReader(nil, r.Request.Body, math.MaxInt64) // lifts ParseForm's own limit
		if err = r.Request.ParseForm(); err == nil && r.ContentType() == gin.MIMEMultipartPOSTForm {
			err = r.Request.ParseMultipartForm(u.Limits.ImportBytes)
		}
		if err != nil {
			return catalog.Invalid.Errorf("the form could not be read")
		}
	}
	return handler(r)
}
