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
	"sync"
	"sync/atomic"
	"time"

	"toolcrib/catalog/schema"
	"toolcrib/internal/seal"
)

// Storage is where the catalog lives.
type Storage interface {
	// Changes returns the records written after a revision, all as of one moment. Each tool has
	// its current version; Versions and Audit are left empty.
	Changes(ctx context.Context, since int64) (*Change, error)
	// KeyChanges is Changes with only the revision and the keys.
	KeyChanges(ctx context.Context, since int64) (*Change, error)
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
	// Prepare does all the work of serving a snapshot that can be slow or fail, and changes
	// nothing. The snapshot may never come to be.
	Prepare(ctx context.Context, s *Snapshot, progress Progress) (Prepared, error)
}

// Prepared is an index of one snapshot.
type Prepared interface {
	// Serve puts it in use.
	Serve()
	// Passes reports whether each check's request finds its tool.
	Passes(ctx context.Context, checks []*Check) ([]bool, error)
	// Feedback counts the pieces of feedback that its encoder has.
	Feedback() int
}

// Progress hears, unless it is nil, how many of the tools that need embedding have been embedded.
type Progress func(done, total int)

// Options are a catalog's settings. The zero value gives the defaults.
type Options struct {
	Schema schema.Limits
	Grace  time.Duration // how long a superseded version is still served; a week by default
	Box    *seal.Box     // for secrets, which are refused without one

	Encoder      EncoderSpec // what the server's settings name, if anything
	DefaultModel string      // for a new catalog, if they name nothing
}

// A Catalog is safe for concurrent use.
type Catalog struct {
	storage Storage
	index   Index
	options Options

	advancing sync.Mutex // held to replace the snapshot
	snapshot  atomic.Pointer[Snapshot]
	failing   time.Time   // since when other servers' writes could not be indexed; zero if they can
	stuck     atomic.Bool // that has lasted too long

	reading               sync.Mutex // held to replace the news
	news                  atomic.Pointer[keyNews]
	keyRounds, fullRounds rounds
}

// Open loads the catalog and brings the index up to it.
func Open(ctx context.Context, storage Storage, index Index, options Options) (*Catalog, error) {
	options.Grace = cmp.Or(options.Grace, 7*24*time.Hour)
	c := &Catalog{storage: storage, index: index, options: options}
	all, err := storage.Changes(ctx, 0)
	if err != nil {
		return nil, fmt.Errorf("loading the catalog: %w", err)
	}
	// The settings are applied before anything is indexed, in case the stored encoder is gone.
	c.snapshot.Store(emptySnapshot(storage, options.Box).with(all))
	if _, err := c.write(ctx, ServerKey, (*draft).configureEncoder); err != nil {
		return nil, err
	}
	return c, c.advance(ctx, c.Snapshot())
}

// Snapshot returns the catalog as it is now, with every write that this server has acknowledged.
func (c *Catalog) Snapshot() *Snapshot { return c.snapshot.Load() }

// Refresh takes in what other servers have written.
func (c *Catalog) Refresh(ctx context.Context) error {
	c.advancing.Lock()
	defer c.advancing.Unlock()
	return c.catchUp(ctx)
}

func (c *Catalog) catchUp(ctx context.Context) error {
	since := c.Snapshot().Revision
	change, err := c.storage.Changes(ctx, since)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreachable, err)
	}
	if change.Revision == since {
		return nil
	}
	if err = c.advance(ctx, c.Snapshot().with(change)); err != nil && ctx.Err() == nil {
		c.failing = cmp.Or(c.failing, time.Now())
		c.stuck.Store(time.Since(c.failing) > staleAfter)
		return fmt.Errorf("%w: %w", errStuck, err)
	}
	return err
}

func (c *Catalog) advance(ctx context.Context, next *Snapshot) error {
	prepared, err := c.index.Prepare(ctx, next, nil)
	if err != nil {
		return fmt.Errorf("indexing revision %d: %w", next.Revision, err)
	}
	c.serve(next, prepared)
	return nil
}

// serve swaps the index first, so that whatever a reader finds in the catalog is selectable.
func (c *Catalog) serve(next *Snapshot, prepared Prepared) {
	prepared.Serve()
	c.snapshot.Store(next)
	c.failing = time.Time{}
	c.stuck.Store(false)
}
