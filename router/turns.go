package router

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"toolcrib/catalog"
)

const (
	turnsPerKey = 8 // about half of a store's connections
	longestWait = 10 * time.Second
)

var errNoTurn = catalog.RateLimited.Errorf("this key's requests come faster than the database can answer them: send fewer at once")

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
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, errNoTurn)
	defer cancel()
	if places.Acquire(ctx, 1) != nil {
		return nil, context.Cause(ctx)
	}
	return func() { places.Release(1) }, nil
}
