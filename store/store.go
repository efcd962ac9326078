// Package store keeps Toolcrib's data in SQLite or in Postgres with pgvector. One set of
// statements serves both; the few differences are in sqlite.go and postgres.go.
package store

import (
	"context"
	"database/sql"
	"errors"
)

// A Store is safe for concurrent use.
type Store struct {
	reader, writer *sql.DB
	keyReader      *sql.DB // has no queue, so that a revocation is heard under any load
	vectors        vectorColumn
	group          group
	link           *link // nil on SQLite
}

// Close closes the database.
func (s *Store) Close() error {
	if s.link != nil {
		s.link.close()
	}
	return errors.Join(s.keyReader.Close(), s.reader.Close(), s.writer.Close())
}

// write runs f in a transaction, and commits unless it fails.
func (s *Store) write(ctx context.Context, f func(*sql.Tx) error) error {
	return explainFull(transact(ctx, s.writer, nil, f))
}

// change runs one statement by itself, and returns how many rows it changed.
func (s *Store) change(ctx context.Context, statement string, args ...any) (int64, error) {
	result, err := s.writer.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, explainFull(err)
	}
	return result.RowsAffected()
}

// read runs f on the database as it is at one moment.
func (s *Store) read(ctx context.Context, f func(*sql.Tx) error) error {
	return transact(ctx, s.reader, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, f)
}

func transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, f func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after a commit
	if err := f(tx); err != nil {
		return err
	}
	return tx.Commit()
}
