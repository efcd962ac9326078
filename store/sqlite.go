package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"

	"github.com/gofrs/flock"
	"github.com/golang-migrate/migrate/v4/database/sqlite"
	"github.com/pgvector/pgvector-go"
)

// An acknowledged write is on disk, and a writer takes its lock at BEGIN, where it can wait.
const sqliteSettings = "?_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=journal_mode(WAL)" +
	"&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)"

// OpenSQLite opens a database file, creating and migrating it as needed.
func OpenSQLite(ctx context.Context, path string) (*Store, error) {
	// Unlike Postgres, SQLite gives the migrations no lock that holds across processes.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()

	// Merely closing a connection that may write can change the file.
	unchanged, err := readOnlySQLite(path)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(refuseNewer(ctx, unchanged), unchanged.Close()); err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}

	name := "file:" + url.PathEscape(path) + sqliteSettings
	s, err := openSQLite(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	if s.reader, err = sql.Open("sqlite", name); err != nil {
		s.writer.Close()
		return nil, err
	}
	s.keyReader = s.reader
	return s, nil
}

func readOnlySQLite(path string) (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+url.PathEscape(path)+"?mode=ro&_pragma=busy_timeout(30000)")
}

// OpenMemory opens an empty database that lasts until it is closed.
func OpenMemory(ctx context.Context) (*Store, error) {
	return openSQLite(ctx, "file::memory:"+sqliteSettings)
}

func openSQLite(ctx context.Context, name string) (_ *Store, err error) {
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			db.Close()
		}
	}()
	db.SetMaxOpenConns(1)
	if err := db.PingContext(ctx); err != nil {
		return nil, err
	}
	driver, err := sqlite.WithInstance(db, &sqlite.Config{}) // closing it would close db
	if err != nil {
		return nil, err
	}
	if err := migrateUp("sqlite", driver); err != nil {
		return nil, err
	}
	return &Store{reader: db, writer: db, keyReader: db, vectors: vectorColumn{
		binary: "embedding",
		listed: "SELECT value FROM json_each($2)",
		value: func(v pgvector.Vector) any {
			encoded, _ := v.EncodeBinary(nil) // it cannot fail
			return encoded
		},
	}}, nil
}
