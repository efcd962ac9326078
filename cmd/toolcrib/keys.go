package main

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"toolcrib/catalog"
	"toolcrib/web/api"
)

type keysCommands struct {
	List   listKeys  `cmd:"" default:"withargs" help:"List keys."`
	Create createKey `cmd:"" help:"Make a key, and print its secret once."`
	Set    setKey    `cmd:"" help:"Change what a key may do."`
	Tools  keyTools  `cmd:"" help:"List the tools that a key sees."`
	Rotate rotateKey `cmd:"" help:"Give a key a new secret."`
	Forget forgetKey `cmd:"" help:"Remove the feedback that a key gave."`
	Revoke revokeKey `cmd:"" help:"End a key, at once and for good."`

	Admin admin `embed:""`
}

func (*keysCommands) Help() string {
	return `Example:

	toolcrib keys create helpdesk --toolset support --permissions select,call --expires-in 720h`
}

type listKeys struct{}

func (*listKeys) Run(s *session) error {
	return table(s, at("keys"), nil, "ID NAME TOOLSET STATUS EXPIRES PERMISSIONS", func(k api.Key) []any {
		return []any{k.ID, k.Name, k.Toolset, k.Status, k.ExpiresAt, k.Permissions}
	})
}

// KeyFlags say what a key may do.
type KeyFlags struct {
	Toolset     string               `help:"The tools that it sees (for a new key: all)."`
	Permissions []catalog.Permission `help:"Of select, call, run, feedback, approve, metrics and admin (for a new key: select)."`
	Attribute   map[string]string    `placeholder:"NAME=VALUE" mapsep:"none" help:"A fact about the holder. Can be repeated, and replaces all that it had."`
	RateLimit   *int                 `placeholder:"N" help:"Requests a minute; 0 for no limit."`
	ExpiresIn   time.Duration        `placeholder:"720h"`
}

func (f *KeyFlags) expiresAt() time.Time {
	if f.ExpiresIn == 0 {
		return time.Time{}
	}
	return time.Now().Add(f.ExpiresIn).UTC().Truncate(time.Millisecond)
}

// showSecret puts only the secret on standard output, so that a script can capture it.
func (s *session) showSecret(k *api.Key) {
	fmt.Fprintf(s.log, "Key %s sees the toolset %q and may %v. Its secret is shown only this once:\n", k.ID, k.Toolset, k.Permissions)
	fmt.Fprintln(s.out, k.Secret)
}

type createKey struct {
	Named
	KeyFlags
}

func (c *createKey) Run(s *session) error {
	return send(s, http.MethodPost, at("keys"), catalog.KeySpec{
		Name: c.Name, Toolset: c.Toolset, Permissions: c.Permissions, Attributes: c.Attribute,
		RateLimit: *cmp.Or(c.RateLimit, new(0)), ExpiresAt: c.expiresAt(),
	}, s.showSecret)
}

// KeyID is the argument of a command about one key.
type KeyID struct {
	ID string `arg:"" help:"The key's id, as keys list shows it."`
}

type setKey struct {
	KeyID
	KeyFlags
	NoExpiry bool `help:"Remove the expiry."`
}

func (c *setKey) Run(s *session) error {
	return send(s, http.MethodPatch, at("keys", c.ID), catalog.KeyPatch{
		Toolset: c.Toolset, Permissions: c.Permissions, Attributes: c.Attribute, RateLimit: c.RateLimit,
		ExpiresAt: c.expiresAt(), NoExpiry: c.NoExpiry,
	}, func(*api.Key) { fmt.Fprintln(s.log, "Saved.") })
}

type rotateKey struct {
	KeyID
	Overlap time.Duration `placeholder:"1h" help:"How long the former secret goes on working (default: not at all)."`
}

func (c *rotateKey) Run(s *session) error {
	return send(s, http.MethodPost, at("keys", c.ID, "rotate"), api.Rotation{OverlapSeconds: int(c.Overlap.Seconds())}, s.showSecret)
}

type (
	keyTools  struct{ KeyID }
	revokeKey struct{ KeyID }
	forgetKey struct{ KeyID }
)

func (c *keyTools) Run(s *session) error  { return s.toolTable(at("keys", c.ID, "tools"), nil) }
func (c *revokeKey) Run(s *session) error { return s.remove(at("keys", c.ID), "Revoked.") }
func (c *forgetKey) Run(s *session) error {
	return s.remove(at("keys", c.ID, "feedback"), "Forgotten.")
}
