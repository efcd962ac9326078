package catalog

import (
	"context"
	"slices"
	"strings"
)

// A ToolPatch changes what is not versioned. What it leaves out stays as it is.
type ToolPatch struct {
	Tags          []string `json:"tags,omitzero"`
	Prerequisites []string `json:"prerequisites,omitzero" maxItems:"10" doc:"Tools to select along with this one, in place of those that are inferred."`
	Policy        *Policy  `json:"policy,omitempty" doc:"Replaces the whole policy."`
	Enabled       *bool    `json:"enabled,omitempty" doc:"Sets just that of the policy."`
	Deprecated    *bool    `json:"deprecated,omitempty" doc:"True deprecates it, with the replacement given or none."`
	Replacement   string   `json:"replacement,omitempty" doc:"Deprecates the tool in favour of this one, which is then selected ahead of it."`
}

// Patch applies a [ToolPatch].
func (c *Catalog) Patch(ctx context.Context, by *Key, target Target, p ToolPatch) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error { return d.patch(t, p) })
}

// PatchAll gives each of some tools its own patch, all or none.
func (c *Catalog) PatchAll(ctx context.Context, by *Key, names []string, patchOf func(*Tool) ToolPatch) error {
	_, err := c.write(ctx, by, func(d *draft) error {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			old, err := d.base.Scope(ServerKey).Tool(name)
			if err != nil {
				return err
			}
			changed := new(*old)
			if err := d.patch(changed, patchOf(old)); err != nil {
				return err
			}
			d.Tools = append(d.Tools, changed)
		}
		return nil
	})
	return err
}

func (d *draft) patch(t *Tool, p ToolPatch) (err error) {
	if p.Tags != nil {
		if t.Tags, err = normalizeTags(p.Tags); err != nil {
			return err
		}
		d.audit("tool.tag", t.Name, "%s", strings.Join(t.Tags, ", "))
	}
	if p.Prerequisites != nil {
		for _, name := range p.Prerequisites {
			if d.base.tools.rows[name] == nil || name == t.Name {
				return FieldErrorf("prerequisites", "%q is not another tool", name)
			}
		}
		t.Prerequisites = p.Prerequisites
		d.audit("tool.prerequisites", t.Name, "%s", strings.Join(t.Prerequisites, ", "))
	}
	if t.Policy, err = d.setPolicy("tool.policy", t.Name, t.Policy, p.Policy, p.Enabled); err != nil {
		return err
	}
	if p.Policy != nil {
		if err := p.Policy.checkFor(t); err != nil {
			return err
		}
	}
	switch {
	case p.Deprecated != nil && !*p.Deprecated:
		t.Deprecated, t.Replacement = false, ""
		d.audit("tool.undeprecate", t.Name, "")
	case p.Deprecated != nil || p.Replacement != "":
		return d.deprecate(t, p.Replacement)
	}
	return nil
}

func (d *draft) setPolicy(action, name string, policy Policy, whole *Policy, enabled *bool) (Policy, error) {
	if whole != nil {
		policy = *whole
	}
	if enabled != nil {
		policy.Enabled = enabled
	}
	if whole != nil || enabled != nil {
		d.audit(action, name, "%s", compact(policy))
	}
	return policy, policy.check()
}

func (d *draft) deprecate(t *Tool, replacement string) error {
	if r := d.base.tools.rows[replacement]; replacement != "" && (r == nil || r.Name == t.Name || r.Deprecated || !d.base.Serves(r)) {
		return FieldErrorf("replacement", "%q is not another tool that is served and not deprecated", replacement)
	}
	t.Deprecated, t.Replacement = true, replacement
	d.audit("tool.deprecate", t.Name, "%s", replacement)
	return nil
}
