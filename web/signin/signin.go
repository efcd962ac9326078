// Package signin signs browsers in. A session stands for a key, and ends when the key is revoked
// or rotated. Only hashes of tokens are stored, so any server of a database honours them.
package signin

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"sync"
	"time"

	"toolcrib/catalog"
)

// How long a link and a session last.
const (
	LinkLife    = 15 * time.Minute
	sessionLife = 12 * time.Hour
)

// A Row is a stored session or link.
type Row struct {
	KeyID, KeyHash string
	Expires        time.Time
}

// Storage keeps rows by id. One that is absent is returned as the zero row.
type Storage interface {
	SaveSession(ctx context.Context, id string, row Row) error
	Session(ctx context.Context, id string) (Row, error)
	// TakeSession deletes a row and returns it, to one caller only.
	TakeSession(ctx context.Context, id string) (Row, error)
}

// Sessions is safe for concurrent use.
type Sessions struct {
	Catalog *catalog.Catalog
	Storage Storage

	looking sync.Mutex // so that a flood of made-up tokens takes up one connection to storage
}

// A kind keeps a link's code from being used as a session's token.
type kind string

const (
	link    kind = "link"
	session kind = "session"
)

func (k kind) id(token string) string {
	sum := sha256.Sum256([]byte(token))
	return string(k) + ":" + hex.EncodeToString(sum[:])
}

// Open starts a session, and returns its token.
func (s *Sessions) Open(ctx context.Context, key *catalog.Key) (string, error) {
	return s.issue(ctx, key, session, sessionLife)
}

// Link returns the path of a page that signs in as the key, once.
func (s *Sessions) Link(ctx context.Context, key *catalog.Key) (string, error) {
	code, err := s.issue(ctx, key, link, LinkLife)
	return "/sign-in?code=" + code, err
}

func (s *Sessions) issue(ctx context.Context, key *catalog.Key, k kind, life time.Duration) (string, error) {
	if err := key.Require(catalog.MayAdmin, catalog.MayApprove); err != nil {
		return "", err
	}
	token := rand.Text()
	return token, s.Storage.SaveSession(ctx, k.id(token), Row{key.ID, key.Hash, time.Now().Add(life)})
}

// Redeem trades a link's code for a session's token.
func (s *Sessions) Redeem(ctx context.Context, code string) (string, error) {
	key, err := s.holder(ctx, link.id(code), s.Storage.TakeSession)
	if catalog.Unauthorized.Is(err) {
		return "", catalog.Unauthorized.Errorf(`this link has been used or has expired: get another with "toolcrib sign-in"`)
	} else if err != nil {
		return "", err
	}
	return s.Open(ctx, key)
}

// Key returns the key that a session stands for, as it is now.
func (s *Sessions) Key(ctx context.Context, token string) (*catalog.Key, error) {
	if token == "" {
		return nil, errSignIn
	}
	return s.holder(ctx, session.id(token), s.Storage.Session)
}

// Close ends a session, if there is one.
func (s *Sessions) Close(ctx context.Context, token string) error {
	s.looking.Lock()
	defer s.looking.Unlock()
	_, err := s.Storage.TakeSession(ctx, session.id(token))
	return err
}

var errSignIn = catalog.Unauthorized.Errorf("sign in again")

func (s *Sessions) holder(ctx context.Context, id string, find func(context.Context, string) (Row, error)) (*catalog.Key, error) {
	s.looking.Lock()
	row, err := find(ctx, id)
	s.looking.Unlock()
	if err != nil {
		return nil, err
	} else if time.Now().After(row.Expires) {
		return nil, errSignIn
	}
	key, err := s.Catalog.Key(ctx, row.KeyID)
	if err != nil || key.Status() != catalog.KeyActive || key.Hash != row.KeyHash {
		return nil, errSignIn
	}
	return key, nil
}
