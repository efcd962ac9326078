package admin

import (
	"cmp"
	"fmt"
	"strings"

	"toolcrib/catalog"
)

func (u *ui) editorPages() {
	u.toolPage("GET", "/edit", func(r *request, t *catalog.Tool, d data) error {
		versions, err := r.snapshot.Versions(r.ctx, t, r.number("start"), 1) // a held one, to go on with
		if len(versions) > 0 && r.number("start") > 0 {
			d["Start"] = versions[0]
		}
		return r.render("tool-edit", d, err)
	})
	u.toolPage("POST", "/edit", u.editTool)
	u.page("GET /new-tool", func(r *request) error { return r.render("new-tool", nil, nil) })
	u.page("POST /new-tool", u.createTool)
}

// binding is nil unless a URL was typed in.
func (r *request) binding() *catalog.HTTPBinding {
	if r.field("url") == "" {
		return nil
	}
	return &catalog.HTTPBinding{Method: r.field("method"), URL: r.field("url")}
}

func (u *ui) editTool(r *request, t *catalog.Tool, d data) error {
	edit := catalog.Edit{
		Version: r.number("version"), Description: new(r.field("description")), Examples: r.lines("examples"),
		Parameters: []byte(cmp.Or(r.field("parameters"), "{}")), OutputSchema: []byte(cmp.Or(r.field("output_schema"), "null")),
		Effect: new(catalog.Effect(r.field("effect"))), HTTP: r.binding(), Note: r.field("note"),
	}
	if r.field("examples") == strings.Join(t.Current.Examples, "\n") {
		edit.Examples = nil // one of them may have several lines
	}
	if r.field("no_http") != "" {
		edit.HTTP, edit.NoHTTP = nil, true
	} else if r.Request.PostForm.Has("url") && edit.HTTP == nil && t.Current.HTTP != nil {
		return r.render("tool-edit", d, catalog.FieldErrorf("url", "give a URL, or tick the box that removes it"))
	}
	if r.field("action") == "preview" {
		preview, err := u.Catalog.PreviewEdit(r.ctx, r.key, t.Name, edit)
		if err == nil {
			d["Diff"], d["Checks"] = sideBySide(preview.Diff), preview.Checks
		}
		return r.render("tool-edit", d, overtaken(err, t))
	}
	_, v, err := u.Catalog.Edit(r.ctx, r.key, catalog.Target{Name: t.Name}, edit)
	switch {
	case err != nil:
		return r.render("tool-edit", d, overtaken(err, t))
	case v.Number <= t.Latest:
		return r.done(nil, link("tools", t.Name), "Nothing had changed.")
	}
	return r.done(nil, link("tools", t.Name, "history"), fmt.Sprintf("Version %d is saved.", v.Number))
}

// overtaken rewords a stale edit's error: the form comes back with the new version's number in it.
func overtaken(err error, t *catalog.Tool) error {
	if catalog.Stale.Is(err) {
		return catalog.Stale.Errorf("%s made version %d current while you were editing. Your text is kept: preview it against that version before you save",
			t.Current.Author, t.Version)
	}
	return err
}

func (u *ui) createTool(r *request) error {
	t, err := u.Catalog.Create(r.ctx, r.key, catalog.Definition{
		Name: r.field("name"), Namespace: r.field("namespace"), Description: r.field("description"),
		Parameters: []byte(r.field("parameters")), Effect: catalog.Effect(r.field("effect")), HTTP: r.binding(),
	}, catalog.Policy{})
	if err != nil {
		return r.render("new-tool", nil, err)
	}
	return r.done(nil, link("tools", t.Name), "The tool is added.")
}
