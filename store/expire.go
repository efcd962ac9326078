package store

import (
	"context"
	"time"
)

// Expire deletes what has had its time: results, runs, sessions, quotas' past periods, and events and totals from
// before a time. It deletes in small pieces, so that other writes get their turns.
func (s *Store) Expire(ctx context.Context, eventsBefore time.Time) (err error) {
	now, old := time.Now().UnixMilli(), eventsBefore.UnixMilli()
	for statement, before := range map[string]int64{
		`DELETE FROM calls WHERE id IN (SELECT id FROM calls WHERE status IN ('ok', 'error') AND deadline < $1 LIMIT 1000)`:                         now,
		`DELETE FROM runs WHERE id IN (SELECT id FROM runs WHERE status IN ('completed', 'stopped', 'failed', 'cancelled') AND due < $1 LIMIT 100)`: now,
		`DELETE FROM sessions WHERE expires < $1`:                                                                        now,
		`DELETE FROM event_logs WHERE at < $1`:                                                                           old,
		`DELETE FROM quotas WHERE ends < $1`:                                                                             now - time.Hour.Milliseconds(),
		`DELETE FROM events WHERE id IN (SELECT id FROM events ORDER BY id LIMIT 1000) AND at < $1`:                      old,
		`DELETE FROM totals WHERE (tool, at, metric) IN (SELECT tool, at, metric FROM totals WHERE at < $1 LIMIT 10000)`: old,
	} {
		for deleted := int64(1); deleted > 0; {
			if deleted, err = s.change(ctx, statement, before); err != nil {
				return err
			}
		}
	}
	return nil
}
