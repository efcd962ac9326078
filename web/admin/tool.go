package admin

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"fmt"
	"slices"
	"time"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

func (u *ui) toolPages() {
	u.toolPage("GET", "", u.showTool)
	u.toolPage("POST", "", u.actOnTool)
	u.toolPage("GET", "/history", u.history)
	u.toolPage("GET", "/policy", func(r *request, _ *catalog.Tool, d data) error { return r.render("tool-policy", d, nil) })
	u.toolPage("POST", "/policy", u.savePolicy)
}

// toolPage adds a page under a tool. Its handler is given what all of those show.
func (u *ui) toolPage(method, path string, handler func(*request, *catalog.Tool, data) error) {
	u.page(method+" /tools/:name"+path, func(r *request) error {
		t, err := r.snapshot.Scope(r.key).Tool(r.Param("name"))
		if err != nil {
			return err
		}
		return handler(r, t, data{"Tool": r.toolRow(t), "Start": t.Current})
	})
}

func (u *ui) showTool(r *request, t *catalog.Tool, d data) error {
	stats, err := u.Calls.Events.ByTool(r.ctx, []string{t.Name}, time.Now().Add(-24*time.Hour))
	if err != nil {
		return err
	}
	findings, err := u.Router.Lint(r.ctx, t)
	if err != nil {
		return err
	}
	format := schema.Format(r.field("format"))
	if !slices.Contains(schema.Formats, format) {
		format = schema.OpenAI
	}
	d["Stats"], d["Findings"], d["Parameters"] = stats[0], findings, inputsOf(t.Current.Parameters)
	d["Formats"], d["Format"], d["Declared"] = schema.Formats, format, t.Current.Declare(r.snapshot.Declaration(t, t.Current, format, false))
	return r.render("tool", d, nil)
}

func (u *ui) actOnTool(r *request, t *catalog.Tool, _ data) (err error) {
	target, number, back := r.target(), r.number("version"), link("tools", t.Name)
	notice := fmt.Sprintf("Version %d is now current.", number)
	switch action := r.field("action"); action {
	case "publish":
		_, err = u.Catalog.Publish(r.ctx, r.key, target, number)
	case "rollback":
		_, err = u.Catalog.Rollback(r.ctx, r.key, target, number)
	case "reject":
		_, err = u.Catalog.Reject(r.ctx, r.key, target, number)
		notice = fmt.Sprintf("Version %d is rejected.", number)
	case "delete":
		_, err = u.Catalog.Delete(r.ctx, r.key, target)
		notice = "Deleted. It can be restored."
	case "restore":
		_, err = u.Catalog.Restore(r.ctx, r.key, target)
		notice = "Restored."
	case "enable", "disable":
		_, err = u.Catalog.Patch(r.ctx, r.key, target, catalog.ToolPatch{Enabled: new(action == "enable")})
		notice = "The tool is " + action + "d."
	default:
		err = catalog.FieldErrorf("action", "there is no such action")
	}
	if number > 0 {
		back += "/history"
	}
	return r.done(err, back, notice)
}

// policy reads the field of that name, which is JSON.
func (r *request) policy() (*catalog.Policy, error) {
	var p catalog.Policy
	err := json.Unmarshal([]byte(cmp.Or(r.field("policy"), "{}")), &p, json.RejectUnknownMembers(true))
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		return nil, catalog.FieldErrorf("policy", "%q is not a setting, or has the wrong kind of value", misfit.JSONPointer)
	} else if err != nil {
		return nil, catalog.FieldErrorf("policy", "%v", err)
	}
	return &p, nil
}

func (u *ui) savePolicy(r *request, t *catalog.Tool, d data) error {
	patch := catalog.ToolPatch{Tags: r.lines("tags"), Prerequisites: r.lines("prerequisites"), Replacement: r.field("replacement")}
	patch.Deprecated = new(r.field("deprecated") != "")
	if !*patch.Deprecated && !slices.Contains([]string{"", t.Replacement}, patch.Replacement) {
		return r.render("tool-policy", d, catalog.FieldErrorf("replacement", "tick Deprecated too, or leave this empty"))
	}
	var err error
	if patch.Policy, err = r.policy(); err == nil {
		_, err = u.Catalog.Patch(r.ctx, r.key, r.target(), patch)
	}
	if err != nil {
		return r.render("tool-policy", d, err)
	}
	return r.done(nil, link("tools", t.Name, "policy"), "Saved.")
}
