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
	Keys     []*Key
}

func (c *Change) empty() bool {
	return len(c.Sources)+len(c.Tools)+len(c.Keys) == 0
}

// A draft is a change being planned against a snapshot.
type draft struct {
	Change
	base     *Snapshot
	author   string
	now      time.Time
	progress func(done, total int)
}

// A plan fills in a draft, or refuses. It runs again whenever another write comes first.
type plan func(*draft) error

// write commits what a plan drafts and returns the revision that shows it. A plan that drafts
// nothing leaves the revision as it is.
func (c *Catalog) write(ctx context.Context, author string, p plan) (int64, error) {
	// The first attempt is prepared without the lock, so that embedding a large import does not
	// hold up a revocation. Later attempts find that work done.
	if err := c.Refresh(ctx); err != nil {
		return 0, err
	}
	d, err := c.prepare(ctx, author, p)
	if err != nil {
		return 0, err
	}

	c.advancing.Lock()
	defer c.advancing.Unlock()
	for !d.empty() {
		// A commit that has begun is seen through, even if the caller leaves.
		switch err := c.storage.Commit(context.WithoutCancel(ctx), &d.Change); {
		case err == nil:
			return d.Revision, c.advance(context.WithoutCancel(ctx), &d.Change)
		case !errors.Is(err, ErrBehind):
			return 0, err
		}
		if err := c.catchUp(ctx); err != nil {
			return 0, err
		}
		if d, err = c.prepare(ctx, author, p); err != nil {
			return 0, err
		}
	}
	return d.base.Revision, nil
}

func (c *Catalog) prepare(ctx context.Context, author string, p plan) (*draft, error) {
	d := c.newDraft(author)
	if err := p(d); err != nil {
		return nil, err
	}
	return d, c.index.Prepare(ctx, d.Tools, d.progress)
}

// preview runs a plan and writes nothing.
func (c *Catalog) preview(ctx context.Context, author string, p plan) (int64, error) {
	if err := c.Refresh(ctx); err != nil {
		return 0, err
	}
	d := c.newDraft(author)
	return d.base.Revision, p(d)
}

func (c *Catalog) newDraft(author string) *draft {
	base := c.Snapshot()
	return &draft{
		Change: Change{Revision: base.Revision + 1},
		base:   base,
		author: author,
		now:    time.Now().UTC().Truncate(time.Millisecond),
	}
}
