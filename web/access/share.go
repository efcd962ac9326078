package access

import (
	"context"
	"runtime"
	"sync"
	"time"

	"toolcrib/catalog"
)

// A share divides a quantity between keys. A key may hold as much as is still free: so half when it
// is alone, and however much some keys want, there is room for another.
type share struct {
	reason, of string
	size       int64

	mu    sync.Mutex
	used  int64
	byKey map[string]int64
}

func newShare(reason, of string, size int64) *share {
	return &share{reason: reason, of: of, size: size, byKey: map[string]int64{}}
}

// take returns what the key held before.
func (s *share) take(key string, n int64) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.byKey[key]
	switch {
	case held+n <= s.size-s.used:
	case held > 0:
		return held, catalog.RateLimited.Errorf("this key has too many %s in flight: send fewer at once", s.of)
	default:
		return held, catalog.Unavailable.Errorf("the server has too many %s in flight: try again shortly", s.of)
	}
	s.byKey[key], s.used = held+n, s.used+n
	return held, nil
}

func (s *share) give(key string, n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byKey[key] -= n
	s.used -= n
}

// AwaitTurn shares the processors between keys. Go shares them between goroutines, which would give
// a key with a thousand requests a thousand times the time. So a key's requests start one by one,
// each after the goroutines that are ready to run have run: while the processors are busy a key has
// only a few requests at work, and while they are not, the wait is microseconds. Requests that wait
// for a database or a tool do not count, with nothing to release.
func (g *Gate) AwaitTurn(ctx context.Context, key *catalog.Key, bodyBytes int64) error {
	stored, ok := g.turnstiles.Load(key.ID)
	if !ok {
		stored, _ = g.turnstiles.LoadOrStore(key.ID, make(chan struct{}, 1))
	}
	turnstile := stored.(chan struct{})
	select {
	case turnstile <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(maxWait):
		return g.refuse("wait", catalog.RateLimited.Errorf("this key's requests come faster than the server can answer them: send fewer at once"))
	}
	const slice = 64 << 10 // of a body, which takes about one of the scheduler's time slices
	for range 1 + bodyBytes/slice {
		runtime.Gosched()
	}
	<-turnstile
	return nil
}
