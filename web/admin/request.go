package admin

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
)

// A request is one that a signed-in key makes.
type request struct {
	*gin.Context
	ctx      context.Context
	key      *catalog.Key
	snapshot *catalog.Snapshot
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

// word is a field that goes to the database, which takes only valid text.
func (r *request) word(name string) string { return validText(r.field(name)) }

func validText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "")
}

// atMost reads the cursor of a list that counts down.
func (r *request) atMost() int64 {
	if last, err := strconv.ParseInt(r.field("cursor"), 10, 64); err == nil && last > 0 {
		return last - 1
	}
	return math.MaxInt64
}

const pageSize = 50

// paged cuts a list that was asked for with one more than a page, and returns the next page's cursor.
func paged[T any](items []T, cursor func(T) any) data {
	if len(items) <= pageSize {
		return data{"Items": items}
	}
	return data{"Items": items[:pageSize], "Next": cursor(items[pageSize-1])}
}

func typed[T ~string](values []string) (all []T) {
	for _, value := range values {
		all = append(all, T(value))
	}
	return all
}
