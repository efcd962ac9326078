package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/pgvector/pgvector-go"
)

// A vectorColumn says how a database holds the column named embedding.
type vectorColumn struct {
	binary string                    // the expression that reads it in pgvector's binary form
	listed string                    // the query that gives the strings of the JSON array $2
	value  func(pgvector.Vector) any // the argument that writes it
}

// An embedding scans a vector in pgvector's binary form, which loads ten times faster than text.
type embedding []float32

// Scan implements [sql.Scanner].
func (e *embedding) Scan(column any) error {
	encoded, _ := column.([]byte)
	var v pgvector.Vector
	err := v.DecodeBinary(encoded)
	*e = v.Slice()
	return err
}

// Vectors returns those of an encoder's vectors that are stored, by hash.
func (s *Store) Vectors(ctx context.Context, encoder string, hashes []string) (map[string][]float32, error) {
	found := make(map[string][]float32, len(hashes))
	return found, s.eachVector(ctx, "hash, "+s.vectors.binary, encoder, hashes, func(rows *sql.Rows) error {
		var hash string
		var vector embedding
		err := rows.Scan(&hash, &vector)
		found[hash] = vector
		return err
	})
}

// MissingVectors returns the hashes that an encoder has no vector for.
func (s *Store) MissingVectors(ctx context.Context, encoder string, hashes []string) ([]string, error) {
	stored := make(map[string]bool, len(hashes))
	err := s.eachVector(ctx, "hash", encoder, hashes, func(rows *sql.Rows) error {
		var hash string
		err := rows.Scan(&hash)
		stored[hash] = true
		return err
	})
	return slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { return stored[hash] }), err
}

func (s *Store) eachVector(ctx context.Context, columns, encoder string, hashes []string, scan func(*sql.Rows) error) error {
	for batch := range slices.Chunk(hashes, 20*batchSize) {
		query := `SELECT ` + columns + ` FROM vectors WHERE encoder = $1 AND hash IN (` + s.vectors.listed + `)`
		if err := eachRow(ctx, s.reader, scan, query, encoder, record{batch}); err != nil {
			return err
		}
	}
	return nil
}

// SaveVectors stores an encoder's vectors by hash. One that is already stored stays as it is.
func (s *Store) SaveVectors(ctx context.Context, encoder string, vectors map[string][]float32) error {
	hashes := slices.Sorted(maps.Keys(vectors)) // writers that overlap lock rows in the same order
	return s.write(ctx, func(tx *sql.Tx) error {
		return inTurn(ctx, tx, insert(`INSERT INTO vectors (encoder, hash, embedding) VALUES %s ON CONFLICT DO NOTHING`, hashes,
			func(hash string) []any {
				return []any{encoder, hash, s.vectors.value(pgvector.NewVector(vectors[hash]))}
			}))
	})
}
