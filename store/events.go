package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"

	"toolcrib/toolcall/events"
)

// SaveEvents implements [events.Storage].
func (s *Store) SaveEvents(ctx context.Context, batch []*events.Event, totals map[events.Cell]int64) error {
	// Servers that add to the same cells lock them in the same order.
	cells := slices.SortedFunc(maps.Keys(totals), func(a, b events.Cell) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.At, b.At), cmp.Compare(a.Metric, b.Metric))
	})
	return s.write(ctx, func(tx *sql.Tx) error {
		return inTurn(ctx, tx,
			insert(`INSERT INTO events (at, tool, key_id, run_id, category, record) VALUES %s`, batch,
				func(e *events.Event) []any {
					return []any{e.Start.UnixMilli(), e.Tool, e.KeyID, e.RunID, e.Category, record{e}}
				}),
			insert(`INSERT INTO totals (tool, at, metric, value) VALUES %s
				ON CONFLICT (tool, at, metric) DO UPDATE SET value = totals.value + excluded.value`, cells,
				func(c events.Cell) []any { return []any{c.Tool, c.At, c.Metric, totals[c]} }),
		)
	})
}

// Events implements [events.Storage].
func (s *Store) Events(ctx context.Context, q events.Query, atMost int64, limit int) (found []*events.Event, err error) {
	query, args := `SELECT record, id FROM events WHERE id <= $1 AND at >= $3`, []any{atMost, limit, q.Since.UnixMilli()}
	for _, match := range [][2]string{{"tool", q.Tool}, {"key_id", q.KeyID}, {"run_id", q.RunID}, {"category", q.Category}} {
		if match[1] != "" { // saying so lets the planner use a partial index
			args = append(args, match[1])
			query += fmt.Sprintf(` AND %s = $%d AND %[1]s <> ''`, match[0], len(args))
		}
	}
	if q.Failed {
		query += ` AND category <> ''`
	}
	err = eachRow(ctx, s.reader, func(rows *sql.Rows) error {
		e := new(events.Event)
		found = append(found, e)
		return rows.Scan(record{e}, &e.ID)
	}, query+` ORDER BY id DESC LIMIT $2`, args...)
	return found, err
}

// Totals implements [events.Storage].
func (s *Store) Totals(ctx context.Context, tools []string, since time.Time, step time.Duration) (map[events.Cell]int64, error) {
	totals := map[events.Cell]int64{}
	for batch := range slices.Chunk(tools, batchSize) {
		err := eachRow(ctx, s.reader, func(rows *sql.Rows) error {
			var c events.Cell
			var value int64
			err := rows.Scan(&c.Tool, &c.At, &c.Metric, &value)
			totals[c] = value
			return err
		}, `SELECT tool, at / $2 * $2, metric, CAST(SUM(value) AS BIGINT) FROM totals
			WHERE at >= $1 AND tool IN (`+placeholders(3, len(batch))+`) GROUP BY 1, 2, 3`,
			append([]any{since.UnixMilli(), step.Milliseconds()}, anys(batch)...)...)
		if err != nil {
			return nil, err
		}
	}
	return totals, nil
}

// Failing implements [events.Storage].
func (s *Store) Failing(ctx context.Context, since time.Time, limit int) (tools []string, err error) {
	err = eachRow(ctx, s.reader, func(rows *sql.Rows) error {
		tools = append(tools, "")
		return rows.Scan(&tools[len(tools)-1])
	}, `SELECT tool FROM totals WHERE metric = 'failed' AND at >= $1 AND tool <> ''
		GROUP BY tool ORDER BY SUM(value) DESC, tool LIMIT $2`, since.UnixMilli(), limit)
	return tools, err
}
