package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pgvector/pgvector-go"
)

// IsPostgres tells a Postgres URL from a path.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Copy fills an empty database with all that another holds at one moment, or leaves it empty. Each
// is a Postgres URL or an SQLite file. The original is only read, and may be in use.
func Copy(ctx context.Context, from, to string) error {
	original, err := openOriginal(ctx, from)
	if err != nil {
		return fmt.Errorf("reading the original: %w", err)
	}
	defer original.Close()
	all, err := tables(ctx)
	if err != nil {
		return err
	}
	open := OpenSQLite
	if IsPostgres(to) {
		open = OpenPostgres
	}
	target, err := open(ctx, to)
	if err != nil {
		return err
	}

	c := copier{fromPostgres: IsPostgres(from), toPostgres: IsPostgres(to), vector: target.vectors.value}
	err = transact(ctx, original, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, func(reading *sql.Tx) error {
		// A server's first start raises the revision. The row's lock keeps one from doing so meanwhile.
		steps := []step{changesRow(errors.New("the database to copy into has been used: give an empty one"),
			`UPDATE catalog SET revision = 0 WHERE revision = 0`)}
		for _, t := range all {
			steps = append(steps, exec(`DELETE FROM `+t.name), c.rows(reading, t), c.numbering(t))
		}
		return target.write(ctx, func(tx *sql.Tx) error { return inTurn(ctx, tx, steps...) })
	})
	if err == nil && !c.toPostgres {
		// Without a log it is one whole file, which can also be read from a read-only disk.
		_, err = target.writer.ExecContext(ctx, `PRAGMA journal_mode = DELETE`)
	}
	return errors.Join(err, target.Close())
}

// openOriginal does not migrate, since an older server may be using the database.
func openOriginal(ctx context.Context, location string) (db *sql.DB, err error) {
	if !IsPostgres(location) {
		if db, err = readOnlySQLite(location); err != nil {
			return nil, err
		}
	} else if config, err := pgx.ParseConfig(location); err == nil {
		db = stdlib.OpenDB(*config)
	} else {
		return nil, errors.New("its URL is malformed") // pgx would quote it, password and all
	}
	if err := checkOriginal(ctx, db, IsPostgres(location)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func checkOriginal(ctx context.Context, db *sql.DB, postgres bool) error {
	lookUp := `SELECT count(*) FROM sqlite_schema WHERE name IN ('catalog', 'schema_migrations')`
	if postgres {
		lookUp = `SELECT num_nonnulls(to_regclass('catalog'), to_regclass('schema_migrations'))`
	}
	var found int
	if err := db.QueryRowContext(ctx, lookUp).Scan(&found); err != nil {
		return err
	} else if found < 2 {
		return errors.New("it is not a Toolcrib database: check its name, and that the original comes first")
	}
	version, err := schemaVersion(ctx, db)
	if err == nil && version != latestVersion() {
		return errors.New("another release of Toolcrib wrote it: copy it with that one")
	}
	return err
}

type copier struct {
	fromPostgres, toPostgres bool
	vector                   func(pgvector.Vector) any
}

// rows copies a table, a batch at a time.
func (c copier) rows(from *sql.Tx, t table) step {
	selected, vectorAt := slices.Clone(t.columns), slices.Index(t.columns, "embedding")
	if vectorAt >= 0 && c.fromPostgres {
		selected[vectorAt] = "vector_send(embedding)"
	}
	statement := `INSERT INTO ` + t.name + ` (` + strings.Join(t.columns, ",") + `)`
	if c.toPostgres {
		statement += ` OVERRIDING SYSTEM VALUE`
	}
	return func(ctx context.Context, tx *sql.Tx) error {
		var batch [][]any
		flush := func() error {
			defer func() { batch = nil }()
			return insert(statement+` VALUES %s`, batch, func(row []any) []any { return row })(ctx, tx)
		}
		err := eachRow(ctx, from, func(rows *sql.Rows) error {
			row, err := c.scan(rows, len(selected), vectorAt)
			if batch = append(batch, row); err != nil || len(batch) < batchSize {
				return err
			}
			return flush()
		}, `SELECT `+strings.Join(selected, ",")+` FROM `+t.name)
		if err == nil {
			err = flush()
		}
		if err != nil {
			return fmt.Errorf("copying %s: %w", t.name, err)
		}
		return nil
	}
}

// scan returns a row as the target takes it.
func (c copier) scan(rows *sql.Rows, width, vectorAt int) ([]any, error) {
	row, into := make([]any, width), make([]any, width)
	for i := range row {
		into[i] = &row[i]
	}
	if vectorAt < 0 {
		return row, rows.Scan(into...)
	}
	var vector embedding
	into[vectorAt] = &vector
	err := rows.Scan(into...)
	row[vectorAt] = c.vector(pgvector.NewVector(vector))
	return row, err
}

// numbering has Postgres go on from the last copied id, in a table whose ids it gives out.
func (c copier) numbering(t table) step {
	if !c.toPostgres || !slices.Contains(t.columns, "id") {
		return func(context.Context, *sql.Tx) error { return nil }
	}
	return exec(`SELECT setval(sequence, (SELECT max(id)::bigint FROM `+t.name+`))
		FROM pg_get_serial_sequence($1, 'id') AS sequence WHERE sequence IS NOT NULL`, t.name)
}
