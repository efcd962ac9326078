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
		if err := inTurn(ctx, tx,
			changed("sources", since, &c.Sources),
			changed("toolsets", since, &c.Toolsets),
			changed("checks", since, &c.Checks),
			changed("encoders", since, &c.Encoders),
			changed("keys", since, &c.Keys),
		); err != nil {
			return err
		}
		c.Tools, err = collectNew(ctx, tx, func(t *catalog.Tool) []any { return []any{record{t}, record{&t.Current}} },
			`SELECT t.record, v.record FROM tools t JOIN versions v ON v.tool = t.name AND v.number = t.version WHERE t.revision > $1`, since)
		return err
	})
	return &c, err
}

// KeyChanges implements [catalog.Storage]. Keys of a later revision than it reports do no harm,
// so it needs no transaction.
func (s *Store) KeyChanges(ctx context.Context, since int64) (*catalog.Change, error) {
	var c catalog.Change
	err := s.keyReader.QueryRowContext(ctx, `SELECT revision FROM catalog`).Scan(&c.Revision)
	if err == nil && c.Revision != since {
		c.Keys, err = collectNew(ctx, s.keyReader, asRecord[catalog.Key], `SELECT record FROM keys WHERE revision > $1`, since)
	}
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

		return inTurn(ctx, tx,
			replace("sources", c.Revision, c.Sources, func(s *catalog.Source) string { return s.Name }),
			replace("toolsets", c.Revision, c.Toolsets, func(t *catalog.Toolset) string { return t.Name }),
			replace("checks", c.Revision, c.Checks, func(c *catalog.Check) string { return c.ID }),
			replace("encoders", c.Revision, c.Encoders, func(e *catalog.Encoder) string { return e.Name }),
			replace("keys", c.Revision, c.Keys, func(k *catalog.Key) string { return k.ID }),
			insert(`INSERT INTO tools (name, source, version, revision, record) VALUES %s`+onConflict+`, version = excluded.version`,
				c.Tools, func(t *catalog.Tool) []any { return []any{t.Name, t.Source, t.Version, c.Revision, record{t}} }),
			insert(`INSERT INTO versions (tool, number, record) VALUES %s`,
				c.Versions, func(v *catalog.Version) []any { return []any{v.Tool, v.Number, record{v}} }),
			insert(`INSERT INTO audit (subject, record) VALUES %s`,
				c.Audit, func(e *catalog.AuditEntry) []any { return []any{e.Subject, record{e}} }),
			s.announce,
		)
	})
}

const onConflict = ` ON CONFLICT (name) DO UPDATE SET revision = excluded.revision, record = excluded.record`

func replace[T any](table string, revision int64, items []*T, name func(*T) string) step {
	return insert(`INSERT INTO `+table+` (name, revision, record) VALUES %s`+onConflict,
		items, func(item *T) []any { return []any{name(item), revision, record{item}} })
}

func changed[T any](table string, since int64, into *[]*T) step {
	return func(ctx context.Context, tx *sql.Tx) (err error) {
		*into, err = collectNew(ctx, tx, asRecord[T], `SELECT record FROM `+table+` WHERE revision > $1`, since)
		return err
	}
}

// Audit implements [catalog.Storage].
func (s *Store) Audit(ctx context.Context, subject string, atMost int64, limit int) ([]*catalog.AuditEntry, error) {
	query, args := `SELECT record, id FROM audit WHERE id <= $1`, []any{atMost, limit}
	if subject != "" {
		query, args = query+` AND subject = $3`, append(args, subject)
	}
	return collectNew(ctx, s.reader, func(e *catalog.AuditEntry) []any { return []any{record{e}, &e.ID} }, query+` ORDER BY id DESC LIMIT $2`, args...)
}

// Versions implements [catalog.Storage].
func (s *Store) Versions(ctx context.Context, tool string, atMost, limit int) ([]*catalog.Version, error) {
	return collectNew(ctx, s.reader, asRecord[catalog.Version],
		`SELECT record FROM versions WHERE tool = $1 AND number <= $2 ORDER BY number DESC LIMIT $3`, tool, atMost, limit)
}
