package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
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

	toolcrib keys create helpdesk --toolset support --permissions select,call --expires-in 30d`
}

type listKeys struct{}

func (*listKeys) Run(s *session) error {
	return s.table(at("keys"), nil, "ID NAME TOOLSET STATUS EXPIRES PERMISSIONS", func(k api.Key) []any {
		return []any{k.ID, k.Name, k.Toolset, k.Status, k.ExpiresAt, commas(k.Permissions)}
	})
}

// KeyFlags say what a key may do.
type KeyFlags struct {
	Toolset     string               `help:"The tools that it sees (for a new key: all)."`
	Permissions []catalog.Permission `help:"Of select, call, run, feedback, approve, metrics and admin (for a new key: select)."`
	Attribute   map[string]string    `placeholder:"NAME=VALUE" mapsep:"none" help:"A fact about the holder. Can be repeated, and replaces all that it had."`
	RateLimit   *int                 `placeholder:"N" help:"Requests a minute; 0 for no limit."`
	ExpiresIn   time.Duration        `placeholder:"30d" help:"How long it lasts (for a new key: for ever)."`
}

func (f *KeyFlags) expiresAt() time.Time {
	if f.ExpiresIn == 0 {
		return time.Time{}
	}
	return time.Now().Add(f.ExpiresIn).UTC().Truncate(time.Millisecond)
}

// showSecret puts only the secret on standard output, so that a script can capture it.
func (s *session) showSecret(k *api.Key) {
	fmt.Fprintf(s.log, "Key %s sees the toolset %q and has the permissions %s. Its secret is shown only this once:\n", k.ID, k.Toolset, commas(k.Permissions))
	fmt.Fprintln(s.out, k.Secret)
}

type createKey struct {
	Named
	KeyFlags
}

func (c *createKey) Run(s *session) error {
	return s.send(http.MethodPost, at("keys"), catalog.KeySpec{
		Name: c.Name, Toolset: c.Toolset, Permissions: c.Permissions, Attributes: c.Attribute,
		RateLimit: *cmp.Or(c.RateLimit, new(0)), ExpiresAt: c.expiresAt(),
	}, s.showSecret)
}

// OneKey is the argument of a command about one key.
type OneKey struct {
	Which string `arg:"" name:"name|id" help:"The key's name or id, as keys list shows them."`
}

// path finds the key. Its errors do not quote the argument, in case that is a secret.
func (c *OneKey) path(s *session) (string, error) {
	keys, err := s.list[api.Key](s.ctx, at("keys"), nil)
	if err != nil {
		return "", err
	}
	var named []string
	for _, k := range keys {
		if k.ID == c.Which {
			return at("keys", k.ID), nil
		} else if k.Name == c.Which && k.Status != catalog.KeyRevoked {
			named = append(named, k.ID)
		}
	}
	switch len(named) {
	case 0:
		return "", errors.New("there is no such key: `toolcrib keys` lists them, and a revoked one goes by its id")
	case 1:
		return at("keys", named[0]), nil
	}
	return "", fmt.Errorf("several keys have that name: give one of %s", strings.Join(named, ", "))
}

type setKey struct {
	OneKey
	KeyFlags
	NoExpiry bool `help:"Remove the expiry."`
}

func (c *setKey) Run(s *session) error {
	path, err := c.path(s)
	if err != nil {
		return err
	}
	return s.send(http.MethodPatch, path, catalog.KeyPatch{
		Toolset: c.Toolset, Permissions: c.Permissions, Attributes: c.Attribute, RateLimit: c.RateLimit,
		ExpiresAt: c.expiresAt(), NoExpiry: c.NoExpiry,
	}, func(*api.Key) { fmt.Fprintln(s.log, "Saved.") })
}

type rotateKey struct {
	OneKey
	Overlap time.Duration `placeholder:"1h" help:"How long the former secret goes on working (default: not at all)."`
}

func (c *rotateKey) Run(s *session) error {
	path, err := c.path(s)
	if err != nil {
		return err
	}
	return s.send(http.MethodPost, path+"/rotate", api.Rotation{OverlapSeconds: int(c.Overlap.Seconds())}, s.showSecret)
}

type (
	keyTools  struct{ OneKey }
	revokeKey struct{ OneKey }
	forgetKey struct{ OneKey }
)

func (c *keyTools) Run(s *session) error {
	path, err := c.path(s)
	if err != nil {
		return err
	}
	return s.toolTable(path+"/tools", nil)
}

func (c *revokeKey) Run(s *session) error {
	path, err := c.path(s)
	if err != nil {
		return err
	}
	return s.remove(path, "Revoked.")
}

func (c *forgetKey) Run(s *session) error {
	path, err := c.path(s)
	if err != nil {
		return err
	}
	return s.remove(path+"/feedback", "Its feedback is removed.")
}
