package access

import (
	"math"
	"strconv"
	"sync"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"toolcrib/catalog"
)

// limiters holds a token bucket for each key with a rate limit. A minute's worth can be spent at once.
type limiters struct {
	byKey sync.Map // bucketID to *rate.Limiter
}

type bucketID struct {
	key   string
	limit int
}

func (l *limiters) admit(c *gin.Context, key *catalog.Key) error {
	if key.RateLimit == 0 {
		return nil
	}
	id := bucketID{key.ID, key.RateLimit}
	stored, ok := l.byKey.Load(id)
	if !ok {
		stored, _ = l.byKey.LoadOrStore(id, rate.NewLimiter(rate.Limit(key.RateLimit)/60, key.RateLimit))
	}
	bucket := stored.(*rate.Limiter)
	if bucket.Allow() {
		return nil
	}
	seconds := max(int(math.Ceil((1-bucket.Tokens())/float64(bucket.Limit()))), 1)
	c.Header("Retry-After", strconv.Itoa(seconds))
	return catalog.RateLimited.Errorf("this key may send %d requests a minute: try again in %d s", key.RateLimit, seconds)
}
