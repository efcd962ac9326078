package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"toolcrib/agentloop"
)

// SaveRun implements [agentloop.Storage].
func (s *Store) SaveRun(_ context.Context, row, was *agentloop.Row, first int, steps [][]byte) error {
	args := []any{row.ID, string(row.Status), row.Epoch, row.Due.UnixMilli(), row.Summary}
	var save step
	if was == nil {
		save = changesRow(agentloop.ErrTaken, `INSERT INTO runs (id, status, epoch, due, summary, key_id, session_id, created)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`, append(args, row.KeyID, row.SessionID, row.CreatedAt.UnixMicro())...)
	} else {
		save = changesRow(agentloop.ErrTaken, `UPDATE runs SET status = $2, epoch = $3, due = $4, summary = $5
			WHERE id = $1 AND epoch = $6 AND status = $7`, append(args, was.Epoch, string(was.Status))...)
	}
	return s.writeShared(func(ctx context.Context, tx *sql.Tx) error {
		number := first - 1
		return inTurn(ctx, tx, save, insert(`INSERT INTO steps (run_id, number, sealed) VALUES %s`, steps, func(sealed []byte) []any {
			number++
			return []any{row.ID, number, sealed}
		}))
	})
}

// Runs implements [agentloop.Storage].
func (s *Store) Runs(ctx context.Context, q agentloop.Query) ([]*agentloop.Row, error) {
	query, args := `SELECT id, key_id, session_id, status, epoch, created, due, summary FROM runs WHERE TRUE`, []any{q.Limit}
	for _, c := range []struct {
		given     bool
		condition string
		value     any
	}{
		{q.ID != "", "id =", q.ID}, {q.KeyID != "", "key_id =", q.KeyID}, {q.SessionID != "", "session_id =", q.SessionID},
		{q.Status != "", "status =", string(q.Status)},
		{!q.DueBy.IsZero(), "due <=", q.DueBy.UnixMilli()}, {!q.Before.IsZero(), "created <", q.Before.UnixMicro()},
	} {
		if c.given {
			args = append(args, c.value)
			query += fmt.Sprintf(` AND %s $%d`, c.condition, len(args))
		}
	}
	return collectNew(ctx, s.reader, func(r *agentloop.Row) []any {
		return []any{&r.ID, &r.KeyID, &r.SessionID, &r.Status, &r.Epoch, moment{&r.CreatedAt, time.UnixMicro}, moment{&r.Due, time.UnixMilli}, &r.Summary}
	}, query+` ORDER BY created DESC LIMIT $1`, args...)
}

// Steps implements [agentloop.Storage].
func (s *Store) Steps(ctx context.Context, id string, first int) ([][]byte, error) {
	return collect(ctx, s.reader, asValue[[]byte], `SELECT sealed FROM steps WHERE run_id = $1 AND number >= $2 ORDER BY number`, id, first)
}
