package admin

import (
	"cmp"

	"toolcrib/catalog"
)

func (u *ui) toolsetPages() {
	u.page("GET /toolsets", func(r *request) error { return u.listToolsets(r, nil) })
	u.page("POST /toolsets", u.saveToolset)
	u.page("POST /toolsets/:name", func(r *request) error {
		if err := u.Catalog.DeleteToolset(r.ctx, r.key, r.target()); err != nil {
			return u.listToolsets(r, err)
		}
		return r.done(nil, "/toolsets", "Deleted.")
	})
}

func (u *ui) listToolsets(r *request, refusal error) error {
	keys := map[string]int{}
	for _, k := range r.activeKeys() {
		keys[k.Toolset]++
	}
	edited, _ := r.snapshot.Toolset(r.field("edit"))
	return r.render("toolsets", data{"Items": r.snapshot.Toolsets(), "Keys": keys, "Edited": cmp.Or(edited, &catalog.Toolset{})}, refusal)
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
	var held int
	if scope, err := u.Catalog.Snapshot().Scope(r.key).Narrow(cmp.Or(r.field("edit"), set.Name)); err == nil {
		for t := range scope.Tools("") {
			if !t.Deleted {
				held++
			}
		}
	}
	return r.done(nil, "/toolsets", english.Sprintf("Saved. Tools in it: %d.", held))
}
