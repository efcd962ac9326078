package access

import (
	"sync"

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
