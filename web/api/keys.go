package api

import (
	"context"
	"time"

	"toolcrib/catalog"
	"toolcrib/web/access"
	"toolcrib/web/signin"
)

// A Key is a key without its hashes.
type Key struct {
	ID string `json:"id"`
	catalog.KeySpec
	Status    catalog.KeyStatus `json:"status" enum:"active,expired,revoked"`
	CreatedAt time.Time         `json:"created_at"`
	Secret    string            `json:"key,omitempty" doc:"Shown once, when it is made."`
}

func showKey(k *catalog.Key) (Key, error) {
	return Key{ID: k.ID, KeySpec: k.KeySpec, Status: k.Status(), CreatedAt: k.CreatedAt}, nil
}

func keyReply(k *catalog.Key, secret string, err error) (*tagged[Key], error) {
	if err != nil {
		return nil, err
	}
	shown, err := showKey(k)
	shown.Secret = secret
	return tag(k, shown), err
}

func (s *server) keyRoutes() {
	s.handle(route{"GET /v1/keys", "list-keys", "List keys by id", admins, ok}, s.listKeys)
	s.handle(route{"POST /v1/keys", "create-key", "Make a key", admins, created}, s.createKey)
	s.handle(route{"GET /v1/keys/{name}", "get-key", "Read a key by its id", admins, ok}, s.getKey)
	s.handle(route{"PATCH /v1/keys/{name}", "patch-key", "Change what a key may do", admins, ok}, s.patchKey)
	s.handle(route{"DELETE /v1/keys/{name}", "revoke-key", "Revoke a key", admins, noContent}, s.revokeKey)
	s.handle(route{"POST /v1/keys/{name}/rotate", "rotate-key", "Give a key a new secret", admins, ok}, s.rotateKey)
	s.handle(route{"GET /v1/keys/{name}/tools", "list-key-tools", "List the tools that a key sees, as it sees them", admins, ok}, s.listKeyTools)
	s.handle(route{"POST /v1/sign-in-links", "create-sign-in-link", "Make a link that signs a browser in as this key, once", signers, created}, s.createSignInLink)
}

// A SignInLink opens the admin UI.
type SignInLink struct {
	Path      string    `json:"path" doc:"To be opened at this server's address."`
	ExpiresAt time.Time `json:"expires_at"`
}

func (s *server) createSignInLink(ctx context.Context, _ *struct{}) (*reply[SignInLink], error) {
	expires := time.Now().Add(signin.LinkLife).UTC().Truncate(time.Second)
	path, err := s.Sessions.Link(ctx, access.Key(ctx))
	return &reply[SignInLink]{SignInLink{path, expires}}, err
}

func (s *server) listKeys(_ context.Context, in *Paging) (*reply[Page[Key]], error) {
	return pageByName(s.Catalog.Snapshot().Keys(), in, func(k *catalog.Key) string { return k.ID }, showKey)
}

func (s *server) createKey(ctx context.Context, in *struct{ Body catalog.KeySpec }) (*tagged[Key], error) {
	return keyReply(s.Catalog.CreateKey(ctx, access.Key(ctx), in.Body))
}

func (s *server) getKey(_ context.Context, in *Named) (*tagged[Key], error) {
	k, err := s.Catalog.Snapshot().Key(in.Name)
	return keyReply(k, "", err)
}

func (s *server) patchKey(ctx context.Context, in *editedWith[catalog.KeyPatch]) (*tagged[Key], error) {
	k, err := s.Catalog.PatchKey(ctx, access.Key(ctx), in.target(), in.Body)
	return keyReply(k, "", err)
}

func (s *server) revokeKey(ctx context.Context, in *Edited) (*struct{}, error) {
	return nil, s.Catalog.RevokeKey(ctx, access.Key(ctx), in.target())
}

// A Rotation says how long the former secret goes on working.
type Rotation struct {
	OverlapSeconds int `json:"overlap_seconds,omitempty" minimum:"0" maximum:"31536000" doc:"By default it stops at once."`
}

func (s *server) rotateKey(ctx context.Context, in *editedWith[*Rotation]) (*tagged[Key], error) {
	var overlap time.Duration
	if in.Body != nil {
		overlap = time.Duration(in.Body.OverlapSeconds) * time.Second
	}
	return keyReply(s.Catalog.RotateKey(ctx, access.Key(ctx), in.target(), overlap))
}

func (s *server) listKeyTools(ctx context.Context, in *struct {
	Named
	ToolQuery
}) (*reply[Page[Tool]], error) {
	snapshot := s.Catalog.Snapshot()
	k, err := snapshot.Key(in.Name)
	if err != nil {
		return nil, err
	}
	if k.Status() != catalog.KeyActive {
		return nil, catalog.Conflict.Errorf("key %s is %s, so it sees nothing", k.ID, k.Status())
	}
	return newViewer(snapshot, k).listTools(ctx, &in.ToolQuery)
}
