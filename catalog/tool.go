package catalog

import (
	"cmp"
	"time"
)

// A Tool is a name with a history of versions, one of which is current.
type Tool struct {
	Name          string   `json:"name"`
	OriginalName  string   `json:"original_name"`
	Namespace     string   `json:"namespace"`
	Source        string   `json:"source"`
	Tags          []string `json:"tags,omitempty"`
	Prerequisites []string `json:"prerequisites,omitempty"`
	Policy        Policy   `json:"policy,omitzero"`

	Version int               `json:"version"`           // the current one
	Latest  int               `json:"latest"`            // the highest number given out
	Held    *Held             `json:"held,omitempty"`    // the version that waits for review
	Retires map[int]time.Time `json:"retires,omitempty"` // when each superseded version stops being served

	Deprecated  bool   `json:"deprecated,omitzero"`
	Replacement string `json:"replacement,omitempty"`
	Deleted     bool   `json:"deleted,omitzero"`
	Pruned      bool   `json:"pruned,omitzero"` // deleted because its source withdrew it, so it may come back

	Delivered Delivery `json:"delivered"`
	Edited    bool     `json:"edited,omitzero"` // an admin chose a current version other than the delivered one

	Current *Version `json:"-"`
}

// Held is a version that is not served until an admin publishes it.
type Held struct {
	Version  int      `json:"version"`
	Reasons  []string `json:"reasons"`
	Imported bool     `json:"imported,omitzero" doc:"It came from the tool's source, not from an edit."`
}

// A Delivery is what a source last said of a tool, which is what its next import is compared with.
type Delivery struct {
	Digest   string   `json:"digest"`
	Tags     []string `json:"tags,omitempty"`
	Examples []string `json:"examples,omitempty"`
}

// Serves reports whether a tool can be selected by anyone.
func (s *Snapshot) Serves(t *Tool) bool {
	return !t.Deleted && t.Policy.On() && s.sources.rows[t.Source].Policy.On()
}

// Effect returns the effect that guards assume for a version of a tool: a policy's, or else the
// stricter of that version's and the current one's.
func (s *Snapshot) Effect(t *Tool, v *Version) Effect {
	return cmp.Or(t.Policy.Effect, s.sources.rows[t.Source].Policy.Effect, stricter(v.Effect, t.Current.Effect))
}

func errNoTool(name string) error {
	return NotFound.Errorf("there is no tool named %q", name)
}

// Status returns "deleted", "disabled", "deprecated" or "active": the first that holds.
func (s *Snapshot) Status(t *Tool) string {
	switch {
	case t.Deleted:
		return "deleted"
	case !s.Serves(t):
		return "disabled"
	case t.Deprecated:
		return "deprecated"
	}
	return "active"
}
