package catalog

import (
	"fmt"
	"slices"

	"toolcrib/catalog/schema"
)

// deliver drafts what one source's import changes.
func (d *draft) deliver(in *Import, prune bool, report *ImportReport) error {
	report.Sources, report.Skipped = append(report.Sources, in.Source), append(report.Skipped, in.Skipped...)
	if len(in.Tools) > 0 || in.Kind != "" {
		if err := d.needSource(in); err != nil {
			return err
		}
	}
	if d.base.lacksServer(in) {
		report.Also = append(report.Also, fmt.Sprintf("source %s: its document names no host, so calls will fail until it has a base URL: "+
			"`toolcrib sources set %[1]s --base-url URL`", in.Source))
	}
	known, missing := d.base.match(in, prune)
	var added []*Definition
	for i := range in.Tools {
		if known[i] == nil {
			added = append(added, &in.Tools[i])
		} else {
			report.count(d.redeliver(known[i], &in.Tools[i], in.Kind))
		}
	}
	for _, t := range d.addAll(in.Source, added) {
		report.count(t, OutcomeAdded)
	}
	if !prune || len(missing) == 0 {
		return nil
	}
	// What was skipped may well be what is missing, so its absence proves nothing.
	if len(in.Skipped) > 0 {
		return FieldErrorf("prune", "%d tools would be removed, but the file was not read whole (%q: %s): mend that, or leave out prune",
			len(missing), in.Skipped[0].Name, in.Skipped[0].Reason)
	}
	for _, t := range missing {
		d.prune(t)
		report.count(t, OutcomeRemoved)
	}
	return nil
}

// lacksServer reports whether an import has HTTP tools whose calls would have nowhere to go.
func (s *Snapshot) lacksServer(in *Import) bool {
	if source := s.sources.rows[in.Source]; in.BaseURL != "" || source != nil && source.BaseURL != "" {
		return false
	}
	return slices.ContainsFunc(in.Tools, func(def Definition) bool { return def.HTTP != nil && def.HTTP.origin() == "" })
}

func (d *draft) prune(t *Tool) {
	t = new(*t)
	t.Deleted, t.Pruned = true, true
	d.Tools = append(d.Tools, t)
	d.audit("tool.delete", t.Name, "withdrawn by its source")
}

// match returns the tool that each definition delivers again, or nil, and the source's tools that
// the import does not mention. If the import is the whole source, a name that has left one
// namespace and appears in another is taken to be the same tool.
func (s *Snapshot) match(in *Import, whole bool) (known, missing []*Tool) {
	byName := map[string][]*Tool{}
	for _, t := range s.tools.sorted() {
		if t.Source == in.Source {
			byName[t.OriginalName] = append(byName[t.OriginalName], t)
		}
	}
	known = make([]*Tool, len(in.Tools))
	for _, anyNamespace := range []bool{false, whole} {
		for i, def := range in.Tools {
			left := byName[def.Name]
			at := slices.IndexFunc(left, func(t *Tool) bool { return anyNamespace || t.Namespace == def.Namespace })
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

// redeliver drafts what has changed in a tool since its last delivery.
func (d *draft) redeliver(old *Tool, def *Definition, kind SourceKind) (*Tool, Outcome) {
	if old.Deleted && !old.Pruned {
		return old, outcomeUnchanged
	}
	t := new(*old)
	t.Namespace, t.Tags = def.Namespace, merge(old.Tags, old.Delivered.Tags, def.Tags)
	slices.Sort(t.Tags)
	t.Deleted, t.Pruned, t.Delivered = false, false, def.delivery()

	spec := t.Current.Spec
	rewritten := t.Delivered.Digest != old.Delivered.Digest
	if rewritten {
		spec = def.Spec
		if t.Held != nil && t.Held.Imported {
			t.Held = nil // the source has thought again
		}
	}
	spec.Examples = merge(t.Current.Examples, old.Delivered.Examples, def.Examples)
	var reasons []string
	if spec.digest() != t.Current.digest() {
		reasons = slices.Concat(breaks(&t.Current.Spec, &spec), risks(&t.Current.Spec, &spec))
		if kind == BuiltinSource {
			reasons = nil // the server runs only its own definition
		}
		if kind == MCPSource && !sameWords(&spec, &t.Current.Spec) {
			reasons = append(reasons, "the server has rewritten what the model reads")
		}
		if t.Edited {
			reasons = append(reasons, "it would undo an admin's edit or rollback")
		}
	} else if rewritten {
		t.Edited = false // the source has come round to the current version
	}
	if !spec.equal(&t.Current.Spec) {
		d.newVersion(t, spec, "imported", reasons)
		if len(reasons) > 0 {
			t.Held.Imported = true
		}
	}

	outcome := outcomeUnchanged
	if ETag(t) != ETag(old) {
		d.Tools, outcome = append(d.Tools, t), OutcomeChanged
		if t.Latest == old.Latest {
			d.audit("tool.import", t.Name, "no new version")
		}
	}
	if t.Held != nil && t.Held.Imported {
		outcome = OutcomeHeld
	}
	return t, outcome
}

// sameWords reports whether two specs say the same to a model, whatever they require of a call.
func sameWords(a, b *Spec) bool {
	same := func(a, b []byte) bool { return slices.Equal(schema.Prose(a), schema.Prose(b)) }
	return a.Description == b.Description && same(a.Parameters, b.Parameters) && same(a.OutputSchema, b.OutputSchema)
}

// merge applies to ours what a source has added and withdrawn between was and now.
func merge(ours, was, now []string) []string {
	merged := slices.DeleteFunc(slices.Clone(ours), func(s string) bool { return slices.Contains(was, s) && !slices.Contains(now, s) })
	for _, s := range now {
		if !slices.Contains(was, s) && !slices.Contains(merged, s) {
			merged = append(merged, s)
		}
	}
	return merged
}

// addAll drafts new tools. Those whose own names are valid and free go first, so that a mended
// name never takes one of them.
func (d *draft) addAll(source string, defs []*Definition) []*Tool {
	taken := func(name string) bool { return d.named[name] || reserved(name) || d.base.tools.rows[name] != nil }
	tools := make([]*Tool, len(defs))
	for i, def := range defs {
		if validName.MatchString(def.Name) && !taken(def.Name) {
			tools[i] = d.add(def.Name, source, def)
		}
	}
	for i, def := range defs {
		if tools[i] == nil {
			tools[i] = d.add(freeName(def, taken), source, def)
		}
	}
	return tools
}
