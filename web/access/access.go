// Package access finds out who is calling.
package access

import (
	"context"
	"strings"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/problem"
)

type contextKey struct{}

// Authenticate refuses a request without a bearer key that is in force.
func Authenticate(cat *catalog.Catalog) gin.HandlerFunc {
	return func(c *gin.Context) {
		scheme, secret, _ := strings.Cut(c.GetHeader("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || secret == "" {
			problem.Abort(c, catalog.Unauthorized.Errorf(`send a key in the header "Authorization: Bearer KEY"`))
			return
		}
		key, err := cat.Snapshot().Authenticate(strings.TrimSpace(secret))
		if err != nil {
			problem.Abort(c, err)
			return
		}
		c.Request = c.Request.WithContext(context.WithValue(c.Request.Context(), contextKey{}, key))
	}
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
