// Package catalog keeps tools, their history, and the keys that may see them.
//
// Readers take an immutable [Snapshot] and never wait. A write is planned against a snapshot and
// committed only if the stored revision is still that snapshot's, so every rule is a plain
// function of memory, and it holds however many servers share the storage.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"toolcrib/catalog/schema"
)

// Storage is where the catalog lives.
type Storage interface {
	// Changes returns the records written after a revision, all as of one moment. Each tool has
	// its current version; Versions and Audit are left empty.
	Changes(ctx context.Context, since int64) (*Change, error)
	// Commit stores all of a change or none. It returns [ErrBehind] unless the change's revision
	// is the next one.
	Commit(ctx context.Context, change *Change) error
	// Versions returns up to limit versions of a tool, numbered from at most down.
	Versions(ctx context.Context, tool string, atMost, limit int) ([]*Version, error)
	// Audit returns up to limit entries with IDs from atMost down, about any subject if that is empty.
	Audit(ctx context.Context, subject string, atMost int64, limit int) ([]*AuditEntry, error)
}

// ErrBehind reports that another write came first.
var ErrBehind = errors.New("the catalog has changed")

// An Index is derived from the catalog and kept in step with it.
type Index interface {
	// Prepare does the slow work for tools that are about to be written, outside any transaction.
	// It reports its progress if progress is not nil.
	Prepare(ctx context.Context, tools []*Tool, progress func(done, total int)) error
	// Update makes the index serve a snapshot. Calls come one at a time, oldest first.
	Update(ctx context.Context, s *Snapshot) error
}

// Options are a catalog's settings. The zero value gives the defaults.
type Options struct {
	Schema schema.Limits
	Grace  time.Duration // how long a superseded version is still served; a week by default
}

// A Catalog is safe for concurrent use.
type Catalog struct {
	storage Storage
	index   Index
	options Options

	advancing sync.Mutex // held to replace the snapshot
	snapshot  atomic.Pointer[Snapshot]
}

// Open loads the catalog and brings the index up to it.
func Open(ctx context.Context, storage Storage, index Index, options Options) (*Catalog, error) {
	options.Grace = cmp.Or(options.Grace, 7*24*time.Hour)
	c := &Catalog{storage: storage, index: index, options: options}
	c.snapshot.Store(emptySnapshot(storage))
	all, err := storage.Changes(ctx, 0)
	if err != nil {
		return nil, fmt.Errorf("loading the catalog: %w", err)
	}
	if err := c.advance(ctx, all); err != nil {
		return nil, err
	}
	return c, nil
}

// Snapshot returns the catalog as it is now, with every write that this server has acknowledged.
func (c *Catalog) Snapshot() *Snapshot { return c.snapshot.Load() }

// Follow takes in what other servers write, until ctx ends.
func (c *Catalog) Follow(ctx context.Context) {
	warnings := rate.Sometimes{Interval: 30 * time.Second}
	for tick := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := c.Refresh(ctx); err != nil && ctx.Err() == nil {
				warnings.Do(func() { slog.Warn("the catalog may be out of date", "error", err) })
			}
		}
	}
}

// Refresh brings the snapshot up to the stored revision.
func (c *Catalog) Refresh(ctx context.Context) error {
	c.advancing.Lock()
	defer c.advancing.Unlock()
	return c.catchUp(ctx)
}

func (c *Catalog) catchUp(ctx context.Context) error {
	since := c.Snapshot().Revision
	change, err := c.storage.Changes(ctx, since)
	if err != nil {
		return fmt.Errorf("%w: %w", Unavailable.Errorf("the database cannot be reached: try again later"), err)
	}
	if change.Revision == since {
		return nil
	}
	return c.advance(ctx, change)
}

// advance updates the index first, so that whatever a reader finds in the catalog is selectable.
func (c *Catalog) advance(ctx context.Context, change *Change) error {
	next := c.Snapshot().with(change)
	if err := c.index.Update(ctx, next); err != nil {
		return fmt.Errorf("indexing revision %d: %w", next.Revision, err)
	}
	c.snapshot.Store(next)
	return nil
}
