package main

import (
	"context"
	"crypto/rand"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"

	"toolcrib/store"
)

const inPgvector = "TOOLCRIB_VECTOR_SEARCH=pgvector"

// A database is a data folder, and perhaps a Postgres database in place of its SQLite one.
type database struct{ title, data, url string }

// eachDatabase calls f with an empty database of each kind.
func eachDatabase(f func(database)) {
	f(database{title: "SQLite", data: newDataFolder()})
	withPostgres(f)
}

func withPostgres(f func(database)) {
	admin := os.Getenv("TOOLCRIB_TEST_DATABASE_URL")
	if admin == "" {
		log.Panic("set TOOLCRIB_TEST_DATABASE_URL to a superuser's URL for a Postgres with pgvector")
	}
	own := must(url.Parse(admin))
	own.Path = "bench_" + strings.ToLower(rand.Text())
	runSQL(admin, "CREATE DATABASE "+own.Path)
	defer runSQL(admin, "DROP DATABASE "+own.Path+" WITH (FORCE)")
	f(database{"Postgres", newDataFolder(), own.String()})
}

func runSQL(url, statement string) {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, url))
	defer conn.Close(ctx)
	must(conn.Exec(ctx, statement))
}

func (d database) serve(env ...string) *server {
	return serve(d.data, append(env, "TOOLCRIB_DATABASE_URL="+d.url, "TOOLCRIB_MASTER_KEY="+adminKey)...)
}

func (d database) open() *store.Store {
	if d.url != "" {
		return must(store.OpenPostgres(context.Background(), d.url))
	}
	return must(store.OpenSQLite(context.Background(), filepath.Join(d.data, "toolcrib.db")))
}
