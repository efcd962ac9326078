package admin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor/mcpcall"
)

func (u *ui) sourcePages() {
	u.page("GET /sources", func(r *request) error { return r.render("sources", data{"Items": u.sourceRows(r)}, nil) })
	u.page("GET /sources/:name", func(r *request) error { return u.showSource(r, nil) })
	u.page("POST /sources/:name", u.actOnSource)
}

// credential is nil unless a secret was typed in.
func (r *request) credential() *catalog.Credential {
	if r.field("secret") == "" {
		return nil
	}
	return &catalog.Credential{
		Type: r.field("type"), Secret: r.field("secret"), Name: r.field("parameter"), Username: r.field("username"),
		TokenURL: r.field("token_url"), Origin: r.field("origin"), Scopes: strings.Fields(r.field("scopes")),
	}
}

type sourceRow struct {
	*catalog.Source
	Tools   int
	Enabled bool
	Origins []string // with a credential
	Health  *mcpcall.Health
}

func (u *ui) sourceRows(r *request) (rows []sourceRow) {
	tools := map[string]int{}
	for t := range r.snapshot.Scope(r.key).Tools("") {
		if !t.Deleted {
			tools[t.Source]++
		}
	}
	for _, s := range r.snapshot.Sources() {
		rows = append(rows, sourceRow{s, tools[s.Name], s.Policy.On(), slices.Sorted(maps.Keys(s.Credentials)), u.MCP.Health(s.Name)})
	}
	return rows
}

func (u *ui) showSource(r *request, refusal error) error {
	if _, err := r.snapshot.Source(r.Param("name")); err != nil {
		return err
	}
	rows := u.sourceRows(r)
	return r.render("source", data{"Source": rows[slices.IndexFunc(rows, func(s sourceRow) bool { return s.Name == r.Param("name") })]}, refusal)
}

func (u *ui) actOnSource(r *request) (err error) {
	target, notice := r.target(), "Saved."
	switch action := r.field("action"); action {
	case "delete":
		return r.done(u.Catalog.DeleteSource(r.ctx, r.key, target), "/sources", "Deleted. Importing it again brings its tools back.")
	case "enable", "disable":
		_, err = u.Catalog.PatchSource(r.ctx, r.key, target, catalog.SourcePatch{Enabled: new(action == "enable")})
	case "sync":
		var report *catalog.ImportReport
		if report, err = u.MCP.Sync(r.ctx, r.key, target.Name); err == nil {
			notice = fmt.Sprintf("%d added, %d changed, %d removed, %d held.", report.Added, report.Changed, report.Removed, report.Held)
		}
	case "credential":
		_, err = u.Catalog.SetCredential(r.ctx, r.key, target, *cmp.Or(r.credential(), &catalog.Credential{}))
	case "forget":
		err = u.Catalog.DeleteCredentials(r.ctx, r.key, target)
	default:
		patch := catalog.SourcePatch{BaseURL: new(r.field("base_url"))}
		if patch.Policy, err = r.policy(); err == nil {
			_, err = u.Catalog.PatchSource(r.ctx, r.key, target, patch)
		}
	}
	if err != nil {
		return u.showSource(r, err)
	}
	return r.done(nil, link("sources", target.Name), notice)
}
