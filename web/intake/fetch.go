package intake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"toolcrib/catalog/importer"
	"toolcrib/internal/outbound"
)

var fetcher = &http.Client{Transport: outbound.Transport(outbound.Check), Timeout: time.Minute, CheckRedirect: follow}

// follow keeps the URL, which may hold a token, from the host that it redirects to.
func follow(req *http.Request, via []*http.Request) error {
	req.Header.Del("Referer")
	if len(via) >= 10 {
		return errors.New("it redirects too many times")
	}
	return nil
}

// fetch returns the file at a URL, and where it was found. No error repeats the URL,
// which may hold a token.
func (in *Intake) fetch(ctx context.Context, rawURL string) (file importer.File, from string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, rawURL, nil)
	if err != nil || req.URL.Scheme != "http" && req.URL.Scheme != "https" {
		return file, "", errors.New("give an http or https URL")
	}
	resp, err := fetcher.Do(req)
	if err != nil {
		return file, "", fmt.Errorf("no answer from %s: %w", req.URL.Host, errors.Unwrap(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return file, "", fmt.Errorf("%s answered %s", req.URL.Host, resp.Status)
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, in.maxBytes+1))
	if err != nil {
		return file, "", fmt.Errorf("reading from %s: %w", req.URL.Host, err)
	}
	if int64(len(data)) > in.maxBytes {
		return file, "", fmt.Errorf("the file is larger than %d bytes (--max-import-bytes)", in.maxBytes)
	}
	found := url.URL{Scheme: req.URL.Scheme, Host: req.URL.Host, Path: req.URL.Path}
	return importer.File{Name: strings.TrimLeft(path.Base(req.URL.Path), "./"), Data: data}, found.String(), nil
}
