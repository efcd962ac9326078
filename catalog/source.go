package catalog

import "time"

// A Source is where tools came from: an imported document, or [TypedSource].
type Source struct {
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

// needSource drafts a source unless it exists.
func (d *draft) needSource(name string) {
	if d.base.sources.rows[name] == nil {
		d.Sources = append(d.Sources, &Source{Name: name, CreatedAt: d.now})
	}
}
