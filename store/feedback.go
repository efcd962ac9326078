package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/pgvector/pgvector-go"

	"toolcrib/router"
)

// Feedback implements [router.Storage].
func (s *Store) Feedback(ctx context.Context, encoder string, from router.Cursor) (pieces []router.Piece, to router.Cursor, err error) {
	err = s.read(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRowContext(ctx, `SELECT last_id, epoch FROM feedback_log`).Scan(&to.ID, &to.Epoch); err != nil || to == from {
			return err
		}
		if to.Epoch != from.Epoch {
			from.ID = 0
		}
		pieces, err = collect(ctx, tx, func(p *router.Piece) []any {
			return []any{&p.ID, &p.Tool, &p.KeyID, &p.Toolset, &p.KeyLimit, (*embedding)(&p.Vector)}
		}, `SELECT id, tool, key_id, toolset, key_limit, `+s.vectors.binary+` FROM feedback WHERE id > $1 AND encoder = $2 ORDER BY id`, from.ID, encoder)
		return err
	})
	return pieces, to, err
}

// AddFeedback implements [router.Storage].
func (s *Store) AddFeedback(ctx context.Context, encoder string, pieces []router.Piece, evicted []int64) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var id int64
		err := tx.QueryRowContext(ctx, `UPDATE feedback_log SET last_id = last_id + $1 RETURNING last_id - $1`, len(pieces)).Scan(&id)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(evicted, batchSize) {
			if _, err := tx.ExecContext(ctx, `DELETE FROM feedback WHERE id IN (`+placeholders(1, len(batch))+`)`, anys(batch)...); err != nil {
				return err
			}
		}
		return inTurn(ctx, tx, s.announce, insert(`INSERT INTO feedback (id, encoder, tool, key_id, toolset, key_limit, embedding) VALUES %s`, pieces,
			func(p router.Piece) []any {
				id++
				return []any{id, encoder, p.Tool, p.KeyID, p.Toolset, p.KeyLimit, s.vectors.value(pgvector.NewVector(p.Vector))}
			}))
	})
}

// RemoveFeedback implements [router.Storage].
func (s *Store) RemoveFeedback(ctx context.Context, keyID string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return inTurn(ctx, tx, exec(`UPDATE feedback_log SET epoch = epoch + 1`), exec(`DELETE FROM feedback WHERE key_id = $1`, keyID), s.announce)
	})
}
