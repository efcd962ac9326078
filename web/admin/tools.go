package admin

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/router"
)

func (u *ui) toolListPages() {
	u.page("GET /tools", u.listTools)
	u.page("POST /tools", u.changeTools)
}

type toolRow struct {
	*catalog.Tool
	Status    string
	Effect    catalog.Effect
	SourceOff bool
}

func (r *request) toolRow(t *catalog.Tool) toolRow {
	source, err := r.snapshot.Source(t.Source)
	return toolRow{t, r.snapshot.Status(t), r.snapshot.Effect(t, t.Current), err == nil && !source.Policy.On()}
}

// actingKey returns the key that a page looks through: the one in the field "key", or the admin's own.
func (r *request) actingKey() (*catalog.Key, error) {
	if r.field("key") == "" {
		return r.key, nil
	}
	return r.snapshot.Key(r.field("key"))
}

func (u *ui) listTools(r *request) error {
	key, err := r.actingKey()
	if err != nil {
		return err
	}
	scope, err := r.snapshot.Scope(key).Narrow(r.field("toolset"))
	if err != nil {
		return err
	}
	filter := catalog.Filter{Namespaces: r.lines("namespace"), Tags: r.lines("tag")}
	if effect := r.field("effect"); effect != "" {
		filter.Effects = []catalog.Effect{catalog.Effect(effect)}
	}
	tools, query := scope.Tools(""), r.field("q")
	if query != "" {
		if tools, err = u.search(r, key, scope, filter); err != nil {
			return err
		}
	}

	var rows []toolRow
	counts, namespaces := map[string]int{}, map[string]bool{}
	source, status, cursor := r.field("source"), r.field("status"), r.field("cursor")
	for t := range tools {
		if r.snapshot.Excludes(&filter, t) != "" || source != "" && t.Source != source {
			continue
		}
		if len(namespaces) < 100 {
			namespaces[t.Namespace] = true
		}
		row := r.toolRow(t)
		states := []string{row.Status, "", "held"}
		switch {
		case t.Deleted:
			states = states[:1]
		case t.Held == nil:
			states = states[:2]
		}
		for _, state := range states {
			counts[state]++
		}
		if slices.Contains(states, status) && t.Name > cursor && len(rows) <= pageSize {
			rows = append(rows, row)
		}
	}
	d := paged(rows, func(row toolRow) any { return row.Name })
	if query != "" {
		delete(d, "Next")
	}
	d["Counts"], d["Namespaces"], d["Sources"], d["As"] = counts, slices.Sorted(maps.Keys(namespaces)), r.snapshot.Sources(), key
	return r.render("tools", d, nil)
}

// search yields the tools with the query in their names, served or not, and then the best by meaning.
func (u *ui) search(r *request, key *catalog.Key, scope catalog.Scope, filter catalog.Filter) (iter.Seq[*catalog.Tool], error) {
	var found []*catalog.Tool
	part, source, namespaces := strings.ToLower(r.field("q")), r.field("source"), map[string]bool{}
	for t := range scope.Tools("") {
		if source != "" && t.Source != source || r.snapshot.Excludes(&filter, t) != "" {
			continue
		}
		if source != "" {
			namespaces[t.Namespace] = true
		}
		if len(found) < pageSize/2 && strings.Contains(strings.ToLower(t.Name), part) {
			found = append(found, t)
		}
	}
	if source != "" { // the router knows no sources
		filter.Namespaces = slices.Collect(maps.Keys(namespaces))
	}
	slices.SortStableFunc(found, func(a, b *catalog.Tool) int { return len(a.Name) - len(b.Name) })
	s, err := u.Router.Select(r.ctx, key, &router.Request{
		Query: r.field("q"), K: min(pageSize/2, u.Router.MaxK()), Toolset: r.field("toolset"), Filter: filter, Unpinned: true,
	})
	if err != nil {
		return nil, err
	}
	for _, m := range s.Matches {
		if t, err := scope.Tool(m.Name); err == nil && !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	return slices.Values(found), nil
}

func (u *ui) changeTools(r *request) error {
	names, action := r.Request.PostForm["tool"], r.field("action")
	if len(names) == 0 || action == "tag" && r.field("new_tag") == "" {
		return r.done(nil, "/tools?"+r.Request.URL.RawQuery, "Nothing changed: tick some tools, and type the tag if you are adding one.")
	}
	err := u.Catalog.PatchAll(r.ctx, r.key, names, func(t *catalog.Tool) catalog.ToolPatch {
		if action == "tag" {
			return catalog.ToolPatch{Tags: append(slices.Clone(t.Tags), r.field("new_tag"))}
		}
		return catalog.ToolPatch{Enabled: new(action == "enable")}
	})
	return r.done(err, "/tools?"+r.Request.URL.RawQuery, fmt.Sprint("Tools changed: ", len(names), "."))
}
