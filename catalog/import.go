package catalog

import (
	"context"
	"slices"
	"strings"
)

// An Import is what one source delivers.
type Import struct {
	Source     string
	Existing   bool // refuse, instead of making the source or bringing it back
	Kind       SourceKind
	Credential *Credential // for the base URL; nil to leave the source's as it is
	BaseURL    string      // empty to leave the source's as it is
	Tools      []Definition
	Skipped    []Skipped // entries that the reader could not turn into definitions
}

// ImportOptions say how to take in an [Import] or an [Export].
type ImportOptions struct {
	Prune    bool // delete the source's tools that are no longer delivered
	DryRun   bool
	Progress Progress
}

// Skipped names an entry of an imported file that could not become a tool.
type Skipped struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// An ImportReport says what an import did, or would do.
type ImportReport struct {
	Added     int          `json:"added"`
	Changed   int          `json:"changed"`
	Unchanged int          `json:"unchanged"`
	Removed   int          `json:"removed"`
	Held      int          `json:"held" doc:"Changes that wait for an admin, from this import or an earlier one."`
	Skipped   []Skipped    `json:"skipped" nullable:"false"`
	Tools     []ToolReport `json:"tools" nullable:"false" doc:"Every tool but the unchanged ones."`
	Sources   []string     `json:"sources" nullable:"false"`
	Also      []string     `json:"also,omitempty" doc:"The changes to sources, toolsets and checks, and what a source still needs."`
	Checks    *CheckReport `json:"checks,omitempty" doc:"In a dry run: the routing checks, as if held changes were published too."`
	DryRun    bool         `json:"dry_run,omitempty"`
	Revision  int64        `json:"revision"`
}

// An Outcome is what an import does to a tool.
type Outcome string

// The outcomes.
const (
	OutcomeAdded     Outcome = "added"
	OutcomeChanged   Outcome = "changed"
	OutcomeHeld      Outcome = "held"
	OutcomeRemoved   Outcome = "removed"
	outcomeUnchanged Outcome = ""
)

// A ToolReport is one tool's part in an [ImportReport].
type ToolReport struct {
	Name         string   `json:"name"`
	OriginalName string   `json:"original_name"`
	Outcome      Outcome  `json:"outcome" enum:"added,changed,held,removed"`
	Reasons      []string `json:"reasons,omitempty" doc:"Why it is held."`
}

func (r *ImportReport) count(t *Tool, outcome Outcome) {
	line := ToolReport{Name: t.Name, OriginalName: t.OriginalName, Outcome: outcome}
	switch outcome {
	case OutcomeAdded:
		r.Added++
	case OutcomeChanged:
		r.Changed++
	case OutcomeRemoved:
		r.Removed++
	case OutcomeHeld:
		r.Held++
		line.Reasons = t.Held.Reasons
	default:
		r.Unchanged++
		return
	}
	r.Tools = append(r.Tools, line)
}

// Import takes in the tools of distinct sources, all or none. It compares each with what its source
// delivered last time, so repeating an import changes nothing, whatever admins have done since.
func (c *Catalog) Import(ctx context.Context, by *Key, o ImportOptions, imports ...Import) (*ImportReport, error) {
	imports = slices.Clone(imports)
	for i := range imports {
		if err := c.normalizeImport(&imports[i]); err != nil {
			return nil, err
		}
	}
	return c.takeIn(ctx, by, o, func(d *draft, report *ImportReport) error {
		for _, in := range imports {
			if err := d.deliver(&in, o.Prune, report); err != nil {
				return err
			}
		}
		return nil
	})
}

// takeIn writes or previews a plan that fills in a report.
func (c *Catalog) takeIn(ctx context.Context, by *Key, o ImportOptions, p func(*draft, *ImportReport) error) (*ImportReport, error) {
	var report ImportReport
	reporting := func(d *draft) error {
		d.progress = o.Progress
		report = ImportReport{Skipped: []Skipped{}, Tools: []ToolReport{}, Sources: []string{}, DryRun: o.DryRun}
		err := p(d, &report)
		for _, e := range d.Audit {
			if kind, _, _ := strings.Cut(e.Action, "."); kind != "tool" && e.Detail != "" {
				report.Also = append(report.Also, kind+" "+e.Subject+": "+e.Detail)
			}
		}
		return err
	}
	var err error
	if o.DryRun {
		report.Revision, report.Checks, err = c.preview(ctx, by, reporting)
	} else {
		report.Revision, err = c.write(ctx, by, reporting)
	}
	return &report, err
}

// normalizeImport moves the definitions that cannot be tools to in.Skipped.
func (c *Catalog) normalizeImport(in *Import) (err error) {
	if err := checkLabel("source", in.Source); err != nil {
		return err
	}
	if in.Source == TypedSource {
		return FieldErrorf("source", "%q holds the tools that are made one at a time: give the source another name", TypedSource)
	}
	if in.BaseURL, err = normalizeBaseURL(in.BaseURL); err != nil {
		return err
	}
	kept, skipped := make([]Definition, 0, len(in.Tools)), slices.Clone(in.Skipped)
	seen := map[[2]string]bool{}
	for _, def := range in.Tools {
		def, err := def.normalize(in.Source, c.options.Schema)
		switch id := [2]string{def.Namespace, def.Name}; {
		case err != nil:
			skipped = append(skipped, Skipped{def.Name, err.Error()})
		case seen[id]:
			skipped = append(skipped, Skipped{def.Name, "an earlier entry has the same name and namespace"})
		default:
			seen[id] = true
			kept = append(kept, def)
		}
	}
	if len(kept) == 0 && len(skipped) > 0 {
		return Invalid.Errorf("no entry of %s can be a tool. The first, %q: %s", in.Source, skipped[0].Name, skipped[0].Reason)
	}
	in.Tools, in.Skipped = kept, skipped
	return nil
}
