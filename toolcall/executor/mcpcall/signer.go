package mcpcall

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"toolcrib/catalog"
)

// A signer puts a credential on requests. A nil one does nothing.
type signer struct {
	catalog.Credential
	tokens  oauth2.TokenSource
	derived atomic.Pointer[string] // the latest token, or the encoded password
}

func newSigner(ctx context.Context, c *catalog.Credential, transport http.RoundTripper) *signer {
	if c == nil {
		return nil
	}
	s := &signer{Credential: *c}
	s.Secret = strings.TrimSpace(s.Secret)
	client := &http.Client{Transport: transport, CheckRedirect: checkRedirect, Timeout: 10 * time.Second}
	config := clientcredentials.Config{ClientID: s.Username, ClientSecret: s.Secret, TokenURL: s.TokenURL, Scopes: s.Scopes}
	s.tokens = config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, client))
	return s
}

func (s *signer) sign(req *http.Request) error {
	if s == nil {
		return nil
	}
	if s.Name == "" && (s.Type == "header" || s.Type == "query") {
		return fmt.Errorf("a %s credential needs a name", s.Type)
	}
	switch s.Type {
	case "bearer":
		req.Header.Set("Authorization", "Bearer "+s.Secret)
	case "header":
		req.Header.Set(s.Name, s.Secret)
	case "query":
		query := req.URL.Query()
		query.Set(s.Name, s.Secret)
		req.URL.RawQuery = query.Encode()
	case "basic":
		s.derived.Store(new(base64.StdEncoding.EncodeToString([]byte(s.Username + ":" + s.Secret))))
		req.SetBasicAuth(s.Username, s.Secret)
	case "oauth2":
		token, err := s.tokens.Token()
		if err != nil {
			return err
		}
		s.derived.Store(&token.AccessToken)
		token.SetAuthHeader(req)
	default:
		return fmt.Errorf("there is no credential type %q", s.Type)
	}
	return nil
}

func (s *signer) secrets() []string {
	if s == nil {
		return nil
	}
	if derived := s.derived.Load(); derived != nil {
		return []string{*derived, s.Secret}
	}
	return []string{s.Secret}
}
