package catalog_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

func TestKeysDoNotWaitForASlowCatchUp(t *testing.T) {
	s := storetest.Memory(t)
	a, b := openFixture(t, s), openFixture(t, s)
	key, secret, err := a.CreateKey(t.Context(), ada, catalog.KeySpec{Name: "passing"})
	check(t, err)
	check(t, b.Refresh(t.Context()))

	indexing, finish := make(chan struct{}), make(chan struct{})
	b.index.prepare = func(*catalog.Snapshot) error {
		close(indexing)
		<-finish
		return nil
	}
	a.deliver(from("large", def("one", "One of many.")))
	var catchingUp sync.WaitGroup
	catchingUp.Go(func() { _ = b.Refresh(t.Context()) })
	<-indexing
	check(t, a.RevokeKey(t.Context(), ada, at(key.ID)))
	check(t, b.RefreshKeys(t.Context()))
	_, during := b.Authenticate(t.Context(), secret)
	close(finish)
	catchingUp.Wait()
	_, after := b.Authenticate(t.Context(), secret) // with a snapshot from before the revocation
	refused(t, catalog.Unauthorized, during)
	refused(t, catalog.Unauthorized, after)
}

func TestAServerThatCannotIndexTheOthersWritesTurnsUnready(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := storetest.Memory(t)
		a, b := openFixture(t, s), openFixture(t, s)
		b.index.prepare = func(*catalog.Snapshot) error { return catalog.FieldErrorf("model", "no such folder here") }
		a.deliver(from("shop", def("one", "One.")))
		readyAfter := func(wait time.Duration) error {
			time.Sleep(wait)
			refused(t, catalog.Unavailable, b.Refresh(t.Context()))
			return b.Ready()
		}
		check(t, readyAfter(0))
		check(t, readyAfter(29*time.Second))
		refused(t, catalog.Unavailable, readyAfter(2*time.Second))
		b.index.prepare = nil
		check(t, b.Refresh(t.Context()))
		check(t, b.Ready())
	})
}

type countedReads struct {
	*store.Store
	reads atomic.Int64
}

func (c *countedReads) KeyChanges(ctx context.Context, since int64) (*catalog.Change, error) {
	c.reads.Add(1)
	return c.Store.KeyChanges(ctx, since)
}

func TestUnknownKeysShareTheirReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &countedReads{Store: storetest.Memory(t)}
		c := storetest.Catalog(t, s, storetest.NoIndex{})
		check(t, c.RefreshKeys(t.Context()))
		s.reads.Store(0)
		var flood sync.WaitGroup
		for range 1000 {
			flood.Go(func() {
				if _, err := c.Authenticate(t.Context(), catalog.NewSecret()); !catalog.Unauthorized.Is(err) {
					t.Error(err)
				}
			})
		}
		if flood.Wait(); s.reads.Load() > 2 {
			t.Errorf("they read the keys %d times", s.reads.Load())
		}
	})
}
