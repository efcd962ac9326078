package builtin

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
)

const maxRedirects = 5

var hostPattern = regexp.MustCompile(`^(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

func normalHost(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

func (t *Tools) checkURL(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return executor.BadArguments.Failf("only a URL that starts with https:// or http:// and has no user name or password can be fetched")
	}
	host := normalHost(u.Hostname())
	if !hostPattern.MatchString(host) || !slices.ContainsFunc(t.hosts, func(allowed string) bool {
		suffix, wild := strings.CutPrefix(allowed, "*")
		return host == allowed || wild && strings.HasSuffix(host, suffix)
	}) {
		return executor.Refused.Failf("%.100q is not among the hosts that may be fetched: %s", host, strings.Join(t.hosts, ", "))
	}
	return nil
}

func (t *Tools) checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return executor.Refused.Failf("the page redirects more than %d times", maxRedirects)
	}
	if err := t.checkURL(next.URL.String()); err != nil {
		return executor.Refused.Failf("the page redirects elsewhere, and %v", err)
	}
	next.Header.Del("Referer")
	return nil
}

func (t *Tools) fetch(ctx context.Context, address string, limit int64) (*executor.Reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "toolcrib")
	client := http.Client{Transport: t.transport, CheckRedirect: t.checkRedirect}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*executor.Failure](err); ok {
		return nil, failure
	}
	if errors.Is(err, outbound.ErrRefused) {
		return nil, executor.Refused.Failf("the host's address is not public, so it may not be fetched")
	}
	if err != nil {
		return nil, executor.Interrupted.Failf("the page could not be fetched: %v", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusSwitchingProtocols { // its body would not end with ctx
		return nil, executor.Interrupted.Failf("the site switched to another protocol")
	}
	reply := &executor.Reply{Status: response.StatusCode, MediaType: response.Header.Get("Content-Type")}
	if reply.Body, reply.Cut, err = outbound.ReadAtMost(response.Body, limit); err != nil {
		return nil, executor.Interrupted.Failf("the page did not arrive whole: %v", err)
	}
	if reply.Status >= 300 {
		return nil, &executor.Failure{Kind: executor.Answered, Message: "the site answered " + outbound.Status(reply.Status), Reply: reply, RetryAfter: outbound.RetryAfter(response.Header)}
	}
	return reply, nil
}
