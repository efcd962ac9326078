package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"toolcrib/toolcall/events"
)

// Each cell is also added to a rollup, so that a long stretch of time takes few rows to sum. A
// rollup goes by its tool's name after a star, which no tool's name has.
const (
	rollupMark = "*"
	day        = 24 * time.Hour
)

// rollupSpan is the period of a tool's rollups in milliseconds: a day, or an hour for all tools.
func rollupSpan(tool string) int64 {
	if tool == "" {
		return time.Hour.Milliseconds()
	}
	return day.Milliseconds()
}

func withRollups(totals map[events.Cell]int64) map[events.Cell]int64 {
	all := maps.Clone(totals)
	for c, value := range totals {
		c.At -= c.At % rollupSpan(c.Tool)
		c.Tool = rollupMark + c.Tool
		all[c] += value
	}
	return all
}

func roundUp(at, span int64) int64 { return (at + span - 1) / span * span }

// SaveEvents implements [events.Storage].
func (s *Store) SaveEvents(ctx context.Context, b *events.Batch) error {
	totals := withRollups(b.Totals)
	// Servers that add to the same cells lock them in the same order.
	cells := slices.SortedFunc(maps.Keys(totals), func(a, b events.Cell) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.At, b.At), cmp.Compare(a.Metric, b.Metric))
	})
	err := s.write(ctx, func(tx *sql.Tx) error {
		return inTurn(ctx, tx,
			changesRow(nil, `INSERT INTO event_logs (id, batch, at) VALUES ($1, $2, $3)
				ON CONFLICT (id) DO UPDATE SET batch = $2, at = $3 WHERE event_logs.batch < $2`, b.Log, b.Number, time.Now().UnixMilli()),
			insert(`INSERT INTO events (at, tool, key_id, run_id, category, record) VALUES %s`, b.Events,
				func(e *events.Event) []any {
					return []any{e.Start.UnixMilli(), e.Tool, e.KeyID, e.RunID, e.Category, record{e}}
				}),
			insert(`INSERT INTO totals (tool, at, metric, value) VALUES %s
				ON CONFLICT (tool, at, metric) DO UPDATE SET value = totals.value + excluded.value`, cells,
				func(c events.Cell) []any { return []any{c.Tool, c.At, c.Metric, totals[c]} }),
		)
	})
	if _, repeated := errors.AsType[refusal](err); repeated {
		return nil
	}
	return err
}

// Events implements [events.Storage].
func (s *Store) Events(ctx context.Context, q events.Query, atMost int64, limit int) ([]*events.Event, error) {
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
	return collectNew(ctx, s.reader, func(e *events.Event) []any { return []any{record{e}, &e.ID} }, query+` ORDER BY id DESC LIMIT $2`, args...)
}

// Totals implements [events.Storage]. It reads rollups where they fit in a step, and plain cells
// until the first of them starts.
func (s *Store) Totals(ctx context.Context, tools []string, since time.Time, step time.Duration) (map[events.Cell]int64, error) {
	period, groups := `at / $1 * $1`, `2, 1`
	if step == 0 { // SQLite sorts much faster by one column
		period, groups = `CAST($1 AS BIGINT)`, `2`
	}
	totals := map[events.Cell]int64{}
	return totals, s.read(ctx, func(tx *sql.Tx) error {
		for _, tool := range tools {
			turn := int64(math.MaxInt64)
			if span := rollupSpan(tool); step.Milliseconds()%span == 0 {
				turn = roundUp(since.UnixMilli(), span)
			}
			err := eachRow(ctx, tx, func(rows *sql.Rows) error {
				c, value := events.Cell{Tool: tool}, int64(0)
				err := rows.Scan(&c.At, &c.Metric, &value)
				totals[c] = value
				return err
			}, `SELECT `+period+`, metric, CAST(SUM(value) AS BIGINT) FROM (
					SELECT at, metric, value FROM totals WHERE tool = $2 AND at >= $3 AND at < $4
					UNION ALL
					SELECT at, metric, value FROM totals WHERE tool = $5 AND at >= $4
				) AS cells GROUP BY `+groups, step.Milliseconds(), tool, since.UnixMilli(), turn, rollupMark+tool)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Failing implements [events.Storage]. Both halves of its query read only totals_of_failures.
func (s *Store) Failing(ctx context.Context, since time.Time, limit int) ([]string, error) {
	return collect(ctx, s.reader, asValue[string], `SELECT tool FROM (
			SELECT tool, value FROM totals WHERE metric = 'failed' AND at >= $1 AND at < $2 AND substr(tool, 1, 1) <> $3
			UNION ALL
			SELECT substr(tool, 2), value FROM totals WHERE metric = 'failed' AND at >= $2 AND at % $4 = 0 AND substr(tool, 1, 1) = $3
		) AS failures WHERE tool <> '' GROUP BY tool ORDER BY SUM(value) DESC, tool LIMIT $5`,
		since.UnixMilli(), roundUp(since.UnixMilli(), day.Milliseconds()), rollupMark, day.Milliseconds(), limit)
}
