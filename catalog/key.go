package catalog

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
)

// A Permission lets a key use a group of endpoints. None implies another.
type Permission string

// The permissions.
const (
	MaySelect   Permission = "select"
	MayCall     Permission = "call"
	MayRun      Permission = "run"
	MayFeedback Permission = "feedback"
	MayApprove  Permission = "approve"
	MayMetrics  Permission = "metrics"
	MayAdmin    Permission = "admin"
)

// Permissions lists every permission.
var Permissions = []Permission{MaySelect, MayCall, MayRun, MayFeedback, MayApprove, MayMetrics, MayAdmin}

// A Key identifies a caller. Its secret is kept only as a hash.
type Key struct {
	ID          string       `json:"id"`
	Hash        string       `json:"hash"`
	Name        string       `json:"name"`
	Permissions []Permission `json:"permissions"`
	Configured  bool         `json:"configured,omitzero"` // it comes from the server's settings
	CreatedAt   time.Time    `json:"created_at"`
	RevokedAt   time.Time    `json:"revoked_at,omitzero"`
}

// Has reports whether the key has a permission.
func (k *Key) Has(p Permission) bool { return slices.Contains(k.Permissions, p) }

// Require refuses unless the key has one of the permissions.
func (k *Key) Require(anyOf ...Permission) error {
	if slices.ContainsFunc(anyOf, k.Has) {
		return nil
	}
	return Forbidden.Errorf("this key lacks the %q permission: ask an admin for one that has it", anyOf[0])
}

// NewSecret returns a random secret for a key.
func NewSecret() string { return "tc_" + strings.ToLower(rand.Text()) }

// hashSecret needs no salt or stretching: a secret is 128 random bits, not a password.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func newKeyID() string { return "key_" + strings.ToLower(rand.Text()[:12]) }

// Authenticate returns the key that a secret belongs to, if it is in force.
func (s *Snapshot) Authenticate(secret string) (*Key, error) {
	k := s.keys.rows[hashSecret(secret)]
	if k == nil || !k.RevokedAt.IsZero() {
		return nil, Unauthorized.Errorf("this key is unknown or revoked")
	}
	return k, nil
}

// EnsureAdmin makes a secret a key with every permission. A configured secret revokes the one that
// was configured before it. A secret that is already known is left as it is, so one that was
// revoked stays revoked.
func (c *Catalog) EnsureAdmin(ctx context.Context, secret string, configured bool) error {
	hash := hashSecret(secret)
	_, err := c.write(ctx, "server", func(d *draft) error {
		if d.base.keys.rows[hash] != nil {
			return nil
		}
		for _, k := range d.base.keys.rows {
			if configured && k.Configured && k.RevokedAt.IsZero() {
				revoked := *k
				revoked.RevokedAt = d.now
				d.Keys = append(d.Keys, &revoked)
			}
		}
		d.Keys = append(d.Keys, &Key{ID: newKeyID(), Hash: hash, Name: "admin", Permissions: Permissions, Configured: configured, CreatedAt: d.now})
		return nil
	})
	return err
}
