package storetest

import (
	"context"
	"testing"

	"toolcrib/catalog"
	"toolcrib/internal/seal"
)

// Box has the master key of every [Catalog].
var Box = seal.New("master")

// Catalog opens a store's catalog.
func Catalog(t testing.TB, s catalog.Storage, index catalog.Index) *catalog.Catalog {
	t.Helper()
	c, err := catalog.Open(t.Context(), s, index, catalog.Options{DefaultModel: "builtin", Box: Box})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// NoIndex is for a catalog that nothing is selected from.
type NoIndex struct{ catalog.Prepared }

// Prepare implements [catalog.Index].
func (ix NoIndex) Prepare(context.Context, *catalog.Snapshot, catalog.Progress) (catalog.Prepared, error) {
	return ix, nil
}

// Serve implements [catalog.Prepared].
func (NoIndex) Serve() {}
