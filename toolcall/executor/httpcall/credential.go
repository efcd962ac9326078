package httpcall

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"toolcrib/catalog"
	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

// A slot is the place of the secret in a request. The zero slot sends none.
type slot struct {
	in           catalog.Location
	name, prefix string
}

func slotFor(call *executor.Call) (slot, error) {
	c, b := call.Credential, call.Version.HTTP
	switch {
	case c == nil:
		return slot{}, nil
	case c.Type == "bearer", c.Type == "oauth2":
		return slot{catalog.InHeader, "Authorization", "Bearer "}, nil
	case c.Type == "basic":
		return slot{catalog.InHeader, "Authorization", "Basic "}, nil
	case c.Type == "query" && c.Name != "", c.Type == "header" && httpguts.ValidHeaderFieldName(c.Name):
		return slot{in: catalog.Location(c.Type), name: c.Name}, nil
	case c.Name == "" && imported(b):
		keys := slices.Concat(b.Security...)
		for _, key := range keys {
			if key.Type == "apiKey" && (string(key.In) == c.Type || key.In == catalog.InCookie && c.Type == "header") {
				return slot{in: key.In, name: key.Name}, nil
			}
		}
		if len(keys) == 0 { // the operation is open to all
			return slot{}, nil
		}
	}
	return slot{}, executor.Misconfigured.Failf("the %s credential of source %q needs a valid name: an admin can set it again with `toolcrib sources credential %[2]s`", c.Type, call.Source.Name)
}

// fill returns the address and header with the secret in its place. It changes neither.
func (s slot) fill(address *url.URL, header http.Header, secret string) (*url.URL, http.Header) {
	switch s.in {
	case catalog.InHeader:
		header = maps.Clone(header)
		header.Set(s.name, s.prefix+secret)
	case catalog.InCookie:
		header = maps.Clone(header)
		header.Set("Cookie", join(header.Get("Cookie"), "; ", s.name+"="+secret))
	case catalog.InQuery:
		if secret != mask {
			secret = escape(secret)
		}
		key := escape(s.name) + "="
		// A redirect may have kept the parameter.
		others := slices.DeleteFunc(strings.Split(address.RawQuery, "&"), func(p string) bool { return strings.HasPrefix(p, key) })
		address = new(*address)
		address.RawQuery = join(strings.Join(others, "&"), "&", key+secret)
	}
	return address, header
}

// staticSecret returns what fills the slot for any credential but OAuth 2.
func (r *request) staticSecret() string {
	switch c := r.call.Credential; {
	case c == nil:
		return ""
	case c.Type == "basic":
		return base64.StdEncoding.EncodeToString([]byte(c.Username + ":" + c.Secret))
	default:
		return c.Secret
	}
}

// tokens keeps an access token for each OAuth 2 credential.
type tokens struct {
	client *http.Client
	grants sync.Map // of *grant, by the credential's fields
}

type grant struct {
	turn   chan struct{} // a lock that a caller can stop waiting for
	config clientcredentials.Config
	token  *oauth2.Token
}

// get returns a live token other than the rejected one. Concurrent calls share one fetch.
func (t *tokens) get(ctx context.Context, c *catalog.Credential, rejected string) (string, error) {
	key := [...]string{c.Origin, c.TokenURL, c.Username, c.Secret, strings.Join(c.Scopes, " ")}
	kept, ok := t.grants.Load(key)
	if !ok {
		kept, _ = t.grants.LoadOrStore(key, &grant{
			turn:   make(chan struct{}, 1),
			config: clientcredentials.Config{ClientID: c.Username, ClientSecret: c.Secret, TokenURL: c.TokenURL, Scopes: c.Scopes},
		})
	}
	g := kept.(*grant)
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-ctx.Done():
		return "", tokenFailure(ctx.Err())
	}
	if !g.token.Valid() || g.token.AccessToken == rejected {
		var err error
		if g.token, err = g.config.Token(context.WithValue(ctx, oauth2.HTTPClient, t.client)); err != nil {
			return "", tokenFailure(err)
		}
	}
	return g.token.AccessToken, nil
}

// tokenFailure does not quote err, which holds whatever the token service said.
func tokenFailure(err error) error {
	if errors.Is(err, outbound.ErrRefused) {
		return executor.Refused.Failf("the credential's token URL is at an address that may not be reached")
	}
	answer, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return executor.Unsent.Failf("no access token came from the credential's token URL")
	}
	status := answer.Response.StatusCode
	if status >= 500 || status == http.StatusTooManyRequests {
		return executor.Unsent.Failf("the token service answered %s", outbound.Status(status))
	}
	return executor.Misconfigured.Failf("the token service answered %s: an admin should check the source's client id, secret and scopes", outbound.Status(status))
}

func join(a, separator, b string) string {
	if a == "" || b == "" {
		return cmp.Or(a, b)
	}
	return a + separator + b
}
