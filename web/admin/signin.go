package admin

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

const (
	sessionCookie = "toolcrib_session"
	noticeCookie  = "toolcrib_notice"
)

func (u *ui) signInPages() {
	open := func(method, path string, handler func(*request) error) {
		u.routes.Handle(method, path, func(c *gin.Context) {
			r := &request{Context: c, ctx: c.Request.Context()}
			if err := handler(r); err != nil {
				_ = r.render("sign-in", nil, err)
			}
		})
	}
	open(http.MethodGet, "/sign-in", func(r *request) error {
		if r.Query("code") == "" {
			return r.render("sign-in", nil, nil)
		}
		return r.signIn(u.Sessions.Redeem(r.ctx, r.Query("code")))
	})
	open(http.MethodPost, "/sign-in", func(r *request) error {
		r.Request.Body = http.MaxBytesReader(r.Writer, r.Request.Body, 1<<16)
		key, err := u.Catalog.Authenticate(r.ctx, r.field("key"))
		if err != nil {
			return err
		}
		return r.signIn(u.Sessions.Open(r.ctx, key))
	})
	open(http.MethodPost, "/sign-out", func(r *request) error {
		r.setCookie(sessionCookie, "", -1)
		return r.done(u.Sessions.Close(r.ctx, r.cookie(sessionCookie)), "/sign-in", "You are signed out.")
	})
}

func (r *request) signIn(token string, err error) error {
	if err == nil {
		r.setCookie(sessionCookie, token, 0)
		r.Redirect(http.StatusSeeOther, "/")
	}
	return err
}
