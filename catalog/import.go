package catalog

import (
	"context"
	"slices"
)

// An Import is what one source delivers.
type Import struct {
	Source  string
	Tools   []Definition
	Skipped []Skipped // entries that the reader could not turn into definitions
	Prune   bool      // delete the source's tools that are no longer delivered
	DryRun  bool
	// Progress, if set, hears how many of the new texts have been embedded.
	Progress func(done, total int)
}

// Skipped names an entry of an imported file that could not become a tool.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// An ImportReport counts what an import did, or would do.
type ImportReport struct {
	Added     int       `json:"added"`
	Changed   int       `json:"changed"`
	Unchanged int       `json:"unchanged"`
	Removed   int       `json:"removed"`
	Held      int       `json:"held"`
	Skipped   []Skipped `json:"skipped"`
	Renamed   []Renamed `json:"renamed,omitempty" doc:"Added tools that could not keep their names."`
	DryRun    bool      `json:"dry_run,omitempty"`
	Revision  int64     `json:"revision"`
}

// Renamed gives the name that a tool has in the catalog.
type Renamed struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Import takes in a source's tools, all or none. It compares each with what the source delivered
// last time, so repeating an import changes nothing, even if an admin has edited a tool since.
func (c *Catalog) Import(ctx context.Context, author string, in Import) (*ImportReport, error) {
	if err := checkLabel("source", in.Source); err != nil {
		return nil, err
	}
	if in.Source == TypedSource {
		return nil, FieldErrorf("source", "%q holds the tools that are made one at a time: give the source another name", TypedSource)
	}
	if c.normalizeImport(&in); len(in.Tools) == 0 && len(in.Skipped) > 0 {
		return nil, Invalid.Errorf("no entry can be a tool. The first, %q: %s", in.Skipped[0].Name, in.Skipped[0].Reason)
	}

	run := c.write
	if in.DryRun {
		run = c.preview
	}
	var report ImportReport
	revision, err := run(ctx, author, func(d *draft) (err error) {
		d.progress = in.Progress
		report, err = d.deliver(&in)
		return err
	})
	report.Revision = revision
	return &report, err
}

// An origin identifies a tool within its source.
type origin struct{ namespace, name string }

// normalizeImport moves the definitions that cannot be tools to in.Skipped.
func (c *Catalog) normalizeImport(in *Import) {
	kept, skipped := make([]Definition, 0, len(in.Tools)), append([]Skipped{}, in.Skipped...)
	seen := map[origin]bool{}
	for _, def := range in.Tools {
		def, err := def.normalize(in.Source, c.options.Schema)
		switch id := (origin{def.Namespace, def.Name}); {
		case err != nil:
			skipped = append(skipped, Skipped{def.Name, err.Error()})
		case seen[id]:
			skipped = append(skipped, Skipped{def.Name, "an earlier entry has the same name and namespace"})
		default:
			seen[id] = true
			kept = append(kept, def)
		}
	}
	in.Tools, in.Skipped = kept, skipped
}

func (d *draft) deliver(in *Import) (ImportReport, error) {
	report := ImportReport{Skipped: in.Skipped, DryRun: in.DryRun}
	known, missing := d.base.match(in)
	var added []*Definition
	for i := range in.Tools {
		switch def := &in.Tools[i]; {
		case known[i] == nil:
			added = append(added, def)
		case d.redeliver(known[i], def):
			report.Changed++
		default:
			report.Unchanged++
		}
	}
	if report.Added = len(added); report.Added > 0 {
		d.needSource(in.Source)
		report.Renamed = d.addAll(in.Source, added)
	}
	if in.Prune && len(missing) > 0 {
		// What was skipped may well be what is missing, so its absence proves nothing.
		if len(in.Skipped) > 0 {
			return report, FieldErrorf("prune", "%d tools would be removed, but the file was not read whole (%q: %s): mend that, or leave out prune",
				len(missing), in.Skipped[0].Name, in.Skipped[0].Reason)
		}
		for _, t := range missing {
			d.edit(t).Deleted = true
		}
		report.Removed = len(missing)
	}
	return report, nil
}

// match returns the tool that each definition delivers again, or nil, and the source's tools that
// the import does not mention. When pruning, the import is the whole source, so a name that has
// left one namespace and appears in another is taken to be the same tool.
func (s *Snapshot) match(in *Import) (known, missing []*Tool) {
	byName := map[string][]*Tool{}
	for _, t := range s.tools.sorted() {
		if t.Source == in.Source {
			byName[t.OriginalName] = append(byName[t.OriginalName], t)
		}
	}
	known = make([]*Tool, len(in.Tools))
	for _, anyNamespace := range []bool{false, true} {
		for i, def := range in.Tools {
			left := byName[def.Name]
			at := slices.IndexFunc(left, func(t *Tool) bool { return t.Namespace == def.Namespace || anyNamespace && in.Prune })
			if known[i] == nil && at >= 0 {
				known[i] = left[at]
				byName[def.Name] = slices.Delete(left, at, at+1)
			}
		}
	}
	for _, t := range s.tools.sorted() {
		if !t.Deleted && slices.Contains(byName[t.OriginalName], t) {
			missing = append(missing, t)
		}
	}
	return known, missing
}

// redeliver drafts what changed in a tool since its last delivery, and reports whether anything did.
func (d *draft) redeliver(t *Tool, def *Definition) bool {
	digest := def.digest()
	if digest == t.Delivered && !t.Deleted && t.Namespace == def.Namespace && slices.Equal(t.Tags, def.Tags) {
		return false
	}
	t = d.edit(t)
	if digest != t.Delivered && digest != t.Current.digest() {
		d.publish(t, def.Spec, "")
	}
	t.Delivered, t.Deleted, t.Namespace, t.Tags = digest, false, def.Namespace, def.Tags
	return true
}

// addAll drafts new tools. Those whose own names are valid and free go first, so that a mended
// name never takes one of them.
func (d *draft) addAll(source string, defs []*Definition) []Renamed {
	given := map[string]bool{}
	taken := func(name string) bool { return given[name] || reserved(name) || d.base.tools.rows[name] != nil }
	add := func(name string, def *Definition) {
		given[name] = true
		d.add(name, source, def)
	}
	var renamed []*Definition
	for _, def := range defs {
		if validName.MatchString(def.Name) && !taken(def.Name) {
			add(def.Name, def)
		} else {
			renamed = append(renamed, def)
		}
	}
	var report []Renamed
	for _, def := range renamed {
		name := freeName(def, taken)
		add(name, def)
		report = append(report, Renamed{def.Name, name})
	}
	return report
}
