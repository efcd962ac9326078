package catalog

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"toolcrib/catalog/schema"
)

// A Tool is a name with a history of versions, one of which is current.
type Tool struct {
	Name         string   `json:"name"`
	OriginalName string   `json:"original_name"`
	Namespace    string   `json:"namespace"`
	Source       string   `json:"source"`
	Tags         []string `json:"tags,omitempty"`
	Version      int      `json:"version"` // the current one
	Latest       int      `json:"latest"`  // the highest number given out
	Deleted      bool     `json:"deleted,omitzero"`
	// Delivered is the digest of the spec that the source last gave, which is what its next
	// import is compared with.
	Delivered string `json:"delivered,omitempty"`

	Current *Version `json:"-"`
}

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

// Declare returns one of the tool's versions as a provider wants it.
func (t *Tool) Declare(v *Version, f schema.Format) json.RawMessage {
	return f.Declare(schema.Tool{
		Name:        t.Name,
		Description: v.Description,
		Parameters:  v.Parameters,
		Output:      v.OutputSchema,
		ReadOnly:    v.Effect == Read,
		Destructive: v.Effect == Destructive,
		Idempotent:  v.Idempotent,
	})
}

// Tokens estimates what declaring the version costs, at four bytes a token. Providers tokenize
// and wrap tools differently, so it is good for comparing and budgeting, not for billing.
func (v *Version) Tokens() int {
	const wrapping = 48
	return (wrapping + len(v.Tool) + len(v.Description) + len(v.Parameters)) / 4
}

// Versions returns up to limit versions of a tool, numbered from atMost down.
func (c *Catalog) Versions(ctx context.Context, t *Tool, atMost, limit int) ([]*Version, error) {
	return c.storage.Versions(ctx, t.Name, atMost, limit)
}

// Version returns one version of a tool.
func (c *Catalog) Version(ctx context.Context, t *Tool, number int) (*Version, error) {
	if number == t.Version {
		return t.Current, nil
	}
	found, err := c.storage.Versions(ctx, t.Name, min(number, t.Latest), 1)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 || found[0].Number != number {
		return nil, NotFound.Errorf("tool %q has no version %d: its versions are 1 to %d", t.Name, number, t.Latest)
	}
	return found[0], nil
}

// edit adds a copy of a tool to the draft, for the plan to change.
func (d *draft) edit(t *Tool) *Tool {
	edited := *t
	d.Tools = append(d.Tools, &edited)
	return &edited
}

// publish gives a tool that is being edited a new current version.
func (d *draft) publish(t *Tool, spec Spec, note string) {
	t.Latest++
	t.Version = t.Latest
	t.Current = &Version{Tool: t.Name, Number: t.Latest, Spec: spec, Author: d.author, CreatedAt: d.now, Note: note}
	d.Versions = append(d.Versions, t.Current)
}
