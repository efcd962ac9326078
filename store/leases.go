package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Lease reports whether a server has a named lease. It takes one that is free for a term, and
// renews its own once half of that has passed.
func (s *Store) Lease(ctx context.Context, name, server string, term time.Duration) (bool, error) {
	var holder string
	var ends int64
	err := s.reader.QueryRowContext(ctx, `SELECT holder, ends FROM leases WHERE name = $1`, name).Scan(&holder, &ends)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return false, err
	}
	now := time.Now()
	if left := time.UnixMilli(ends).Sub(now); left > term/2 || left > 0 && holder != server {
		return holder == server, nil
	}
	taken, err := s.change(ctx, `INSERT INTO leases (name, holder, ends) VALUES ($1, $2, $3)
		ON CONFLICT (name) DO UPDATE SET holder = $2, ends = $3 WHERE leases.holder = $2 OR leases.ends <= $4`,
		name, server, now.Add(term).UnixMilli(), now.UnixMilli())
	return taken > 0, err
}

// ReleaseLeases frees a server's leases, so that another need not wait for them to end.
func (s *Store) ReleaseLeases(ctx context.Context, server string) error {
	_, err := s.change(ctx, `DELETE FROM leases WHERE holder = $1`, server)
	return err
}
