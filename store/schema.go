package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	"github.com/golang-migrate/migrate/v4/source/iofs"

	"toolcrib/migrations"
)

var errNewer = errors.New("the database was written by a newer Toolcrib and has been left as it is: upgrade this one")

// latestVersion is that of this release's schema. Migrations are numbered from 1, without gaps.
func latestVersion() int {
	files, _ := fs.Glob(migrations.FS, "sqlite/*.up.sql") // fails only for a bad pattern
	return len(files)
}

func schemaVersion(ctx context.Context, db *sql.DB) (version int, err error) {
	err = db.QueryRowContext(ctx, `SELECT version FROM schema_migrations`).Scan(&version)
	return version, err
}

// refuseNewer comes before anything is written. It passes a database whose version it cannot
// read: that is a new one, or else opening it will say what is wrong.
func refuseNewer(ctx context.Context, db *sql.DB) error {
	if version, _ := schemaVersion(ctx, db); version > latestVersion() {
		return errNewer
	}
	return nil
}

// migrateUp applies the migrations in a folder. It refuses a database that is ahead of them.
func migrateUp(folder string, db database.Driver) error {
	source, err := iofs.New(migrations.FS, folder)
	if err != nil {
		return err
	}
	m, err := migrate.NewWithInstance("embedded", source, folder, &allOrNothing{Driver: db})
	if err != nil {
		return err
	}
	switch err := m.Up(); {
	case errors.Is(err, fs.ErrNotExist):
		return errNewer
	case err != nil && !errors.Is(err, migrate.ErrNoChange):
		return fmt.Errorf("migrating the database: %w", err)
	}
	return nil
}

// allOrNothing records each migration in that migration's own transaction. Left to itself, migrate
// marks the database as dirty meanwhile, and after a crash refuses it until someone repairs it.
type allOrNothing struct {
	database.Driver
	version int // of the migration that is about to run
}

func (d *allOrNothing) SetVersion(version int, _ bool) error {
	d.version = version
	return nil
}

func (d *allOrNothing) Run(migration io.Reader) error {
	done := fmt.Sprintf("\nDELETE FROM schema_migrations; INSERT INTO schema_migrations (version, dirty) VALUES (%d, FALSE);", d.version)
	return d.Driver.Run(io.MultiReader(migration, strings.NewReader(done)))
}

// A table is one of this release's, with the columns that both databases have.
type table struct {
	name    string
	columns []string
}

// tables reads the schema from an empty database. A table comes after those that it refers to.
func tables(ctx context.Context) (all []table, err error) {
	empty, err := OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	defer empty.Close()
	err = eachRow(ctx, empty.reader, func(rows *sql.Rows) error {
		var name, columns string
		err := rows.Scan(&name, &columns)
		all = append(all, table{name, strings.Split(columns, ",")})
		return err
	}, `SELECT t.name, (SELECT group_concat(name) FROM pragma_table_info(t.name)) FROM sqlite_schema t
		WHERE type = 'table' AND t.name <> 'schema_migrations' ORDER BY t.rowid`)
	return all, err
}
