package catalog

import (
	"cmp"
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"slices"
)

const exportFormat = 1

// An Export is the whole catalog but for its keys, credentials, encoders and audit log. Everything in it is in order
// of name, and nothing depends on when or where it was made.
type Export struct {
	Format   int            `json:"toolcrib_export"`
	Sources  []*Source      `json:"sources"`
	Toolsets []*Toolset     `json:"toolsets"`
	Checks   []*Check       `json:"checks"`
	Tools    []ExportedTool `json:"tools"`
}

// An ExportedTool is a tool with all of its versions, oldest first.
type ExportedTool struct {
	Tool
	Versions []*Version `json:"versions"`
}

// Text returns the export as indented JSON.
func (e *Export) Text() []byte { return indented(e) }

// Export returns the catalog as it is at this revision.
func (s *Snapshot) Export(ctx context.Context) (*Export, error) {
	e := &Export{Format: exportFormat, Sources: []*Source{}, Checks: s.Checks(), Tools: []ExportedTool{}}
	for _, source := range s.sources.sorted() {
		e.Sources = append(e.Sources, source.WithoutSecrets())
	}
	e.Toolsets = slices.DeleteFunc(s.Toolsets(), func(set *Toolset) bool { return set == allTools })
	for _, t := range s.tools.sorted() {
		versions, err := s.allVersions(ctx, t)
		if err != nil {
			return nil, err
		}
		e.Tools = append(e.Tools, ExportedTool{*t, versions})
	}
	return e, nil
}

func (s *Snapshot) allVersions(ctx context.Context, t *Tool) ([]*Version, error) {
	if t.Latest == 1 {
		return []*Version{t.Current}, nil
	}
	versions, err := s.Versions(ctx, t, t.Latest, t.Latest)
	slices.Reverse(versions)
	return versions, err
}

// ImportExport restores an export, all or none. It adds to what is there, and refuses to give a
// version number to anything but what it already stands for.
func (c *Catalog) ImportExport(ctx context.Context, by *Key, o ImportOptions, text []byte) (*ImportReport, error) {
	if o.Prune {
		return nil, FieldErrorf("prune", "restoring an export removes nothing: leave it out")
	}
	e, err := c.readExport(text)
	if err != nil {
		return nil, Invalid.Errorf("the export cannot be restored: %v", err)
	}
	return c.takeIn(ctx, by, o, func(d *draft, report *ImportReport) error {
		for _, s := range e.Sources {
			report.Sources = append(report.Sources, s.Name)
			s := s.WithoutSecrets()
			if old := d.base.sources.rows[s.Name]; old != nil && originOf(old.BaseURL) == originOf(s.BaseURL) {
				s.Credentials = old.Credentials
			}
			if ETag(s) != ETag(d.base.sources.rows[s.Name]) {
				d.Sources = append(d.Sources, s)
				d.audit("source.save", s.Name, "from an export, with the base URL %q and the policy %s", s.BaseURL, compact(s.Policy))
			}
		}
		for _, set := range e.Toolsets {
			if ETag(set) != ETag(d.base.toolsets.rows[set.Name]) {
				d.Toolsets = append(d.Toolsets, set)
				d.audit("toolset.save", set.Name, "from an export: %s", compact(set))
			}
		}
		for _, check := range e.Checks {
			d.saveCheck(check)
		}
		for i := range e.Tools {
			outcome, err := d.restoreTool(ctx, &e.Tools[i])
			if err != nil {
				return err
			}
			report.count(&e.Tools[i].Tool, outcome)
		}
		return nil
	})
}

func (d *draft) restoreTool(ctx context.Context, t *ExportedTool) (Outcome, error) {
	outcome, versions := OutcomeAdded, t.Versions
	if old := d.base.tools.rows[t.Name]; old != nil {
		have, err := d.base.allVersions(ctx, old)
		if err != nil {
			return "", err
		}
		same := func(a, b *Version) bool { return a.equal(&b.Spec) }
		if old.Source != t.Source || len(have) > len(versions) || !slices.EqualFunc(have, versions[:len(have)], same) {
			return "", Conflict.Errorf("tool %q has a history here that the export lacks: restore into an empty catalog", t.Name)
		}
		if ETag(old) == ETag(&t.Tool) {
			return outcomeUnchanged, nil
		}
		outcome, versions = OutcomeChanged, versions[len(have):]
	}
	d.Tools, d.Versions = append(d.Tools, &t.Tool), append(d.Versions, versions...)
	d.audit("tool.import", t.Name, "from an export, at version %d", t.Version)
	return outcome, nil
}

// readExport trusts nothing in the text, since people edit and merge exports.
func (c *Catalog) readExport(text []byte) (*Export, error) {
	var e Export
	err := json.Unmarshal(text, &e, json.RejectUnknownMembers(true))
	if e.Format > exportFormat {
		return nil, fmt.Errorf("its format, %d, is a newer Toolcrib's: upgrade this one", e.Format)
	}
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		return nil, fmt.Errorf("%s is unknown, or its value does not fit", misfit.JSONPointer)
	} else if err != nil {
		return nil, err
	}
	seen := map[string]bool{"toolset " + AllTools: true}
	claim := func(kind, name string, fault error) error {
		if fault = cmp.Or(checkLabel("name", name), fault); fault == nil && seen[kind+" "+name] {
			fault = Invalid.Errorf("the name is taken")
		}
		if seen[kind+" "+name] = true; fault != nil {
			return fmt.Errorf("%s %q: %w", kind, name, fault)
		}
		return nil
	}
	if slices.Contains(e.Sources, nil) || slices.Contains(e.Toolsets, nil) || slices.Contains(e.Checks, nil) {
		return nil, Invalid.Errorf("a source, toolset or check is null")
	}
	for _, s := range e.Sources {
		_, fault := normalizeBaseURL(s.BaseURL)
		err = cmp.Or(err, claim("source", s.Name, cmp.Or(fault, s.Policy.check())))
	}
	for _, check := range e.Checks {
		err = cmp.Or(err, claim("check", check.ID, nil))
	}
	tools := map[string]*Tool{}
	for i := range e.Tools {
		t := &e.Tools[i]
		tools[t.Name] = &t.Tool
		err = cmp.Or(err, claim("tool", t.Name, c.checkExported(t, seen["source "+t.Source])))
	}
	for _, set := range e.Toolsets {
		err = cmp.Or(err, claim("toolset", set.Name, set.check(tools)))
	}
	return &e, err
}

func (c *Catalog) checkExported(t *ExportedTool, hasSource bool) (err error) {
	exists := func(number int) bool { return number >= 1 && number <= t.Latest }
	switch {
	case !validName.MatchString(t.Name) || reserved(t.Name):
		return FieldErrorf("name", "a provider would refuse it, or it is reserved")
	case !hasSource:
		return FieldErrorf("source", "%q is not among the sources", t.Source)
	case t.Latest != len(t.Versions) || !exists(t.Version) || t.Held != nil && !exists(t.Held.Version):
		return FieldErrorf("versions", "they must run from 1 to latest, and include the current and the held one")
	}
	for i, v := range t.Versions {
		if v == nil || v.Tool != t.Name || v.Number != i+1 {
			return FieldErrorf("versions", "entry %d is not %s@%[1]d", i+1, t.Name)
		}
		if v.Spec, err = v.normalize(t.Name, c.options.Schema); err != nil {
			return fmt.Errorf("version %d: %w", v.Number, err)
		}
	}
	t.Current = t.Versions[t.Version-1]
	t.Tags, err = normalizeTags(t.Tags)
	return cmp.Or(err, t.Policy.check())
}
