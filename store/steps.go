package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A step is a part of a transaction.
type step func(context.Context, *sql.Tx) error

// A refusal is a step's own verdict, after which the transaction can go on. The step must have
// changed nothing.
type refusal struct{ error }

// changesRow runs a statement, and refuses with an error if it changes no row.
func changesRow(orElse error, statement string, args ...any) step {
	return func(ctx context.Context, tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, statement, args...)
		if err != nil {
			return err
		}
		if n, _ := result.RowsAffected(); n == 0 {
			return refusal{orElse}
		}
		return nil
	}
}

func exec(statement string, args ...any) step {
	return func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	}
}

// atomically undoes the earlier steps if a later one refuses.
func atomically(steps ...step) step {
	if len(steps) == 1 {
		return steps[0]
	}
	return func(ctx context.Context, tx *sql.Tx) error {
		if err := exec(`SAVEPOINT steps`)(ctx, tx); err != nil {
			return err
		}
		err := inTurn(ctx, tx, steps...)
		if _, refused := errors.AsType[refusal](err); refused {
			return cmp.Or(exec(`ROLLBACK TO steps; RELEASE steps`)(ctx, tx), err)
		} else if err != nil {
			return err
		}
		return exec(`RELEASE steps`)(ctx, tx)
	}
}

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

func anys[T any](values []T) []any {
	args := make([]any, len(values))
	for i, v := range values {
		args[i] = v
	}
	return args
}
