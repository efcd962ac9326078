package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"toolcrib/toolcall"
)

// SaveCall implements [toolcall.Storage].
func (s *Store) SaveCall(_ context.Context, row *toolcall.Row, from toolcall.Status, spend []toolcall.Allowance) error {
	var steps []step
	var locks string
	if len(spend) > 0 {
		locks = spend[0].Name + " "
	}
	switch {
	case row == nil:
	case from == "":
		locks += row.ID
		steps = append(steps, changesRow(toolcall.ErrTaken, `INSERT INTO calls (id, status, deadline, sealed) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, row.ID, string(row.Status), row.Deadline.UnixMilli(), row.Sealed))
	default: // a seal is never repeated, so finding it means that an earlier try went through
		locks += row.ID
		steps = append(steps, changesRow(toolcall.ErrTaken, `UPDATE calls SET status = $2, deadline = $3, sealed = $4
			WHERE id = $1 AND (status = $5 OR sealed = $4)`, row.ID, string(row.Status), row.Deadline.UnixMilli(), row.Sealed, string(from)))
	}
	for _, a := range spend {
		steps = append(steps, changesRow(toolcall.ErrSpent, `INSERT INTO quotas (name, ends, spent) VALUES ($1, $2, 1)
			ON CONFLICT (name, ends) DO UPDATE SET spent = quotas.spent + 1 WHERE quotas.spent < $3`, a.Name, a.Ends.UnixMilli(), a.Calls))
	}
	// The outcome of a call that was made cannot be had again, so it waits out a short outage.
	precious := from == toolcall.Running && len(spend) == 0
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		err := s.writeInOrder(locks, atomically(steps...))
		if !precious || !errors.Is(err, errOutage) && !errors.Is(err, errInDoubt) || time.Since(start) > 10*time.Second {
			return err
		}
	}
}

// CheckRoom implements [toolcall.Storage].
func (s *Store) CheckRoom(ctx context.Context, allowances []toolcall.Allowance) error {
	for _, a := range allowances {
		if err := eachRow(ctx, s.reader, func(*sql.Rows) error { return toolcall.ErrSpent },
			`SELECT 1 FROM quotas WHERE name = $1 AND ends = $2 AND spent >= $3`, a.Name, a.Ends.UnixMilli(), a.Calls); err != nil {
			return err
		}
	}
	return nil
}

// ReleaseCall implements [toolcall.Storage].
func (s *Store) ReleaseCall(_ context.Context, id string) error {
	return s.writeShared(exec(`DELETE FROM calls WHERE id = $1 AND status = 'running'`, id))
}

// Call implements [toolcall.Storage].
func (s *Store) Call(ctx context.Context, id string) (*toolcall.Row, error) {
	rows, err := s.calls(ctx, `id = $1`, id)
	if len(rows) == 0 {
		return nil, err
	}
	return rows[0], err
}

// Calls implements [toolcall.Storage].
func (s *Store) Calls(ctx context.Context, status toolcall.Status, by time.Time, after string, limit int) ([]*toolcall.Row, error) {
	return s.calls(ctx, `status = $1 AND deadline <= $2 AND id > $3 ORDER BY id LIMIT $4`, string(status), by.UnixMilli(), after, limit)
}

func (s *Store) calls(ctx context.Context, where string, args ...any) ([]*toolcall.Row, error) {
	return collectNew(ctx, s.reader, func(r *toolcall.Row) []any {
		return []any{&r.ID, &r.Status, moment{&r.Deadline, time.UnixMilli}, &r.Sealed}
	},
		`SELECT id, status, deadline, sealed FROM calls WHERE `+where, args...)
}
