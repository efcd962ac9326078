package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"toolcrib/web/api"
	"toolcrib/web/problem"
)

// A client calls the REST API.
type client struct {
	http           *http.Client
	url, key       string
	idempotencyKey string
}

// do sends a request with the key.
func (c *client) do(req *http.Request) (*http.Response, error) {
	req.Header.Set("Authorization", "Bearer "+c.key)
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, fmt.Errorf("no answer from %s: start `toolcrib serve`, or set TOOLCRIB_URL to where it runs (%w)", req.URL.Host, errors.Unwrap(err))
	}
	return resp, nil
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
	resp, err := c.do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()

	if resp.StatusCode >= http.StatusBadRequest {
		var p problem.Problem
		if json.NewDecoder(resp.Body).Decode(&p) != nil || p.Detail == "" {
			return fmt.Errorf("%s answered %s, and not as Toolcrib does", req.URL.Host, resp.Status)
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
func (c *client) list[T any](ctx context.Context, path string, query url.Values) ([]T, error) {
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
