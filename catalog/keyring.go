package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
)

// CreateKey returns a new key and its secret, which cannot be had again.
func (c *Catalog) CreateKey(ctx context.Context, by *Key, spec KeySpec) (key *Key, secret string, err error) {
	secret = NewSecret()
	_, err = c.write(ctx, by, func(d *draft) error {
		key = d.addKey(secret)
		return d.specify(key, spec)
	})
	return key, secret, err
}

func (d *draft) addKey(secret string) *Key {
	key := &Key{ID: "key_" + strings.ToLower(rand.Text()[:12]), Hash: hashSecret(secret), CreatedAt: d.now}
	d.Keys = append(d.Keys, key)
	return key
}

func (d *draft) specify(k *Key, spec KeySpec) error {
	spec.Toolset = cmp.Or(spec.Toolset, AllTools)
	if spec.Permissions = slices.Compact(slices.Sorted(slices.Values(spec.Permissions))); len(spec.Permissions) == 0 {
		spec.Permissions = []Permission{MaySelect}
	}
	if err := checkLabel("name", spec.Name); err != nil {
		return err
	}
	if _, err := d.base.Toolset(spec.Toolset); err != nil {
		return FieldErrorf("toolset", "%v", err)
	}
	if spec.Has(MayAdmin) && spec.Toolset != AllTools {
		return FieldErrorf("toolset", "an admin can make any key, so a toolset would not confine it: use %q, or leave out admin", AllTools)
	}
	if !spec.ExpiresAt.IsZero() && !spec.ExpiresAt.After(d.now) {
		return FieldErrorf("expires_at", "give a time in the future")
	}
	k.KeySpec = spec
	d.audit("key.save", k.ID, "%s", compact(spec))
	return nil
}

// A KeyPatch changes what a key may do. What it leaves out stays as it is.
type KeyPatch struct {
	Name          string            `json:"name,omitempty"`
	Toolset       string            `json:"toolset,omitempty"`
	Permissions   []Permission      `json:"permissions,omitempty" minItems:"1" enum:"select,call,run,feedback,approve,metrics,admin"`
	Attributes    map[string]string `json:"attributes,omitempty" doc:"Replaces them all."`
	RateLimit     *int              `json:"rate_limit,omitempty" minimum:"0" doc:"Zero for no limit."`
	FeedbackLimit int               `json:"feedback_limit,omitempty" minimum:"1"`
	ExpiresAt     time.Time         `json:"expires_at,omitzero"`
	NoExpiry      bool              `json:"no_expiry,omitempty" doc:"Removes the expiry."`
}

// PatchKey applies a [KeyPatch]. The key's secret stays.
func (c *Catalog) PatchKey(ctx context.Context, by *Key, target Target, p KeyPatch) (*Key, error) {
	return c.changeKey(ctx, by, target, func(d *draft, k *Key) error {
		spec := k.KeySpec
		spec.Name, spec.Toolset, spec.ExpiresAt = cmp.Or(p.Name, k.Name), cmp.Or(p.Toolset, k.Toolset), cmp.Or(p.ExpiresAt, k.ExpiresAt)
		spec.RateLimit, spec.FeedbackLimit = *cmp.Or(p.RateLimit, &k.RateLimit), cmp.Or(p.FeedbackLimit, k.FeedbackLimit)
		if p.NoExpiry {
			spec.ExpiresAt = time.Time{}
		}
		if p.Permissions != nil {
			spec.Permissions = p.Permissions
		}
		if p.Attributes != nil {
			spec.Attributes = p.Attributes
		}
		return cmp.Or(k.checkNotRevoked(), d.specify(k, spec), d.keepAnAdmin(k))
	})
}

// RotateKey gives a key a new secret. Its former secrets work for the overlap at most.
func (c *Catalog) RotateKey(ctx context.Context, by *Key, target Target, overlap time.Duration) (key *Key, secret string, err error) {
	secret = NewSecret()
	key, err = c.changeKey(ctx, by, target, func(d *draft, k *Key) error {
		end := d.now.Add(overlap)
		former := map[string]time.Time{k.Hash: end}
		for hash, until := range k.Former {
			former[hash] = slices.MinFunc([]time.Time{until, end}, time.Time.Compare)
		}
		k.Hash, k.Former = hashSecret(secret), former
		d.audit("key.rotate", k.ID, "the former secret works for %v", overlap)
		return k.checkNotRevoked()
	})
	return key, secret, err
}

// RevokeKey ends a key for good. This server refuses it from the moment RevokeKey returns.
func (c *Catalog) RevokeKey(ctx context.Context, by *Key, target Target) error {
	_, err := c.changeKey(ctx, by, target, func(d *draft, k *Key) error {
		return d.keepAnAdmin(d.revoke(k))
	})
	return err
}

func (d *draft) revoke(k *Key) *Key {
	if k.RevokedAt.IsZero() {
		k.RevokedAt = d.now
		d.audit("key.revoke", k.ID, "%s", k.Name)
	}
	return k
}

// keepAnAdmin refuses a change to a key that would leave nobody able to undo it, now or once the
// other keys have expired.
func (d *draft) keepAnAdmin(changed *Key) error {
	endsLast := func(is func(*Key) bool) bool {
		return is(d.base.keys.rows[changed.ID]) && !is(changed) &&
			!slices.ContainsFunc(d.base.Keys(), func(k *Key) bool { return k.ID != changed.ID && is(k) })
	}
	admin := func(k *Key) bool { return k.Has(MayAdmin) && k.Status() == KeyActive }
	switch {
	case endsLast(admin):
		return Conflict.Errorf("this is the last admin key: make another first")
	case endsLast(func(k *Key) bool { return admin(k) && k.ExpiresAt.IsZero() }):
		return Conflict.Errorf("this is the last admin key that does not expire: make another first")
	}
	return nil
}

func (k *Key) checkNotRevoked() error {
	if k.Status() == KeyRevoked {
		return Conflict.Errorf("key %s is revoked: create another", k.ID)
	}
	return nil
}

func (c *Catalog) changeKey(ctx context.Context, by *Key, target Target, change func(*draft, *Key) error) (*Key, error) {
	return c.update(ctx, by, target, "key", (*Snapshot).Key, change, func(d *draft, k *Key) { d.Keys = append(d.Keys, k) })
}

// EnsureAdmin makes a secret a key with every permission. A configured secret revokes the one that
// was configured before it. A secret that is already known is left as it is, so one that was
// revoked stays revoked.
func (c *Catalog) EnsureAdmin(ctx context.Context, secret string, configured bool) error {
	_, err := c.write(ctx, ServerKey, func(d *draft) error {
		if d.base.keysByHash[hashSecret(secret)] != nil {
			return nil
		}
		for _, k := range d.base.Keys() {
			if configured && k.Configured && k.RevokedAt.IsZero() {
				d.Keys = append(d.Keys, d.revoke(new(*k)))
			}
		}
		key := d.addKey(secret)
		key.Configured = configured
		return d.specify(key, KeySpec{Name: "admin", Permissions: Permissions})
	})
	return err
}
