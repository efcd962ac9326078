package catalog

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A Source is where tools came from: an imported document, an MCP server, the server's own
// tools, or [TypedSource].
type Source struct {
	Name      string     `json:"name"`
	Kind      SourceKind `json:"kind,omitempty" enum:"mcp,builtin" doc:"Absent for a document or typed-in tools."`
	BaseURL   string     `json:"base_url,omitempty" doc:"Where calls go, in place of the server that the document names. For an MCP server, its URL; none if it runs from a command."`
	Policy    Policy     `json:"policy,omitzero"`
	CreatedAt time.Time  `json:"created_at"`
	Deleted   bool       `json:"deleted,omitzero"`

	Credentials map[string][]byte `json:"credentials,omitempty" hidden:"true"` // sealed, by origin
}

// A SourceKind says what runs a source's tools.
type SourceKind string

// The kinds. The tools of a source of no kind are run by their HTTP binding, or else by the client.
const (
	MCPSource     SourceKind = "mcp"
	BuiltinSource SourceKind = "builtin"
)

// WithoutSecrets returns a copy that can be shown or exported.
func (s Source) WithoutSecrets() *Source {
	s.Credentials = nil
	return &s
}

// Sources returns the sources, by name.
func (s *Snapshot) Sources() []*Source {
	return slices.DeleteFunc(slices.Clone(s.sources.sorted()), func(s *Source) bool { return s.Deleted })
}

// Source returns a source by name.
func (s *Snapshot) Source(name string) (*Source, error) {
	if source := s.sources.rows[name]; source != nil && !source.Deleted {
		return source, nil
	}
	return nil, NotFound.Errorf("there is no source named %q", name)
}

// toolsOf returns a source's tools that are not deleted, by name.
func (s *Snapshot) toolsOf(source *Source) []*Tool {
	return slices.DeleteFunc(slices.Clone(s.tools.sorted()), func(t *Tool) bool { return t.Source != source.Name || t.Deleted })
}

func normalizeBaseURL(raw string) (string, error) {
	u, err := url.Parse(raw)
	if raw != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.ContainsAny(raw, "?#")) {
		return "", FieldErrorf("base_url", "give a URL like https://api.example.com/v1, with no password or query")
	}
	return strings.TrimRight(raw, "/"), nil
}

// needSource drafts an import's source, unless it exists as the import describes it.
func (d *draft) needSource(in *Import) error {
	if _, err := d.base.Source(in.Source); err != nil && in.Existing {
		return err
	}
	source := Source{Name: in.Source, Kind: in.Kind, CreatedAt: d.now}
	if old := d.base.sources.rows[in.Source]; old != nil {
		if old.Kind != in.Kind {
			return Conflict.Errorf("the name %q belongs to a source of %s tools, even once that is deleted: choose another", old.Name, cmp.Or(old.Kind, "imported"))
		}
		if source = *old; !old.Deleted && in.Credential == nil && (in.BaseURL == "" || in.BaseURL == old.BaseURL) {
			return nil
		}
	}
	source.Deleted = false
	d.Sources = append(d.Sources, &source)
	d.setBaseURL(&source, cmp.Or(in.BaseURL, source.BaseURL))
	if in.Credential == nil {
		return nil
	}
	return d.setCredential(&source, *in.Credential)
}

// ClientRuns reports whether the server has no way to call a version of one of the source's tools.
func (s *Source) ClientRuns(v *Version) bool {
	return s.Kind != MCPSource && s.Kind != BuiltinSource && v.HTTP == nil
}

func (d *draft) setBaseURL(s *Source, baseURL string) {
	var detail string
	if baseURL != s.BaseURL {
		if detail = fmt.Sprintf("the base URL is now %q", baseURL); s.BaseURL != "" {
			detail += fmt.Sprintf(", not %q", s.BaseURL)
		}
	}
	if originOf(baseURL) != originOf(s.BaseURL) && s.Credentials != nil {
		s.Credentials, detail = nil, detail+", so its credentials are dropped"
	}
	s.BaseURL = baseURL
	d.audit("source.save", s.Name, "%s", detail)
}

// A SourcePatch changes a source. What it leaves out stays as it is.
type SourcePatch struct {
	BaseURL *string `json:"base_url,omitempty" doc:"Empty to go back to the document's own server."`
	Policy  *Policy `json:"policy,omitempty" doc:"Replaces the whole policy."`
	Enabled *bool   `json:"enabled,omitempty" doc:"Sets just that of the policy."`
}

// PatchSource applies a [SourcePatch].
func (c *Catalog) PatchSource(ctx context.Context, by *Key, target Target, p SourcePatch) (*Source, error) {
	return c.changeSource(ctx, by, target, func(d *draft, s *Source) (err error) {
		if p.BaseURL != nil {
			baseURL, err := normalizeBaseURL(*p.BaseURL)
			if err != nil {
				return err
			}
			d.setBaseURL(s, baseURL)
		}
		s.Policy, err = d.setPolicy("source.policy", s.Name, s.Policy, p.Policy, p.Enabled)
		if err != nil || p.Policy == nil {
			return err
		}
		return p.Policy.checkFor(d.base.toolsOf(s)...)
	})
}

// DeleteSource deletes a source with its tools. Importing it again brings them back.
func (c *Catalog) DeleteSource(ctx context.Context, by *Key, target Target) error {
	_, err := c.changeSource(ctx, by, target, func(d *draft, s *Source) error {
		s.Deleted, s.Credentials = true, nil
		d.audit("source.delete", s.Name, "")
		for _, t := range d.base.toolsOf(s) {
			d.prune(t)
		}
		return nil
	})
	return err
}

func (c *Catalog) changeSource(ctx context.Context, by *Key, target Target, change func(*draft, *Source) error) (*Source, error) {
	return c.update(ctx, by, target, "source", (*Snapshot).Source, change, func(d *draft, s *Source) { d.Sources = append(d.Sources, s) })
}
