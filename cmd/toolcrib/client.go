package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/web/api"
	"toolcrib/web/problem"
)

// remote says which server a command talks to.
type remote struct {
	URL    string `group:"Server" help:"The server (default: the local one)."`
	Key    string `group:"Server" help:"The key to use (default: the local server's admin key)."`
	Listen string `group:"Server" default:"${listen}" help:"The local server's address."`
	Data   string `group:"Server" default:"${data}" placeholder:"DIR" help:"The local server's data folder."`

	AdminKey string `hidden:""`
}

func (r *remote) client() (*client, error) {
	base, err := url.Parse(strings.TrimRight(cmp.Or(r.URL, "http://"+r.Listen), "/"))
	if err != nil || base.Host == "" {
		return nil, errors.New("TOOLCRIB_URL should look like http://127.0.0.1:8750")
	}
	key := cmp.Or(r.Key, r.AdminKey)
	if key == "" {
		// The saved key opens the local server, and is sent to no other.
		if host := base.Hostname(); r.URL != "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
			return nil, fmt.Errorf("set TOOLCRIB_KEY to a key for %s", base.Host)
		}
		if key, err = readAdminKey(r.Data); err != nil {
			return nil, fmt.Errorf("no key: start a server with `toolcrib serve`, or set TOOLCRIB_KEY (%w)", err)
		}
	}
	return &client{http.DefaultClient, base.String(), strings.TrimSpace(key)}, nil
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
	a, err := newApp(ctx, con, &t.Settings, db)
	if err != nil {
		return err
	}
	defer a.Close()
	secret := catalog.NewSecret()
	if err := a.catalog.EnsureAdmin(ctx, secret, false); err != nil {
		return err
	}
	if err := importAll(ctx, console{con.log, con.log}, a.client(secret), t.Tools); err != nil {
		return err
	}
	return f(a.client(secret))
}

// A client calls the REST API.
type client struct {
	http     *http.Client
	url, key string
}

// client returns a client that reaches the app without a network.
func (a *app) client(key string) *client {
	return &client{&http.Client{Transport: a}, "http://toolcrib", key}
}

// RoundTrip implements [http.RoundTripper].
func (a *app) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	a.handler.ServeHTTP(recorder, r.Clone(r.Context()))
	return recorder.Result(), nil
}

// call sends in as JSON, or as it is if it is an [io.Reader], and decodes the reply into out.
func (c *client) call(ctx context.Context, method, path string, in, out any) error {
	body, isRaw := in.(io.Reader)
	if in != nil && !isRaw {
		encoded, err := json.Marshal(in)
		if err != nil {
			return err
		}
		body = bytes.NewReader(encoded)
	}
	req, err := http.NewRequestWithContext(ctx, method, c.url+path, body)
	if err != nil {
		return err
	}
	req.Header.Set("Authorization", "Bearer "+c.key)
	resp, err := c.http.Do(req)
	if err != nil {
		return fmt.Errorf("no answer from %s: is `toolcrib serve` running there? (%w)", req.URL.Host, errors.Unwrap(err))
	}
	defer resp.Body.Close()

	if resp.StatusCode >= http.StatusBadRequest {
		var p problem.Problem
		if json.NewDecoder(resp.Body).Decode(&p) != nil || p.Detail == "" {
			return fmt.Errorf("%s answered %s", req.URL.Host, resp.Status)
		}
		return &p
	}
	if out == nil {
		return nil
	}
	if err := json.NewDecoder(resp.Body).Decode(out); err != nil {
		return fmt.Errorf("reading the answer from %s: %w", req.URL.Host, err)
	}
	return nil
}

// list returns every item of a list, page after page.
func list[T any](ctx context.Context, c *client, path string) ([]T, error) {
	var all []T
	for cursor := ""; ; {
		var page api.Page[T]
		if err := c.call(ctx, http.MethodGet, path+"?limit=1000&cursor="+url.QueryEscape(cursor), nil, &page); err != nil {
			return nil, err
		}
		if all, cursor = append(all, page.Items...), page.NextCursor; cursor == "" {
			return all, nil
		}
	}
}
