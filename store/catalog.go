package store

import (
	"context"
	"database/sql"

	"toolcrib/catalog"
)

// Changes implements [catalog.Storage].
func (s *Store) Changes(ctx context.Context, since int64) (*catalog.Change, error) {
	var c catalog.Change
	err := s.read(ctx, func(tx *sql.Tx) (err error) {
		if err := tx.QueryRowContext(ctx, `SELECT revision FROM catalog`).Scan(&c.Revision); err != nil || c.Revision == since {
			return err
		}
		if c.Sources, err = records[catalog.Source](ctx, tx, `SELECT record FROM sources WHERE revision > $1`, since); err != nil {
			return err
		}
		if c.Keys, err = records[catalog.Key](ctx, tx, `SELECT record FROM keys WHERE revision > $1`, since); err != nil {
			return err
		}
		return eachRow(ctx, tx, func(rows *sql.Rows) error {
			t := new(catalog.Tool)
			c.Tools = append(c.Tools, t)
			return rows.Scan(record{t}, record{&t.Current})
		}, `SELECT t.record, v.record FROM tools t JOIN versions v ON v.tool = t.name AND v.number = t.version
			WHERE t.revision > $1`, since)
	})
	return &c, err
}

// Commit implements [catalog.Storage].
func (s *Store) Commit(ctx context.Context, c *catalog.Change) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		// The row's lock orders all writers, so revisions become visible in order and without gaps.
		raised, err := tx.ExecContext(ctx, `UPDATE catalog SET revision = revision + 1 WHERE revision = $1`, c.Revision-1)
		if err != nil {
			return err
		}
		if n, _ := raised.RowsAffected(); n == 0 {
			return catalog.ErrBehind
		}

		const replace = ` DO UPDATE SET revision = excluded.revision, record = excluded.record`
		if err := insert(ctx, tx, `INSERT INTO sources (name, revision, record) VALUES %s ON CONFLICT (name)`+replace,
			c.Sources, func(s *catalog.Source) []any { return []any{s.Name, c.Revision, record{s}} }); err != nil {
			return err
		}
		if err := insert(ctx, tx, `INSERT INTO tools (name, source, version, revision, record) VALUES %s
			ON CONFLICT (name)`+replace+`, version = excluded.version`,
			c.Tools, func(t *catalog.Tool) []any { return []any{t.Name, t.Source, t.Version, c.Revision, record{t}} }); err != nil {
			return err
		}
		if err := insert(ctx, tx, `INSERT INTO versions (tool, number, record) VALUES %s`,
			c.Versions, func(v *catalog.Version) []any { return []any{v.Tool, v.Number, record{v}} }); err != nil {
			return err
		}
		return insert(ctx, tx, `INSERT INTO keys (hash, revision, record) VALUES %s ON CONFLICT (hash)`+replace,
			c.Keys, func(k *catalog.Key) []any { return []any{k.Hash, c.Revision, record{k}} })
	})
}

// Versions implements [catalog.Storage].
func (s *Store) Versions(ctx context.Context, tool string, atMost, limit int) ([]*catalog.Version, error) {
	return records[catalog.Version](ctx, s.reader,
		`SELECT record FROM versions WHERE tool = $1 AND number <= $2 ORDER BY number DESC LIMIT $3`, tool, atMost, limit)
}
