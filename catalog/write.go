package catalog

import (
	"context"
	"errors"
	"time"
)

// A Change holds whole records, each replacing the one of its name. Nothing is ever removed: a
// deleted record says so, which lets a snapshot catch up from any revision.
type Change struct {
	Revision int64
	Sources  []*Source
	Tools    []*Tool
	Versions []*Version
	Toolsets []*Toolset
	Keys     []*Key
	Checks   []*Check
	Encoders []*Encoder
	Audit    []*AuditEntry // the storage numbers them
}

func (c *Change) empty() bool {
	return len(c.Sources)+len(c.Tools)+len(c.Toolsets)+len(c.Keys)+len(c.Checks)+len(c.Encoders) == 0
}

// A draft is a change being planned against a snapshot.
type draft struct {
	Change
	base     *Snapshot
	options  *Options
	by       *Key
	now      time.Time
	progress Progress
	named    map[string]bool // the names given to new tools

	next     *Snapshot // with the change, once it is planned
	prepared Prepared
}

// A plan fills in a draft, or refuses. It runs again whenever another write comes first.
type plan func(*draft) error

// write commits what a plan drafts and returns the revision that shows it. A plan that drafts
// nothing leaves the revision as it is.
func (c *Catalog) write(ctx context.Context, by *Key, p plan) (int64, error) {
	// The first attempt is prepared without the lock, so that embedding a large import does not
	// hold up a revocation. Later attempts find that work done.
	if err := c.Refresh(ctx); err != nil {
		return 0, err
	}
	d, err := c.prepare(ctx, by, p)
	if err != nil {
		return 0, err
	}

	c.advancing.Lock()
	defer c.advancing.Unlock()
	for !d.empty() {
		// A commit that has begun is seen through, even if the caller leaves.
		switch err := c.storage.Commit(context.WithoutCancel(ctx), &d.Change); {
		case err == nil:
			c.serve(d.next, d.prepared)
			return d.Revision, nil
		case !errors.Is(err, ErrBehind):
			return 0, err
		}
		if err := c.catchUp(ctx); err != nil {
			return 0, err
		}
		if d, err = c.prepare(ctx, by, p); err != nil {
			return 0, err
		}
	}
	return d.base.Revision, nil
}

func (c *Catalog) prepare(ctx context.Context, by *Key, p plan) (d *draft, err error) {
	d = c.newDraft(by)
	if err := p(d); err != nil || d.empty() {
		return d, err
	}
	d.next = d.base.with(&d.Change)
	d.prepared, err = c.index.Prepare(ctx, d.next, d.progress)
	return d, err
}

// preview runs a plan and writes nothing.
func (c *Catalog) preview(ctx context.Context, by *Key, p plan) (int64, *CheckReport, error) {
	if err := c.Refresh(ctx); err != nil {
		return 0, nil, err
	}
	d := c.newDraft(by)
	if err := p(d); err != nil {
		return 0, nil, err
	}
	checks, err := c.compareChecks(ctx, d)
	return d.base.Revision, checks, err
}

func (c *Catalog) newDraft(by *Key) *draft {
	base := c.Snapshot()
	return &draft{
		named:    map[string]bool{},
		Revision: base.Revision + 1,
		base:     base,
		options:  &c.options,
		by:       by,
		now:      time.Now().UTC().Truncate(time.Millisecond),
	}
}

// update lets change alter a copy of the target, and saves the copy if it differs.
func (c *Catalog) update[T any](ctx context.Context, by *Key, target Target, kind string,
	find func(*Snapshot, string) (*T, error), change func(*draft, *T) error, save func(*draft, *T),
) (changed *T, err error) {
	_, err = c.write(ctx, by, func(d *draft) error {
		old, err := find(d.base, target.Name)
		if err != nil {
			return err
		}
		if err := target.check(kind, old); err != nil {
			return err
		}
		changed = new(*old)
		if err := change(d, changed); err != nil {
			return err
		}
		if ETag(changed) != ETag(old) {
			save(d, changed)
		}
		return nil
	})
	return changed, err
}
