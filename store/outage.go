package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"toolcrib/catalog"
)

var (
	errOutage  = catalog.Unavailable.Errorf("the database is not available: try again later")
	errInDoubt = catalog.Unavailable.Errorf("the database was lost while it saved this: look whether it did, and if not try again")
	errFull    = catalog.Unavailable.Errorf("the database's disk is full, so this was not saved: make room, and try again")
)

// explainFull names the cause of a write's error, if that is lack of room.
func explainFull(err error) error {
	const diskFull = "53100"
	lite, _ := errors.AsType[*sqlite.Error](err)
	pg, _ := errors.AsType[*pgconn.PgError](err)
	if lite != nil && (lite.Code() == sqlitecodes.SQLITE_FULL || lite.Code() == sqlitecodes.SQLITE_IOERR_SHMSIZE) || pg != nil && pg.Code == diskFull {
		return fmt.Errorf("%w: %w", errFull, err)
	}
	return err
}

// A connector wraps pgx's driver, so that every statement reports an outage as [catalog.Unavailable].
type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errOutage, err)
	}
	return connection{conn.(*stdlib.Conn)}, nil
}

type connection struct{ *stdlib.Conn }

// explain marks an error with a refusal, if the statement is not to blame for it.
func (c connection) explain(refusal, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	const deadlock, noResources, intervention, readOnly = "40", "53", "57", "25006"
	e, refused := errors.AsType[*pgconn.PgError](err)
	if c.Conn.Conn().IsClosed() || refused && (e.Code == readOnly || slices.Contains([]string{deadlock, noResources, intervention}, e.Code[:2])) {
		return fmt.Errorf("%w: %w", refusal, err)
	}
	return err
}

func (c connection) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	result, err := c.Conn.ExecContext(ctx, query, args)
	return result, c.explain(errOutage, err)
}

func (c connection) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	rows, err := c.Conn.QueryContext(ctx, query, args)
	return cursor{rows, c}, c.explain(errOutage, err)
}

func (c connection) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	return transaction{tx, c}, c.explain(errOutage, err)
}

type cursor struct {
	driver.Rows
	on connection
}

func (c cursor) Next(into []driver.Value) error {
	err := c.Rows.Next(into)
	if err == io.EOF { //nolint:errorlint // as database/sql does: a wrapped one is a lost connection
		return err
	}
	return c.on.explain(errOutage, err)
}

type transaction struct {
	driver.Tx
	on connection
}

func (t transaction) Commit() error { return t.on.explain(errInDoubt, t.Tx.Commit()) }
