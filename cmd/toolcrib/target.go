package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"toolcrib/catalog"
	"toolcrib/internal/seal"
	"toolcrib/store"
	"toolcrib/web/access"
)

// remote says which server a command talks to.
type remote struct {
	URL    string `group:"Server" placeholder:"URL" help:"The server (default: the local one)."`
	Key    string `group:"Server" placeholder:"KEY" help:"The key to use (default: the local server's admin key)."`
	Listen string `group:"Server" default:"${listen}" help:"The local server's address."`
	Data   string `group:"Server" default:"${data}" placeholder:"DIR" help:"The local server's data folder."`

	AdminKey string `group:"Server" hidden:""`
}

func (r *remote) client() (*client, error) {
	base, err := url.Parse(strings.TrimSuffix(strings.TrimRight(cmp.Or(r.URL, "http://"+r.Listen), "/"), "/v1"))
	if err != nil || base.Host == "" {
		return nil, errors.New("--url, or TOOLCRIB_URL, should look like http://" + defaultListen)
	}
	key := cmp.Or(r.Key, r.AdminKey)
	if key == "" {
		// The saved key opens the local server, and is sent to no other.
		if host := base.Hostname(); r.URL != "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
			return nil, fmt.Errorf("set TOOLCRIB_KEY to a key for %s", base.Host)
		}
		if key, err = readSecret(adminKeyFile(r.Data)); err != nil {
			return nil, fmt.Errorf("no key: start a server with `toolcrib serve`, or set TOOLCRIB_KEY (%w)", err)
		}
	}
	return &client{http: http.DefaultClient, url: base.String(), key: strings.TrimSpace(key)}, nil
}

// target is a server, or a private one in memory that holds the given tools.
type target struct {
	Tools []string `placeholder:"PATH" sep:"none" help:"Use the tools in this file or folder, with no server."`

	Remote   remote   `embed:""`
	Settings settings `embed:""`
}

// use calls f with a client of the target.
func (t *target) use(ctx context.Context, con console, f func(*client) error) error {
	if len(t.Tools) == 0 {
		if t.Settings.EmbeddingModel != "" {
			fmt.Fprintln(con.log, "The server uses its own encoder. Add --tools to try the one named here.")
		}
		c, err := t.Remote.client()
		if err != nil {
			return err
		}
		return f(c)
	}
	db, err := store.OpenMemory(ctx)
	if err != nil {
		return err
	}
	a, err := (&serveCommand{Settings: t.Settings}).newApp(ctx, con, db, seal.New(rand.Text()))
	if err != nil {
		return err
	}
	defer a.Close()
	if err := importAll(ctx, console{con.log, con.log}, a.client(), t.Tools); err != nil {
		return err
	}
	return f(a.client())
}

// client returns a client that reaches the app without a network, and acts as the server itself.
func (a *app) client() *client {
	return &client{http: &http.Client{Transport: a}, url: "http://toolcrib"}
}

// RoundTrip implements [http.RoundTripper].
func (a *app) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	a.handler.ServeHTTP(recorder, r.Clone(access.WithKey(r.Context(), catalog.ServerKey)))
	return recorder.Result(), nil
}
