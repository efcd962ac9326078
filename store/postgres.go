package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	pgxmigrate "github.com/golang-migrate/migrate/v4/database/pgx/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pgvector/pgvector-go"
)

// OpenPostgres connects to a database, and migrates it as needed.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// pgx quotes the URL, and cannot always find the password in a malformed one.
		return nil, errors.New("the database URL should look like postgres://user:password@host:5432/database")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 3 * time.Second
	}
	if err := migratePostgres(ctx, config); err != nil {
		return nil, err
	}
	link, pooled := newLink(config), config.Copy()
	pooled.DialFunc = link.dial
	pool := func(connections int) *sql.DB {
		db := sql.OpenDB(connector{stdlib.GetConnector(*pooled, stdlib.OptionAfterConnect(limitLocks))})
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return db
	}
	db := pool(15)
	return &Store{reader: db, writer: db, keyReader: pool(1), link: link, vectors: vectorColumn{
		binary: "vector_send(embedding)",
		listed: "SELECT json_array_elements_text(CAST($2 AS json))",
		value:  func(v pgvector.Vector) any { return v },
	}}, nil
}

// limitLocks keeps a server that is cut off or paused in a transaction from holding up the others for long.
func limitLocks(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SET idle_in_transaction_session_timeout = '10s'`)
	return err
}

func migratePostgres(ctx context.Context, config *pgx.ConnConfig) error {
	db := stdlib.OpenDB(*config)
	defer db.Close()
	if err := db.PingContext(ctx); err != nil {
		return fmt.Errorf("connecting to Postgres: %w", err)
	}
	if err := refuseNewer(ctx, db); err != nil {
		return err
	}
	if err := enablePgvector(ctx, db); err != nil {
		return fmt.Errorf("database %q lacks the pgvector extension: install pgvector on the database server "+
			"(https://github.com/pgvector/pgvector#installation), then run CREATE EXTENSION vector; "+
			"in this database as a superuser. Postgres said: %w", config.Database, err)
	}
	driver, err := pgxmigrate.WithInstance(db, &pgxmigrate.Config{})
	if err != nil {
		return fmt.Errorf("preparing to migrate the database: %w", err)
	}
	defer driver.Close()
	return migrateUp("postgres", driver)
}

// enablePgvector adds the extension if it is missing and the user may. Servers that start together
// take turns, since IF NOT EXISTS does not guard against a race.
func enablePgvector(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('toolcrib pgvector'));
		CREATE EXTENSION IF NOT EXISTS vector; SELECT '[1]'::vector`)
	return err
}
