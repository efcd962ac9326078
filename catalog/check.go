package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A Check says that a request should find a tool.
type Check struct {
	ID      string `json:"id" readOnly:"true" required:"false"`
	Query   string `json:"query" maxLength:"10000"`
	Tool    string `json:"tool"`
	K       int    `json:"k,omitempty" minimum:"1" maximum:"128" doc:"Among how many tools; 10 by default."`
	Toolset string `json:"toolset,omitempty" doc:"In which toolset; all by default."`
	Deleted bool   `json:"deleted,omitzero" hidden:"true"`
}

// Checks returns the saved checks, by id.
func (s *Snapshot) Checks() []*Check {
	return slices.DeleteFunc(slices.Clone(s.checks.sorted()), func(c *Check) bool { return c.Deleted })
}

// SaveCheck adds a check, or sets the k of the same one.
func (c *Catalog) SaveCheck(ctx context.Context, by *Key, check Check) (*Check, error) {
	check.Query, check.K, check.Deleted = strings.TrimSpace(check.Query), cmp.Or(check.K, 10), false
	check.ID = "check_" + ETag([]string{check.Query, check.Tool, check.Toolset})[:12]
	if check.Query == "" {
		return nil, FieldErrorf("query", "give the request in words")
	}
	_, err := c.write(ctx, by, func(d *draft) error {
		scope, err := d.base.Scope(ServerKey).Narrow(check.Toolset)
		if err != nil {
			return err
		}
		if _, err := scope.Tool(check.Tool); err != nil {
			return FieldErrorf("tool", "%v", err)
		}
		d.saveCheck(&check)
		return nil
	})
	return &check, err
}

func (d *draft) saveCheck(check *Check) {
	if old := d.base.checks.rows[check.ID]; old == nil || *old != *check {
		d.Checks = append(d.Checks, check)
		d.audit("check.save", check.ID, "%q finds %s", check.Query, check.Tool)
	}
}

// DeleteCheck removes a check.
func (c *Catalog) DeleteCheck(ctx context.Context, by *Key, target Target) error {
	find := func(s *Snapshot, id string) (*Check, error) {
		if check := s.checks.rows[id]; check != nil && !check.Deleted {
			return check, nil
		}
		return nil, NotFound.Errorf("there is no check %q", id)
	}
	_, err := c.update(ctx, by, target, "check", find, func(d *draft, check *Check) error {
		check.Deleted = true
		d.audit("check.delete", check.ID, "")
		return nil
	}, func(d *draft, check *Check) { d.Checks = append(d.Checks, check) })
	return err
}

// A CheckReport says how a change would move the saved checks.
type CheckReport struct {
	Total  int      `json:"total"`
	Before int      `json:"passing_before"`
	After  int      `json:"passing_after"`
	Broken []*Check `json:"broken" nullable:"false" doc:"These pass now, and would fail."`
}

// compareChecks runs the checks on a draft's base, and on what it would be with the draft and with
// the versions that it holds published.
func (c *Catalog) compareChecks(ctx context.Context, d *draft) (*CheckReport, error) {
	checks := d.base.Checks()
	report := &CheckReport{Total: len(checks), Broken: []*Check{}}
	if len(checks) == 0 {
		return report, nil
	}
	published := d.Change
	published.Tools = slices.Clone(d.Tools)
	for i, t := range published.Tools {
		if t.Held == nil {
			continue
		}
		if at := slices.IndexFunc(d.Versions, func(v *Version) bool { return v.Tool == t.Name && v.Number == t.Held.Version }); at >= 0 {
			published.Tools[i] = new(*t)
			d.makeCurrent(published.Tools[i], d.Versions[at])
		}
	}
	var passes [2][]bool
	for i, s := range []*Snapshot{d.base, d.base.with(&published)} {
		prepared, err := c.index.Prepare(ctx, s, d.progress)
		if err != nil {
			return nil, err
		}
		if passes[i], err = prepared.Passes(ctx, checks); err != nil {
			return nil, err
		}
	}
	for i, check := range checks {
		before, after := passes[0][i], passes[1][i]
		if before {
			report.Before++
		}
		if after {
			report.After++
		} else if before {
			report.Broken = append(report.Broken, check)
		}
	}
	return report, nil
}
