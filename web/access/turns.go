package access

import (
	"context"
	"runtime"
	"sync"
	"time"

	"toolcrib/catalog"
)

const (
	maxWait   = 10 * time.Second // for a turn
	largeBody = 1 << 20
	largeTime = 125 * time.Millisecond // that working through so much of a body may take
)

// lanes are where one key's requests wait.
type lanes struct {
	turnstile chan struct{} // has one place
	large     chan struct{} // has one for each processor
}

func (g *Gate) lanesOf(key string) *lanes {
	stored, ok := g.lanes.Load(key)
	if !ok {
		stored, _ = g.lanes.LoadOrStore(key, &lanes{make(chan struct{}, 1), make(chan struct{}, runtime.GOMAXPROCS(0))})
	}
	return stored.(*lanes)
}

// AwaitTurn shares the processors between keys. Go shares them between goroutines, which would give
// a key with a thousand requests a thousand times the time. So a key's requests start one by one,
// each after the goroutines that are ready to run have run: while the processors are busy a key has
// only a few requests at work, and while they are not, the wait is microseconds. Requests that wait
// for a database or a tool do not count, with nothing to release.
func (g *Gate) AwaitTurn(ctx context.Context, key *catalog.Key) error {
	turnstile := g.lanesOf(key.ID).turnstile
	select {
	case turnstile <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(maxWait):
		return g.refuse("wait", catalog.RateLimited.Errorf("this key's requests come faster than the server can answer them: send fewer at once"))
	}
	runtime.Gosched()
	<-turnstile
	return nil
}

// awaitLargeTurn keeps a key from having many large bodies at work, since each takes many times
// its size in memory. A request that outlasts that work is waiting for something, and makes way.
func (t *Ticket) awaitLargeTurn(ctx context.Context, size int64) error {
	lane := t.gate.lanesOf(t.key).large
	select {
	case lane <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	t.makeWay = sync.OnceFunc(func() { <-lane })
	time.AfterFunc(largeTime*time.Duration(size)/largeBody, t.makeWay)
	return nil
}
