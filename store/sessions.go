package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"toolcrib/web/signin"
)

// SaveSession implements [signin.Storage].
func (s *Store) SaveSession(ctx context.Context, id string, row signin.Row) error {
	_, err := s.change(ctx, `INSERT INTO sessions (id, key_id, key_hash, expires) VALUES ($1, $2, $3, $4)`,
		id, row.KeyID, row.KeyHash, row.Expires.UnixMilli())
	return err
}

// Session implements [signin.Storage].
func (s *Store) Session(ctx context.Context, id string) (signin.Row, error) {
	return scanSession(s.reader.QueryRowContext(ctx, `SELECT key_id, key_hash, expires FROM sessions WHERE id = $1`, id))
}

// TakeSession implements [signin.Storage].
func (s *Store) TakeSession(ctx context.Context, id string) (signin.Row, error) {
	return scanSession(s.writer.QueryRowContext(ctx, `DELETE FROM sessions WHERE id = $1 RETURNING key_id, key_hash, expires`, id))
}

func scanSession(found *sql.Row) (row signin.Row, err error) {
	if err = found.Scan(&row.KeyID, &row.KeyHash, moment{&row.Expires, time.UnixMilli}); errors.Is(err, sql.ErrNoRows) {
		return row, nil
	}
	return row, err
}
