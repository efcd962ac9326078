package catalog

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A Credential is what the server sends to one origin on a source's behalf. It is stored encrypted,
// and can be replaced but never read.
type Credential struct {
	Type     string   `json:"type" enum:"bearer,header,query,basic,oauth2"`
	Secret   string   `json:"secret" minLength:"1" writeOnly:"true" doc:"The token, key, password or client secret."`
	Name     string   `json:"name,omitempty" doc:"Of the header or query parameter. By default the one that the document names."`
	Username string   `json:"username,omitempty" doc:"For basic, or the client id for oauth2."`
	TokenURL string   `json:"token_url,omitempty" doc:"For oauth2 client credentials."`
	Scopes   []string `json:"scopes,omitempty"`
	Origin   string   `json:"origin,omitempty" doc:"The only place it is sent to. Needed if the source's tools have several."`
}

// Origin returns the scheme://host[:port] where a binding's calls go, or "" if nothing names one.
// The binding is nil for an MCP server's tool.
func (s *Source) Origin(b *HTTPBinding) string {
	if b == nil || b.imported() && s.BaseURL != "" {
		return originOf(s.BaseURL)
	}
	return b.origin()
}

// Trusts reports whether an admin named the origin of a binding's calls. One that only an imported
// document names must be public.
func (s *Source) Trusts(b *HTTPBinding) bool {
	return s.Name == TypedSource || s.BaseURL != "" && s.Origin(b) == originOf(s.BaseURL)
}

// Credential returns a source's credential for an origin, or nil.
func (s *Snapshot) Credential(source *Source, origin string) (*Credential, error) {
	sealed := source.Credentials[origin]
	if sealed == nil {
		return nil, nil
	}
	text, err := s.box.Open("credential "+origin, sealed)
	if err != nil {
		return nil, err
	}
	var c Credential
	return &c, json.Unmarshal(text, &c)
}

// origins returns where a source's calls go.
func (s *Snapshot) origins(source *Source) []string {
	origins := map[string]bool{source.Origin(nil): true}
	for _, t := range s.toolsOf(source) {
		origins[source.Origin(t.Current.HTTP)] = true
	}
	delete(origins, "")
	return slices.Sorted(maps.Keys(origins))
}

// SetCredential gives a source its credential for one origin.
func (c *Catalog) SetCredential(ctx context.Context, by *Key, target Target, credential Credential) (*Source, error) {
	return c.changeSource(ctx, by, target, func(d *draft, s *Source) error { return d.setCredential(s, credential) })
}

func (d *draft) setCredential(s *Source, c Credential) error {
	origins := d.base.origins(s)
	if c.Origin == "" && len(origins) == 1 {
		c.Origin = origins[0]
	}
	c.Origin, c.Secret = originOf(c.Origin), strings.TrimSpace(c.Secret)
	switch {
	case len(origins) == 0:
		return Conflict.Errorf("source %q has nowhere to send a credential: give it a base URL first", s.Name)
	case !slices.Contains(origins, c.Origin):
		return FieldErrorf("origin", "name one of %s", strings.Join(origins, ", "))
	case c.Secret == "" || strings.ContainsFunc(c.Secret+c.Name+c.Username, unicode.IsControl):
		return FieldErrorf("secret", "give one line of text")
	case (c.Type == "header" || c.Type == "query") && c.Name == "" && !slices.ContainsFunc(d.base.toolsOf(s), namesAPIKey):
		return FieldErrorf("name", "name the %s that carries it, since the source does not", c.Type)
	case c.Type == "oauth2" && (c.Username == "" || originOf(c.TokenURL) == ""):
		return FieldErrorf("token_url", "oauth2 needs a token_url, and the client id in username")
	}
	sealed, err := d.options.Box.Seal("credential "+c.Origin, compact(c))
	if err != nil {
		return FieldErrorf("secret", "%v", err)
	}
	credentials := map[string][]byte{}
	maps.Copy(credentials, s.Credentials)
	credentials[c.Origin], s.Credentials = sealed, credentials
	d.audit("source.credential", s.Name, "a %s credential for %s", c.Type, c.Origin)
	return nil
}

func namesAPIKey(t *Tool) bool {
	b := t.Current.HTTP
	return b != nil && slices.ContainsFunc(slices.Concat(b.Security...), func(c HTTPCredential) bool { return c.Name != "" })
}

// DeleteCredentials removes all of a source's credentials.
func (c *Catalog) DeleteCredentials(ctx context.Context, by *Key, target Target) error {
	_, err := c.changeSource(ctx, by, target, func(d *draft, s *Source) error {
		s.Credentials = nil
		d.audit("source.credential", s.Name, "removed")
		return nil
	})
	return err
}
