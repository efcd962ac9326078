package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// staleAfter bounds the time without word of the keys, so that a revoked one cannot live on.
const staleAfter = 30 * time.Second

var (
	errUnreachable = Unavailable.Errorf("the database cannot be reached: try again later")
	errCatchingUp  = Unavailable.Errorf("this server is catching up with the database: try again shortly")
	errStale       = Unavailable.Errorf("this server has had no database for over %v, so it cannot tell which keys are in force: try again later", staleAfter)
	errStuck       = Unavailable.Errorf("this server cannot take in the latest catalog: its log says why")
)

// keyNews is what a server last read of the keys.
type keyNews struct {
	at   time.Time
	keys *Snapshot // nil unless storage was ahead of the snapshot; only its keys are of its revision
}

// RefreshKeys takes in the keys that other servers have written. Unlike [Catalog.Refresh] it is
// always quick, so a revocation does not wait while a large import is indexed. Once it has been
// called, the catalog is [Catalog.Ready] only while it keeps succeeding.
func (c *Catalog) RefreshKeys(ctx context.Context) error {
	c.news.CompareAndSwap(nil, &keyNews{at: time.Now()})
	c.reading.Lock()
	defer c.reading.Unlock()
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	news, base := &keyNews{at: time.Now()}, c.Snapshot()
	change, err := c.storage.KeyChanges(ctx, base.Revision)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreachable, err)
	}
	if change.Revision > base.Revision {
		news.keys = base.with(change)
	}
	c.news.Store(news)
	return nil
}

// Ready refuses while the keys may be too old to trust, or the tools and their policies are.
func (c *Catalog) Ready() error {
	if news := c.news.Load(); news != nil && time.Since(news.at) > staleAfter {
		return errStale
	}
	if c.stuck.Load() {
		return errStuck
	}
	return nil
}

// latestKeys returns the snapshot that has them.
func (c *Catalog) latestKeys() *Snapshot {
	news, s := c.news.Load(), c.Snapshot()
	if news != nil && news.keys != nil && news.keys.Revision > s.Revision {
		return news.keys
	}
	return s
}

// Authenticate returns the key that a secret belongs to, if both are in force. It finds one that
// another server has only just made.
func (c *Catalog) Authenticate(ctx context.Context, secret string) (*Key, error) {
	key, err := c.latestKeys().Authenticate(secret)
	if err != nil {
		if failure := c.askKeys(ctx); failure != nil && c.latestKeys().keysByHash[hashSecret(secret)] == nil {
			return nil, failure
		}
		if key, err = c.latestKeys().Authenticate(secret); err != nil {
			return nil, err
		}
	}
	// A new key waits for what was made before it. It can do without all but its toolset.
	if s := c.Snapshot(); s.keys.rows[key.ID] == nil || s.toolsets.rows[key.Toolset] == nil {
		if err := c.askAll(ctx); err != nil && c.Snapshot().toolsets.rows[key.Toolset] == nil {
			return nil, err
		}
	}
	return key, nil
}

// Key returns a key by id, as [Catalog.Authenticate] knows it.
func (c *Catalog) Key(ctx context.Context, id string) (*Key, error) {
	if key, err := c.latestKeys().Key(id); err == nil {
		return key, nil
	}
	c.CatchUp(ctx)
	return c.latestKeys().Key(id)
}

// Expect catches up if a key cannot find a tool, named as "name" or "name@version", since another
// server may have only just published it. It reports whether it did.
func (c *Catalog) Expect(ctx context.Context, key *Key, refs ...string) bool {
	scope := c.Snapshot().Scope(key)
	missed := slices.ContainsFunc(refs, func(ref string) bool {
		ref, _, _ = strings.Cut(ref, ":") // a mark of how it was offered
		name, number := ParseRef(ref)
		t, err := scope.Tool(name)
		return err != nil || number != 0 && number != t.Version && c.Snapshot().State(t, number) != StateSuperseded
	})
	if missed {
		c.CatchUp(ctx)
	}
	return missed
}

// CatchUp is a [Catalog.Refresh] that any request may ask for: requests share a bounded number of
// reads, and do not wait long.
func (c *Catalog) CatchUp(ctx context.Context) {
	if c.askKeys(ctx) == nil {
		_ = c.askAll(ctx) // the snapshot at hand will have to do
	}
}

func (c *Catalog) askKeys(ctx context.Context) error {
	if c.news.Load() == nil {
		return nil // it follows no other server
	}
	return c.keyRounds.join(ctx, c.RefreshKeys)
}

func (c *Catalog) askAll(ctx context.Context) error {
	if c.latestKeys() == c.Snapshot() {
		return nil
	}
	return c.fullRounds.join(ctx, c.Refresh)
}
