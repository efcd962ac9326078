package router

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"toolcrib/catalog"
)

// turnsPerKey is about half of a store's connections.
const turnsPerKey = 8

// turns share the database between keys. Left alone, a key's flood would queue for every
// connection, and another key's request would wait among it at each of its trips.
type turns struct {
	byKey sync.Map // id to *semaphore.Weighted
}

// await returns when it is the key's turn, with the function that ends it.
func (t *turns) await(ctx context.Context, key *catalog.Key) (end func(), err error) {
	stored, ok := t.byKey.Load(key.ID)
	if !ok {
		stored, _ = t.byKey.LoadOrStore(key.ID, semaphore.NewWeighted(turnsPerKey))
	}
	places := stored.(*semaphore.Weighted)
	if err := places.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return func() { places.Release(1) }, nil
}
