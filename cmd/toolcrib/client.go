package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/api"
	"toolcrib/web/problem"
)

// A client calls the REST API.
type client struct {
	http           *http.Client
	url, key       string
	idempotencyKey string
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

// An upload is a request body that is not JSON.
type upload struct {
	contentType string
	data        []byte
}

// call sends in, which is nil, an [upload] or a value for JSON. It decodes the reply into out, or
// copies it there if out is an [io.Writer].
func (c *client) call(ctx context.Context, method, path string, in, out any) error {
	body, isUpload := in.(upload)
	if in != nil && !isUpload {
		encoded, err := json.Marshal(in)
		if err != nil {
			return err
		}
		body = upload{"application/json", encoded}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body.data))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", body.contentType)
	if c.idempotencyKey != "" {
		req.Header.Set("Idempotency-Key", c.idempotencyKey)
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
	if w, ok := out.(io.Writer); ok {
		_, err = io.Copy(w, resp.Body)
	} else if out != nil {
		err = json.NewDecoder(resp.Body).Decode(out)
	}
	if err != nil {
		return fmt.Errorf("reading the answer from %s: %w", req.URL.Host, err)
	}
	return nil
}

// list returns every item of a list, page after page.
func list[T any](ctx context.Context, c *client, path string, query url.Values) ([]T, error) {
	all := []T{}
	for cursor := ""; ; {
		var page api.Page[T]
		if err := c.call(ctx, http.MethodGet, path+"?"+query.Encode()+"&limit=1000&cursor="+url.QueryEscape(cursor), nil, &page); err != nil {
			return nil, err
		}
		if all, cursor = append(all, page.Items...), page.NextCursor; cursor == "" {
			return all, nil
		}
	}
}
