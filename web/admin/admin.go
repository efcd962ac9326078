// Package admin is the web UI. Its pages are rendered from embedded templates, and its handlers
// call the same methods as the REST API's.
package admin

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"math"
	"net/http"
	"net/url"
	"strconv"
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
	origins := http.NewCrossOriginProtection()
	u := &ui{services, engine.Group("/", func(c *gin.Context) {
		c.Header("Content-Security-Policy", contentPolicy)
		c.Header("X-Content-Type-Options", "nosniff")
		c.Header("Referrer-Policy", "same-origin")
		c.Header("Cache-Control", "no-store")
		if origins.Check(c.Request) != nil {
			problem.Abort(c, catalog.Forbidden.Errorf("a request from another site is refused"))
		} else if err := services.Gate.Ready(); err != nil && !strings.HasPrefix(c.FullPath(), "/static/") {
			c.Abort()
			_ = (&request{Context: c}).render("error", nil, err)
		}
	})}
	static, _ := fs.Sub(files, "static")
	u.routes.GET("/static/:file", func(c *gin.Context) { http.ServeFileFS(c.Writer, c.Request, static, c.Param("file")) })
	u.signInPages()
	u.overviewPages()
	u.toolListPages()
	u.toolPages()
	u.editorPages()
	u.tryPages()
	u.sourcePages()
	u.playgroundPages()
	u.runPages()
	u.accessPages()
}

// A request is one that a signed-in key makes.
type request struct {
	*gin.Context
	ctx      context.Context
	key      *catalog.Key
	snapshot *catalog.Snapshot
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

// field returns a form's or the query's value, as it would have been typed on any system.
func (r *request) field(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(r.Request.FormValue(name), "\r\n", "\n"))
}

func (r *request) number(name string) int {
	n, _ := strconv.Atoi(r.field(name))
	return max(n, 0)
}

// count reads a number that a person types, where a slip must not pass for none. None is 0.
func (r *request) count(name string) (int, error) {
	if r.field(name) != "" && r.number(name) == 0 {
		return 0, catalog.FieldErrorf(name, "give a whole number from 1 up, in digits only")
	}
	return r.number(name), nil
}

// lines returns the lines of a field that are not blank. It is never nil.
func (r *request) lines(name string) []string {
	lines := []string{}
	for line := range strings.SplitSeq(r.field(name), "\n") {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *request) target() catalog.Target {
	return catalog.Target{Name: r.Param("name"), IfMatch: r.field("etag")}
}

func (r *request) cookie(name string) string {
	value, _ := r.Cookie(name)
	return value
}

func (r *request) setCookie(name, value string, maxAge int) {
	r.SetSameSite(http.SameSiteLaxMode)
	r.SetCookie(name, value, maxAge, "/", "", r.secure(), true)
}

func (r *request) secure() bool {
	return r.Request.TLS != nil || r.GetHeader("X-Forwarded-Proto") == "https"
}

// done ends an action: unless it failed, it goes to a page, which shows a notice once.
func (r *request) done(err error, path, notice string) error {
	if err == nil {
		r.setCookie(noticeCookie, notice, 60)
		r.Redirect(http.StatusSeeOther, path)
	}
	return err
}

// link builds a path from its segments.
func link(segments ...any) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(fmt.Sprint(segment)))
	}
	return path.String()
}
