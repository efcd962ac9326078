package catalog

import (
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

// Permissions lists every permission, in order.
var Permissions = []Permission{MayAdmin, MayApprove, MayCall, MayFeedback, MayMetrics, MayRun, MaySelect}

// A KeySpec is what an admin decides about a key.
type KeySpec struct {
	Name          string            `json:"name"`
	Toolset       string            `json:"toolset,omitempty" doc:"The tools that the key sees; all of them by default."`
	Permissions   []Permission      `json:"permissions,omitempty" enum:"select,call,run,feedback,approve,metrics,admin" doc:"Only select by default."`
	Attributes    map[string]string `json:"attributes,omitempty" doc:"Facts about the holder, such as its team."`
	RateLimit     int               `json:"rate_limit,omitzero" minimum:"0" doc:"Requests a minute on each server; no limit by default."`
	FeedbackLimit int               `json:"feedback_limit,omitzero" minimum:"0" doc:"How many of its latest pieces of feedback are kept: by default 10,000, or all for an admin."`
	ExpiresAt     time.Time         `json:"expires_at,omitzero"`
}

// A Key identifies a caller. Its secrets are kept only as hashes.
type Key struct {
	ID string `json:"id"`
	KeySpec
	Hash       string               `json:"hash"`
	Former     map[string]time.Time `json:"former,omitempty"`    // when each secret that was rotated out stops working
	Configured bool                 `json:"configured,omitzero"` // it comes from the server's settings
	CreatedAt  time.Time            `json:"created_at"`
	RevokedAt  time.Time            `json:"revoked_at,omitzero"`
}

// ServerKey stands for the server itself, in what it does on nobody's behalf. It has no secret.
var ServerKey = &Key{Name: "server", Toolset: AllTools, Permissions: Permissions}

// A KeyStatus says whether a key is in force.
type KeyStatus string

// The statuses.
const (
	KeyActive  KeyStatus = "active"
	KeyExpired KeyStatus = "expired"
	KeyRevoked KeyStatus = "revoked"
)

// Status returns the key's status at this moment.
func (k *Key) Status() KeyStatus {
	switch {
	case !k.RevokedAt.IsZero():
		return KeyRevoked
	case !k.ExpiresAt.IsZero() && !time.Now().Before(k.ExpiresAt):
		return KeyExpired
	}
	return KeyActive
}

// Has reports whether the key has a permission.
func (k *KeySpec) Has(p Permission) bool { return slices.Contains(k.Permissions, p) }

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

// Keys returns every key, in force or not, by id.
func (s *Snapshot) Keys() []*Key { return s.keys.sorted() }

// Key returns a key by id.
func (s *Snapshot) Key(id string) (*Key, error) {
	if k := s.keys.rows[id]; k != nil {
		return k, nil
	}
	return nil, NotFound.Errorf("there is no key with that id") // not repeated, in case it is a secret
}

// Authenticate returns the key that a secret belongs to, if both are in force.
func (s *Snapshot) Authenticate(secret string) (*Key, error) {
	hash := hashSecret(secret)
	switch k := s.keysByHash[hash]; {
	case k == nil || k.Status() == KeyRevoked:
		return nil, Unauthorized.Errorf("this key is unknown or revoked")
	case k.Status() == KeyExpired:
		return nil, Unauthorized.Errorf("this key has expired: ask an admin to extend it")
	case hash != k.Hash && !time.Now().Before(k.Former[hash]):
		return nil, Unauthorized.Errorf("this key has been rotated: use its new secret")
	default:
		return k, nil
	}
}
