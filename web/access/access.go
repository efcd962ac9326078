// Package access finds out who is calling, and whether the server has room for them.
package access

import (
	"context"
	"strings"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/problem"
)

type contextKey struct{}

// Authenticate refuses a request unless it has a key that is in force and within its rate limit.
func (g *Gate) Authenticate(c *gin.Context) {
	if c.Request.Context().Value(contextKey{}) != nil {
		return
	}
	var key *catalog.Key
	err := g.Ready()
	if err == nil {
		key, err = bearer(g.catalog, c)
	}
	if err == nil {
		err = g.refuse("rate_limit", g.rates.admit(c, key))
	}
	if err != nil {
		problem.Abort(c, err)
		return
	}
	c.Request = c.Request.WithContext(WithKey(c.Request.Context(), key))
}

func bearer(cat *catalog.Catalog, c *gin.Context) (*catalog.Key, error) {
	scheme, secret, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || secret == "" {
		return nil, catalog.Unauthorized.Errorf(`send a key in the header "Authorization: Bearer KEY"`)
	}
	return cat.Authenticate(c.Request.Context(), strings.TrimSpace(secret))
}

// WithKey marks a request as authenticated.
func WithKey(ctx context.Context, key *catalog.Key) context.Context {
	return context.WithValue(ctx, contextKey{}, key)
}

// Require refuses an authenticated request unless its key has one of the permissions.
func Require(anyOf ...catalog.Permission) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := Key(c.Request.Context()).Require(anyOf...); err != nil {
			problem.Abort(c, err)
		}
	}
}

// Key returns the key of an authenticated request.
func Key(ctx context.Context) *catalog.Key {
	return ctx.Value(contextKey{}).(*catalog.Key)
}
