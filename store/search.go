package store

import (
	"context"
	"crypto/md5"
	"database/sql"
	"fmt"

	"github.com/pgvector/pgvector-go"

	"toolcrib/catalog"
)

// The methods in this file implement [router.VectorSearch], on Postgres alone.

// indexed returns the expression that an encoder's index is on, and the condition for its rows. A
// query uses the index only if it repeats both as they are, so the encoder goes by a digest that
// needs no quoting. Half precision halves the index, and takes vectors twice as long.
func indexed(encoder string, size int) (expression, condition string) {
	return fmt.Sprintf(`CAST(embedding AS halfvec(%d))`, size),
		fmt.Sprintf(`md5(encoder) = '%x' AND vector_dims(embedding) = %d`, md5.Sum([]byte(encoder)), size)
}

// IndexVectors builds an HNSW index, unless there is one.
func (s *Store) IndexVectors(ctx context.Context, encoder string, size int) error {
	const mostIndexed = 4000
	if size > mostIndexed {
		return catalog.Conflict.Errorf("pgvector indexes vectors of up to %d numbers, and this encoder's have %d: use --vector-search=memory", mostIndexed, size)
	}
	expression, condition := indexed(encoder, size)
	name := fmt.Sprintf("vectors_%x", md5.Sum([]byte(condition)))
	return s.write(ctx, func(tx *sql.Tx) error {
		return inTurn(ctx, tx,
			requireIterativeScan,
			exec(`SELECT pg_advisory_xact_lock(hashtext($1))`, name), // IF NOT EXISTS does not guard against a race
			exec(`CREATE INDEX IF NOT EXISTS `+name+` ON vectors USING hnsw ((`+expression+`) halfvec_ip_ops) WHERE `+condition),
		)
	})
}

// requireIterativeScan refuses a pgvector on which the index could be built but not searched.
func requireIterativeScan(ctx context.Context, tx *sql.Tx) error {
	var version string
	var old bool
	err := tx.QueryRowContext(ctx, `SELECT extversion, extversion ~ '^0\.[0-7]\.' FROM pg_extension WHERE extname = 'vector'`).Scan(&version, &old)
	if old {
		return catalog.Conflict.Errorf("--vector-search=pgvector needs pgvector 0.8 or later, and the database has %s: "+
			"install a later one and run ALTER EXTENSION vector UPDATE, or use --vector-search=memory", version)
	}
	return err
}

// Nearest searches the index.
func (s *Store) Nearest(ctx context.Context, encoder string, queries [][]float32, n int) (found [][]string, err error) {
	expression, condition := indexed(encoder, len(queries[0]))
	err = s.read(ctx, func(tx *sql.Tx) error {
		// Without an iterative scan, the index returns ef_search rows at most, whatever the limit.
		_, err := tx.ExecContext(ctx, fmt.Sprintf(`SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = %d;
			SET LOCAL enable_seqscan = off; SET LOCAL jit = off`, min(n, 1000)))
		if err != nil {
			return err
		}
		found, err = nearest(ctx, tx, queries, n, ``, `SELECT hash, `+expression+` <#> CAST(query AS halfvec) AS distance FROM vectors WHERE `+condition)
		return err
	})
	return found, err
}

// NearestAmong reads each of the vectors once.
func (s *Store) NearestAmong(ctx context.Context, encoder string, hashes []string, queries [][]float32, n int) ([][]string, error) {
	return nearest(ctx, s.reader, queries, n,
		`WITH among AS MATERIALIZED (SELECT hash, embedding FROM vectors WHERE encoder = $3 AND hash = ANY($4))`,
		`SELECT hash, embedding <#> query AS distance FROM among`, encoder, hashes)
}

// nearest runs a statement that gives hashes and their distances from "query", once for each query.
func nearest(ctx context.Context, q querier, queries [][]float32, n int, with, distances string, args ...any) ([][]string, error) {
	texts := make([]string, len(queries))
	for i, query := range queries {
		texts[i] = pgvector.NewVector(query).String()
	}
	found := make([][]string, len(queries))
	return found, eachRow(ctx, q, func(rows *sql.Rows) error {
		var number int
		var hash string
		if err := rows.Scan(&number, &hash); err != nil {
			return err
		}
		found[number-1] = append(found[number-1], hash)
		return nil
	}, with+` SELECT number, hash FROM unnest(CAST(CAST($1 AS text[]) AS vector[])) WITH ORDINALITY AS queries (query, number),
		LATERAL (`+distances+` ORDER BY distance LIMIT $2) AS best ORDER BY number, distance, hash`, append([]any{texts, n}, args...)...)
}
