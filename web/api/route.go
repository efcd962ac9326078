package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/problem"
)

// A route describes an endpoint.
type route struct {
	pattern string // "METHOD /path"
	id      string
	summary string
	anyOf   []catalog.Permission
	status  int // on success
}

const (
	ok        = http.StatusOK
	created   = http.StatusCreated
	noContent = http.StatusNoContent
)

var (
	selectors = []catalog.Permission{catalog.MaySelect}
	teachers  = []catalog.Permission{catalog.MayFeedback}
	admins    = []catalog.Permission{catalog.MayAdmin}
	signers   = []catalog.Permission{catalog.MayAdmin, catalog.MayApprove}
	readers   = []catalog.Permission{catalog.MaySelect, catalog.MayCall, catalog.MayRun, catalog.MayAdmin}
)

// handle adds an endpoint, with the permissions that guard it.
func (s *server) handle[In, Out any](r route, handler func(context.Context, *In) (*Out, error)) {
	method, path, _ := strings.Cut(r.pattern, " ")
	upload := r.pattern == importRoute
	// The permission is checked before any of the body is read.
	admit := func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		if access.Require(r.anyOf...)(c); c.IsAborted() {
			return
		}
		ticket, err := s.Gate.Admit(c, upload)
		defer ticket.Release()
		if err := cmp.Or(err, checkQuery(ctx)); err != nil {
			problem.Abort(c, err)
			return
		}
		if strings.HasPrefix(r.pattern, "GET /v1/tools/{name}") {
			s.Catalog.Expect(ctx.Context(), access.Key(ctx.Context()), c.Param("name"))
		}
		if !upload {
			c.Request.Header.Set("Content-Type", "application/json") // curl -d says that it sends a form
		}
		next(ctx)
	}
	huma.Register(s.api, huma.Operation{
		Method: method, Path: path, OperationID: r.id, Summary: r.summary,
		Description:     fmt.Sprintf("Needs a key with one of the permissions %q.", r.anyOf),
		DefaultStatus:   r.status,
		MaxBodyBytes:    -1, // the gate has read it
		BodyReadTimeout: -1,
		Middlewares:     huma.Middlewares{admit},
	}, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, problem.From(err)
		}
		return out, nil
	})
}

// alsoAnswers documents a second status of a POST, with the same body as its 200.
func (s *server) alsoAnswers(path string, status int, description string) {
	responses := s.api.OpenAPI().Paths[path].Post.Responses
	responses[strconv.Itoa(status)] = &huma.Response{Description: description, Content: responses["200"].Content}
}

// checkQuery refuses a query of which huma would drop a part in silence: a pair that cannot be parsed,
// all but the first of several values, a list whose first value is empty, and a bare "?dry_run".
func checkQuery(ctx huma.Context) error {
	query, err := url.ParseQuery(ctx.URL().RawQuery)
	if err != nil {
		return catalog.FieldErrorf("query", "join parameters with &, and escape ; as %%3B and %% as %%25")
	}
	for _, p := range ctx.Operation().Parameters {
		switch values := query[p.Name]; {
		case p.In != "query" || len(values) == 0:
		case len(values) > 1 && p.Schema.Type != huma.TypeArray:
			return catalog.FieldErrorf("query."+p.Name, "give it once")
		case len(values) > 1 && values[0] == "":
			return catalog.FieldErrorf("query."+p.Name, "leave out the empty value")
		case values[0] == "" && p.Schema.Type == huma.TypeBoolean:
			return catalog.FieldErrorf("query."+p.Name, "write %s=true or %[1]s=false", p.Name)
		}
	}
	return nil
}
