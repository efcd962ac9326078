// Package credential puts a source's credential on HTTP requests, for HTTP tools and MCP servers alike.
package credential

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"toolcrib/catalog"
	"toolcrib/toolcall/executor"
)

// Mask stands for the secret in a request that is only shown.
const Mask = "***"

// A Slot is the place of the secret in a request. The zero Slot sends none.
type Slot struct {
	In           catalog.Location
	Name, prefix string
}

// SlotFor returns the place of a source's credential. If that names none, the binding's API key
// scheme does. Either may be nil.
func SlotFor(source string, c *catalog.Credential, b *catalog.HTTPBinding) (Slot, error) {
	switch {
	case c == nil:
		return Slot{}, nil
	case c.Type == "bearer", c.Type == "oauth2":
		return Slot{catalog.InHeader, "Authorization", "Bearer "}, nil
	case c.Type == "basic":
		return Slot{catalog.InHeader, "Authorization", "Basic "}, nil
	case c.Type == "query" && c.Name != "", c.Type == "header" && httpguts.ValidHeaderFieldName(c.Name):
		return Slot{In: catalog.Location(c.Type), Name: c.Name}, nil
	case c.Name == "" && b != nil && strings.HasPrefix(b.URL, "/"): // an imported operation
		keys := slices.Concat(b.Security...)
		for _, key := range keys {
			if key.Type == "apiKey" && (string(key.In) == c.Type || key.In == catalog.InCookie && c.Type == "header") {
				return Slot{In: key.In, Name: key.Name}, nil
			}
		}
		if len(keys) == 0 { // it is open to all
			return Slot{}, nil
		}
	}
	return Slot{}, executor.Misconfigured.Failf("the %s credential of source %q needs a valid name: an admin can set it again with `toolcrib sources credential %[2]s`", c.Type, source)
}

// Wire returns a secret as the slot sends it.
func (s Slot) Wire(secret string) string {
	if s.In != catalog.InQuery || secret == Mask {
		return secret
	}
	return strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")
}

// Fill returns the address and header with the secret in its place. It changes neither.
func (s Slot) Fill(address *url.URL, header http.Header, secret string) (*url.URL, http.Header) {
	switch s.In {
	case catalog.InHeader:
		header = maps.Clone(header)
		header.Set(s.Name, s.prefix+secret)
	case catalog.InCookie:
		header = maps.Clone(header)
		header.Set("Cookie", strings.TrimPrefix(header.Get("Cookie")+"; "+s.Name+"="+secret, "; "))
	case catalog.InQuery:
		key := s.Wire(s.Name) + "="
		// A redirect may have kept the parameter.
		others := slices.DeleteFunc(strings.Split(address.RawQuery, "&"), func(p string) bool { return p == "" || strings.HasPrefix(p, key) })
		address = new(*address)
		address.RawQuery = strings.Join(append(others, key+s.Wire(secret)), "&")
	}
	return address, header
}
