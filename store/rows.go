package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"encoding/json/jsontext"
	"encoding/json/v2"
)

// batchSize rows go in one statement: enough to hide the round trip to Postgres, and few enough
// for SQLite's driver, which binds numbered parameters in quadratic time.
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

// records decodes the one column of a query.
func records[T any](ctx context.Context, q querier, query string, args ...any) ([]*T, error) {
	var all []*T
	err := eachRow(ctx, q, func(rows *sql.Rows) error {
		all = append(all, new(T))
		return rows.Scan(record{all[len(all)-1]})
	}, query, args...)
	return all, err
}

// A step is a part of a transaction.
type step func(context.Context, *sql.Tx) error

// inTurn runs steps until one fails.
func inTurn(ctx context.Context, tx *sql.Tx, steps ...step) error {
	for _, step := range steps {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// insert runs a statement for all items, in batches. Its %s stands for the rows after VALUES.
func insert[T any](statement string, items []T, row func(T) []any) step {
	return func(ctx context.Context, tx *sql.Tx) error {
		for batch := range slices.Chunk(items, batchSize) {
			var args []any
			var tuples []string
			for _, item := range batch {
				values := row(item)
				tuples = append(tuples, "("+placeholders(len(args)+1, len(values))+")")
				args = append(args, values...)
			}
			if _, err := tx.ExecContext(ctx, fmt.Sprintf(statement, strings.Join(tuples, ",")), args...); err != nil {
				return err
			}
		}
		return nil
	}
}

// placeholders returns n parameters, numbered from first: "$3,$4".
func placeholders(first, n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(list, ",")
}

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

func anys[T any](values []T) []any {
	args := make([]any, len(values))
	for i, v := range values {
		args[i] = v
	}
	return args
}
