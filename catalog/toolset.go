package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// AllTools is the name of the built-in toolset that holds every tool.
const AllTools = "all"

var allTools = &Toolset{Name: AllTools, Description: "Every tool."}

// A Toolset is a named part of the catalog. Each key sees one.
type Toolset struct {
	Name        string         `json:"name" required:"false"`
	Description string         `json:"description,omitempty"`
	Filter      Filter         `json:"filter" required:"false" doc:"An empty filter matches nothing."`
	Pinned      []string       `json:"pinned,omitempty" doc:"Tools that every selection returns."`
	Versions    map[string]int `json:"versions,omitempty" doc:"Versions to serve instead of the current ones, for as long as they are named here."`
	Approval    string         `json:"approval,omitempty" enum:"destructive,writes,never" doc:"Which of its keys' calls wait for a person; destructive ones by default."`
	Deleted     bool           `json:"deleted,omitzero" hidden:"true"`
}

// A Filter picks tools. A tool must pass each list that is not empty, by matching any of its entries.
type Filter struct {
	Namespaces []string `json:"namespaces,omitempty" maxItems:"1000"`
	Tags       []string `json:"tags,omitempty" maxItems:"1000"`
	Names      []string `json:"names,omitempty" maxItems:"1000"`
	Effects    []Effect `json:"effects,omitempty" maxItems:"3" enum:"read,write,destructive"`
}

func (f *Filter) empty() bool {
	return len(f.Namespaces)+len(f.Tags)+len(f.Names)+len(f.Effects) == 0
}

func (f *Filter) allows(e Effect) bool { return len(f.Effects) == 0 || slices.Contains(f.Effects, e) }

// Excludes returns the name of the first list that a tool fails, or "" if it passes the filter.
func (s *Snapshot) Excludes(f *Filter, t *Tool) string {
	switch {
	case len(f.Namespaces) > 0 && !slices.Contains(f.Namespaces, t.Namespace):
		return "namespaces"
	case len(f.Tags) > 0 && !slices.ContainsFunc(t.Tags, func(tag string) bool { return slices.Contains(f.Tags, tag) }):
		return "tags"
	case len(f.Names) > 0 && !slices.Contains(f.Names, t.Name):
		return "names"
	case len(f.Effects) > 0 && !f.allows(s.Effect(t, t.Current)):
		return "effects"
	}
	return ""
}

func (s *Snapshot) holds(set *Toolset, t *Tool) bool {
	return set == allTools || !set.Filter.empty() && s.Excludes(&set.Filter, t) == ""
}

// Toolsets returns the toolsets, by name.
func (s *Snapshot) Toolsets() []*Toolset {
	return slices.DeleteFunc(slices.Clone(s.toolsets.sorted()), func(set *Toolset) bool { return set.Deleted })
}

// Toolset returns a toolset by name.
func (s *Snapshot) Toolset(name string) (*Toolset, error) {
	if set := s.toolsets.rows[name]; set != nil && !set.Deleted {
		return set, nil
	}
	return nil, NotFound.Errorf("there is no toolset named %q", name)
}

// CreateToolset adds a toolset under a free name.
func (c *Catalog) CreateToolset(ctx context.Context, by *Key, set Toolset) (*Toolset, error) {
	set.Deleted = false
	_, err := c.write(ctx, by, func(d *draft) error {
		if _, err := d.base.Toolset(set.Name); err == nil {
			return Conflict.Errorf("a toolset named %q exists: change it, or choose another name", set.Name)
		}
		d.Toolsets = append(d.Toolsets, &set)
		return d.checkToolset(&set, &Toolset{})
	})
	return &set, err
}

// ReplaceToolset changes a toolset, for all of its keys at once.
func (c *Catalog) ReplaceToolset(ctx context.Context, by *Key, target Target, next Toolset) (*Toolset, error) {
	if next.Name != "" && next.Name != target.Name {
		return nil, FieldErrorf("name", "a toolset keeps its name")
	}
	next.Name, next.Deleted = target.Name, false
	return c.changeToolset(ctx, by, target, func(d *draft, set *Toolset) error {
		old := *set
		*set = next
		return d.checkToolset(set, &old)
	})
}

// DeleteToolset refuses while a key that is in force has the toolset.
func (c *Catalog) DeleteToolset(ctx context.Context, by *Key, target Target) error {
	_, err := c.changeToolset(ctx, by, target, func(d *draft, set *Toolset) error {
		for _, k := range d.base.Keys() {
			if k.Toolset == set.Name && k.Status() == KeyActive {
				return Conflict.Errorf("key %q (%s) uses this toolset: revoke it or give it another", k.Name, k.ID)
			}
		}
		set.Deleted = true
		d.audit("toolset.delete", set.Name, "")
		return nil
	})
	return err
}

func (c *Catalog) changeToolset(ctx context.Context, by *Key, target Target, change func(*draft, *Toolset) error) (*Toolset, error) {
	if target.Name == AllTools {
		return nil, Conflict.Errorf("the toolset %q is built in: create another", AllTools)
	}
	return c.update(ctx, by, target, "toolset", (*Snapshot).Toolset, change, func(d *draft, set *Toolset) { d.Toolsets = append(d.Toolsets, set) })
}

// checkToolset vets and audits a toolset that replaces old. What old pinned may stay, even if that
// tool has since gone.
func (d *draft) checkToolset(set, old *Toolset) error {
	if err := cmp.Or(checkLabel("name", set.Name), set.check(d.base.tools.rows)); err != nil {
		return err
	}
	for _, name := range slices.Concat(set.Pinned, slices.Sorted(maps.Keys(set.Versions))) {
		t, kept := d.base.tools.rows[name], slices.Contains(old.Pinned, name) || old.Versions[name] != 0
		if !kept && (t == nil || t.Deleted || !d.base.holds(set, t)) {
			return FieldErrorf("pinned", "%q is not a tool that passes the filter", name)
		}
	}
	d.audit("toolset.save", set.Name, "%s", compact(set))
	return nil
}

// check refuses what could never be served.
func (set *Toolset) check(tools map[string]*Tool) (err error) {
	for _, effect := range set.Filter.Effects {
		err = cmp.Or(err, effect.check("filter.effects"))
	}
	for _, name := range slices.Sorted(maps.Keys(set.Versions)) {
		if t, number := tools[name], set.Versions[name]; t == nil || number != t.Version && t.Retires[number].IsZero() {
			return FieldErrorf("versions", "%s@%d has never been current", name, number)
		}
	}
	return err
}
