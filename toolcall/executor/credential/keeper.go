package credential

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"toolcrib/catalog"
	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

// A Keeper works out what to send for a credential, and keeps the access tokens. It is safe for
// concurrent use.
type Keeper struct {
	client *http.Client
	grants sync.Map // of *grant, by the credential's fields
}

type grant struct {
	turn   chan struct{} // a lock that a caller can stop waiting for
	config clientcredentials.Config
	token  *oauth2.Token
}

// NewKeeper returns a Keeper with no tokens.
func NewKeeper() *Keeper { return &Keeper{client: outbound.Client(30 * time.Second)} }

// Close drops the idle connections.
func (k *Keeper) Close() { k.client.CloseIdleConnections() }

// Use calls send with what fills the credential's [Slot], or "" if c is nil. If send reports a 401 to
// an access token, it is called once more with a new one. An error is an [*executor.Failure] to get a token.
func (k *Keeper) Use(ctx context.Context, c *catalog.Credential, send func(secret string) (unauthorized bool)) error {
	switch {
	case c == nil:
		send("")
	case c.Type == "basic":
		send(base64.StdEncoding.EncodeToString([]byte(c.Username + ":" + c.Secret)))
	case c.Type != "oauth2":
		send(c.Secret)
	default:
		var token string
		for range 2 {
			var err error
			if token, err = k.token(ctx, c, token); err != nil || !send(token) {
				return err
			}
		}
	}
	return nil
}

// token returns a live token other than the rejected one. Concurrent calls share one fetch.
func (k *Keeper) token(ctx context.Context, c *catalog.Credential, rejected string) (string, error) {
	key := [...]string{c.Origin, c.TokenURL, c.Username, c.Secret, strings.Join(c.Scopes, " ")}
	kept, ok := k.grants.Load(key)
	if !ok {
		kept, _ = k.grants.LoadOrStore(key, &grant{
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
		if g.token, err = g.config.Token(context.WithValue(ctx, oauth2.HTTPClient, k.client)); err != nil {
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
