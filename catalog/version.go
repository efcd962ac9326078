package catalog

import (
	"context"
	"maps"
	"strconv"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"
)

// A Version never changes: editing a [Tool] adds another, so an old run still shows what its
// model saw. It fixes the definition, not the service behind it.
type Version struct {
	Tool   string `json:"tool"`
	Number int    `json:"version"`
	Spec
	Author    string    `json:"author"`
	CreatedAt time.Time `json:"created_at"`
	Note      string    `json:"note,omitempty"`
}

// Ref returns "name@version".
func (v *Version) Ref() string { return v.Tool + "@" + strconv.Itoa(v.Number) }

// ParseRef reads "name@version", or a bare name, for which the number is zero.
func ParseRef(ref string) (name string, number int) {
	name, digits, _ := strings.Cut(ref, "@")
	if number, err := strconv.Atoi(digits); err == nil && number > 0 {
		return name, number
	}
	return ref, 0
}

// A State is where a version stands in its tool's life.
type State string

// The states. Only current and superseded versions are served.
const (
	StateCurrent    State = "current"
	StateSuperseded State = "superseded" // once current, and in its grace period or pinned by a toolset
	StateRetired    State = "retired"
	StateHeld       State = "held"
	StateRejected   State = "rejected" // held, and never published
)

// State returns the state of one of a tool's versions.
func (s *Snapshot) State(t *Tool, number int) State {
	retires, wasCurrent := t.Retires[number]
	switch {
	case number == t.Version:
		return StateCurrent
	case t.Held != nil && number == t.Held.Version:
		return StateHeld
	case !wasCurrent:
		return StateRejected
	case time.Now().Before(retires):
		return StateSuperseded
	}
	for _, set := range s.toolsets.rows {
		if !set.Deleted && set.Versions[t.Name] == number {
			return StateSuperseded
		}
	}
	return StateRetired
}

// history reads the versions that are not current. They never change, so its cache is never stale.
type history struct {
	storage Storage
	cache   *otter.Cache[string, *Version]
}

func newHistory(storage Storage) *history {
	return &history{storage, otter.Must(&otter.Options[string, *Version]{MaximumSize: 4096})}
}

// Version returns one version of a tool, whatever its state.
func (s *Snapshot) Version(ctx context.Context, t *Tool, number int) (*Version, error) {
	switch {
	case number == t.Version:
		return t.Current, nil
	case number < 1 || number > t.Latest:
		return nil, NotFound.Errorf("tool %q has no version %d: its versions are 1 to %d", t.Name, number, t.Latest)
	}
	ref := (&Version{Tool: t.Name, Number: number}).Ref()
	if v, ok := s.history.cache.GetIfPresent(ref); ok {
		return v, nil
	}
	found, err := s.Versions(ctx, t, number, 1)
	if err != nil {
		return nil, err
	}
	s.history.cache.Set(ref, found[0])
	return found[0], nil
}

// Versions returns up to limit versions of a tool, numbered from atMost down.
func (s *Snapshot) Versions(ctx context.Context, t *Tool, atMost, limit int) ([]*Version, error) {
	return s.history.storage.Versions(ctx, t.Name, min(atMost, t.Latest), limit)
}

// newVersion drafts the next version of a tool that is being edited. It is current at once, unless
// there are reasons to hold it.
func (d *draft) newVersion(t *Tool, spec Spec, note string, reasons []string) *Version {
	t.Latest++
	v := &Version{Tool: t.Name, Number: t.Latest, Spec: spec, Author: d.by.Name, CreatedAt: d.now, Note: note}
	d.Versions = append(d.Versions, v)
	if len(reasons) > 0 {
		if t.Held != nil {
			d.audit("tool.reject", t.Name, "version %d makes way for %d", t.Held.Version, v.Number)
		}
		t.Held = &Held{Version: v.Number, Reasons: reasons}
		d.audit("tool.hold", t.Name, "version %d: %s", v.Number, strings.Join(reasons, "; "))
	} else {
		d.makeCurrent(t, v)
		d.audit("tool.publish", t.Name, "version %d", v.Number)
	}
	return v
}

// makeCurrent starts the grace period of the version that was current.
func (d *draft) makeCurrent(t *Tool, v *Version) {
	if t.Version != 0 {
		retires := map[int]time.Time{}
		maps.Copy(retires, t.Retires)
		retires[t.Version] = d.now.Add(d.options.Grace)
		delete(retires, v.Number)
		t.Retires = retires
	}
	t.Version, t.Current, t.Edited = v.Number, v, v.digest() != t.Delivered.Digest
}
