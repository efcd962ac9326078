package catalog

import (
	"strings"
	"testing"
)

func TestBindingsAreVetted(t *testing.T) {
	get := func(url string) HTTPBinding { return HTTPBinding{Method: "GET", URL: url} }
	id := []HTTPArgument{{Name: "path_id", Wire: "id", In: InPath}}
	for _, tt := range []struct {
		name          string
		binding       HTTPBinding
		origin, fault string
	}{
		{"typed in", get("https://API.example.com:8443/a/{id}?q={id}"), "https://api.example.com:8443", ""},
		{"imported", HTTPBinding{Method: "PUT", URL: "/a/{id}", Server: "http://example.com/v1", Arguments: id}, "http://example.com", ""},
		{"a relative server", HTTPBinding{Method: "GET", URL: "/a", Server: "/v1"}, "", ""},
		{"an unknown method", HTTPBinding{Method: "FETCH", URL: "https://example.com"}, "", "http.method"},
		{"no scheme", get("example.com/a"), "", "http://"},
		{"another scheme", get("ftp://example.com/a"), "", "http://"},
		{"a host without a scheme", get("//example.com/a"), "", "http://"},
		{"a password", get("https://me:hunter2@example.com/"), "", "password"},
		{"a password in the server", HTTPBinding{Method: "GET", URL: "/a", Server: "https://me:hunter2@example.com"}, "", "http.server"},
		{"an argument in the host", get("https://example.com{id}/a"), "", "cannot choose"},
		{"an argument as the scheme", get("{id}://example.com/a"), "", "cannot choose"},
		{"an open brace", get("https://example.com/{id"), "", "braces"},
		{"an undeclared placeholder", get("https://example.com/{name}"), "", "{name} names no parameter"},
		{"an unbound placeholder", get("/a/{id}"), "", "{id} names no parameter"},
		{"both forms at once", HTTPBinding{Method: "GET", URL: "https://example.com/{id}", Arguments: id}, "", "only the method"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			err := tt.binding.check([]byte(`{"properties":{"id":{}}}`))
			if tt.fault == "" && (err != nil || tt.binding.origin() != tt.origin) {
				t.Errorf("got the origin %q and %v, want %q", tt.binding.origin(), err, tt.origin)
			}
			if tt.fault != "" && (err == nil || !strings.Contains(err.Error(), tt.fault) || strings.Contains(err.Error(), "hunter2")) {
				t.Errorf("got %v, want %q", err, tt.fault)
			}
		})
	}
}
