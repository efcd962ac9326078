package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"time"
)

// batchSize rows go in one statement: enough to hide the round trip to Postgres, and few enough
// for SQLite, which looks up numbered parameters in quadratic time.
const batchSize = 50

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// eachRow calls scan for every row of a query.
func eachRow(ctx context.Context, q querier, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// collect returns a value for each row of a query. columns says where in the value they go.
func collect[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	err = eachRow(ctx, q, func(rows *sql.Rows) error {
		all = append(all, *new(T))
		return rows.Scan(columns(&all[len(all)-1])...)
	}, query, args...)
	return all, err
}

// collectNew is collect for rows that are kept by pointer.
func collectNew[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) ([]*T, error) {
	return collect(ctx, q, func(row **T) []any {
		*row = new(T)
		return columns(*row)
	}, query, args...)
}

// These are the columns of a query that has only one.
func asValue[T any](v *T) []any  { return []any{v} }
func asRecord[T any](v *T) []any { return []any{record{v}} }

// A record is a Go value in a JSON text column.
type record struct{ value any }

// Value implements [driver.Valuer]. Schemas inside the value keep their bytes.
func (r record) Value() (driver.Value, error) {
	text, err := json.Marshal(r.value, json.Deterministic(true), jsontext.PreserveRawStrings(true), jsontext.AllowInvalidUTF8(true))
	return string(text), err
}

// Scan implements [sql.Scanner].
func (r record) Scan(column any) error {
	text, _ := column.(string)
	return json.Unmarshal([]byte(text), r.value)
}

// A moment is a time in a column that counts milliseconds or microseconds.
type moment struct {
	into *time.Time
	from func(int64) time.Time
}

// Scan implements [sql.Scanner].
func (m moment) Scan(column any) error {
	count, _ := column.(int64)
	*m.into = m.from(count).UTC()
	return nil
}
