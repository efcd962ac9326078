package admin

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"toolcrib/catalog"
)

func (u *ui) keyPages() {
	u.page("GET /keys", func(r *request) error { return u.listKeys(r, "", nil) })
	u.page("POST /keys", u.saveKey)
	u.page("POST /keys/:name", u.actOnKey)
}

func (r *request) keyNames() map[string]string {
	names := map[string]string{}
	for _, k := range r.snapshot.Keys() {
		names[k.ID] = k.Name
	}
	return names
}

func (r *request) activeKeys() []*catalog.Key {
	keys := slices.DeleteFunc(slices.Clone(r.snapshot.Keys()), func(k *catalog.Key) bool { return k.Status() != catalog.KeyActive })
	slices.SortStableFunc(keys, func(a, b *catalog.Key) int { return strings.Compare(a.Name, b.Name) })
	return keys
}

// listKeys shows a new secret in the reply to the form itself, so that it is in no URL or cookie.
func (u *ui) listKeys(r *request, secret string, refusal error) error {
	keys := slices.Clone(u.Catalog.Snapshot().Keys())
	slices.SortFunc(keys, func(a, b *catalog.Key) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if refusal != nil {
		secret = ""
	}
	edited, err := r.snapshot.Key(r.field("edit"))
	if err != nil {
		edited = &catalog.Key{Toolset: "all", Permissions: []catalog.Permission{catalog.MaySelect}}
	}
	return r.render("keys", data{
		"Items": keys, "Secret": secret, "Toolsets": r.snapshot.Toolsets(), "Permissions": catalog.Permissions,
		"Edited": edited, "Attributes": attributeLines(edited),
	}, refusal)
}

func attributeLines(k *catalog.Key) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(k.Attributes)) {
		lines = append(lines, name+"="+k.Attributes[name])
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (u *ui) saveKey(r *request) error {
	if r.field("edit") != "" {
		if err := u.editKey(r); err != nil {
			return u.listKeys(r, "", err)
		}
		return r.done(nil, "/keys", "Saved.")
	}
	spec, err := r.keySpec()
	if err == nil {
		spec.Attributes, err = r.attributes()
	}
	var secret string
	if err == nil {
		if _, secret, err = u.Catalog.CreateKey(r.ctx, r.key, spec); err == nil {
			clear(r.Request.Form)
		}
	}
	return u.listKeys(r, secret, err)
}

func (u *ui) editKey(r *request) error {
	key, keyErr := r.snapshot.Key(r.field("edit"))
	spec, err := r.keySpec()
	if err := cmp.Or(keyErr, err); err != nil {
		return err
	}
	patch := catalog.KeyPatch{
		Name: spec.Name, Toolset: spec.Toolset, Permissions: spec.Permissions, RateLimit: &spec.RateLimit,
		ExpiresAt: spec.ExpiresAt, NoExpiry: r.field("no_expiry") != "",
	}
	switch {
	case len(spec.Permissions) == 0:
		return catalog.FieldErrorf("permissions", "tick at least one, or revoke the key")
	case patch.NoExpiry && !spec.ExpiresAt.IsZero():
		return catalog.FieldErrorf("days", "give a number of days or remove the expiry, not both")
	case r.field("attributes") != attributeLines(key): // or else one with several lines would be cut
		if patch.Attributes, err = r.attributes(); err != nil {
			return err
		}
	}
	_, err = u.Catalog.PatchKey(r.ctx, r.key, catalog.Target{Name: key.ID, IfMatch: r.field("etag")}, patch)
	return err
}

// keySpec reads a key's form, but for its attributes.
func (r *request) keySpec() (catalog.KeySpec, error) {
	spec := catalog.KeySpec{Name: r.field("name"), Toolset: r.field("toolset"), Permissions: typed[catalog.Permission](r.Request.PostForm["permissions"])}
	days, daysErr := r.count("days")
	limit, limitErr := r.count("rate_limit")
	if spec.RateLimit = limit; days > 0 {
		spec.ExpiresAt = time.Now().AddDate(0, 0, min(days, 36500)).UTC()
	}
	return spec, cmp.Or(daysErr, limitErr)
}

func (r *request) attributes() (map[string]string, error) {
	attributes := map[string]string{}
	for _, line := range r.lines("attributes") {
		name, value, ok := strings.Cut(line, "=")
		if !ok {
			return nil, catalog.FieldErrorf("attributes", "write each as name=value")
		}
		attributes[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return attributes, nil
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
