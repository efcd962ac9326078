// Package httpcall runs the tools that have an HTTP binding.
//
// No argument and no redirect moves a call off its origin, no error holds a secret, and a write
// that may have arrived is never sent again.
package httpcall

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"toolcrib/internal/outbound"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/credential"
)

// An Executor sends calls over HTTP, and keeps connections and access tokens between them.
type Executor struct {
	// The pools are apart because an address is judged only when it is dialled.
	trusted, public *http.Transport
	credentials     *credential.Keeper
}

// New returns an Executor.
func New() *Executor {
	return &Executor{trusted: outbound.Transport(outbound.Check), public: outbound.Transport(outbound.CheckPublic), credentials: credential.NewKeeper()}
}

// Close drops the idle connections.
func (e *Executor) Close() {
	e.trusted.CloseIdleConnections()
	e.public.CloseIdleConnections()
	e.credentials.Close()
}

// Describe implements [executor.Executor].
func (e *Executor) Describe(_ context.Context, call *executor.Call) (*executor.Request, error) {
	r, err := build(call)
	if err != nil {
		return nil, err
	}
	address, header := r.slot.Fill(r.url, r.header, credential.Mask)
	shown := &executor.Request{Method: r.Method, URL: address.String(), Headers: map[string]string{}, Body: strings.ToValidUTF8(string(r.body), "\uFFFD")}
	for name, values := range header {
		shown.Headers[http.CanonicalHeaderKey(name)] = values[0]
	}
	return shown, nil
}

// Execute implements [executor.Executor].
func (e *Executor) Execute(ctx context.Context, call *executor.Call) (*executor.Reply, error) {
	r, err := build(call)
	if err != nil {
		return nil, err
	}
	transport := e.public
	if call.Source.Trusts(r.HTTPBinding) {
		transport = e.trusted
	}
	var reply *executor.Reply
	if err := e.credentials.Use(ctx, call.Credential, func(secret string) bool {
		reply, err = r.send(ctx, transport, secret)
		f, ok := errors.AsType[*executor.Failure](err)
		return ok && f.Reply != nil && f.Reply.Status == http.StatusUnauthorized
	}); err != nil {
		return nil, err
	}
	return reply, err
}
