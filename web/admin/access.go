package admin

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"toolcrib/catalog"
)

func (u *ui) accessPages() {
	u.page("GET /toolsets", func(r *request) error { return u.listToolsets(r, nil) })
	u.page("POST /toolsets", u.saveToolset)
	u.page("POST /toolsets/:name", func(r *request) error {
		if err := u.Catalog.DeleteToolset(r.ctx, r.key, r.target()); err != nil {
			return u.listToolsets(r, err)
		}
		return r.done(nil, "/toolsets", "Deleted.")
	})
	u.page("GET /keys", func(r *request) error { return u.listKeys(r, "", nil) })
	u.page("POST /keys", u.createKey)
	u.page("POST /keys/:name", u.actOnKey)
}

func (u *ui) listToolsets(r *request, refusal error) error {
	keys := map[string]int{}
	for _, k := range r.activeKeys() {
		keys[k.Toolset]++
	}
	edited, _ := r.snapshot.Toolset(r.field("edit"))
	return r.render("toolsets", data{"Items": r.snapshot.Toolsets(), "Keys": keys, "Edited": cmp.Or(edited, &catalog.Toolset{})}, refusal)
}

func typed[T ~string](values []string) (all []T) {
	for _, value := range values {
		all = append(all, T(value))
	}
	return all
}

func (u *ui) saveToolset(r *request) (err error) {
	set := catalog.Toolset{
		Name: r.field("name"), Description: r.field("description"), Pinned: r.lines("pinned"), Approval: r.field("approval"), Versions: map[string]int{},
		Filter: catalog.Filter{Namespaces: r.lines("namespaces"), Tags: r.lines("tags"), Names: r.lines("names"), Effects: typed[catalog.Effect](r.Request.PostForm["effects"])},
	}
	for _, ref := range r.lines("versions") {
		name, number := catalog.ParseRef(ref)
		set.Versions[name] = number
	}
	if r.field("edit") == "" {
		_, err = u.Catalog.CreateToolset(r.ctx, r.key, set)
	} else {
		_, err = u.Catalog.ReplaceToolset(r.ctx, r.key, catalog.Target{Name: r.field("edit"), IfMatch: r.field("etag")}, set)
	}
	if err != nil {
		return u.listToolsets(r, err)
	}
	return r.done(nil, "/toolsets", "Saved.")
}

// listKeys shows a new secret in the reply to the form itself, so that it is in no URL or cookie.
func (u *ui) listKeys(r *request, secret string, refusal error) error {
	keys := slices.Clone(u.Catalog.Snapshot().Keys())
	slices.SortFunc(keys, func(a, b *catalog.Key) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if refusal != nil {
		secret = ""
	}
	return r.render("keys", data{"Items": keys, "Secret": secret, "Toolsets": r.snapshot.Toolsets(), "Permissions": catalog.Permissions}, refusal)
}

func (u *ui) createKey(r *request) error {
	spec := catalog.KeySpec{
		Name: r.field("name"), Toolset: r.field("toolset"), Permissions: typed[catalog.Permission](r.Request.PostForm["permissions"]),
		Attributes: map[string]string{},
	}
	days, daysErr := r.count("days")
	limit, limitErr := r.count("rate_limit")
	if err := cmp.Or(daysErr, limitErr); err != nil {
		return u.listKeys(r, "", err)
	}
	if spec.RateLimit = limit; days > 0 {
		spec.ExpiresAt = time.Now().AddDate(0, 0, min(days, 36500)).UTC()
	}
	for _, line := range r.lines("attributes") {
		name, value, ok := strings.Cut(line, "=")
		if !ok {
			return u.listKeys(r, "", catalog.FieldErrorf("attributes", "write each as name=value"))
		}
		spec.Attributes[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	_, secret, err := u.Catalog.CreateKey(r.ctx, r.key, spec)
	if err == nil {
		clear(r.Request.Form)
	}
	return u.listKeys(r, secret, err)
}

func (u *ui) actOnKey(r *request) (err error) {
	notice := "Revoked."
	switch r.field("action") {
	case "rotate":
		_, secret, err := u.Catalog.RotateKey(r.ctx, r.key, r.target(), 0)
		return u.listKeys(r, secret, err)
	case "forget":
		notice, err = "Its feedback is removed.", u.Router.Forget(r.ctx, validText(r.Param("name")))
	default:
		err = u.Catalog.RevokeKey(r.ctx, r.key, r.target())
	}
	if err != nil {
		return u.listKeys(r, "", err)
	}
	return r.done(nil, "/keys", notice)
}
