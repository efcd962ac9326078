package toolcall

import (
	"cmp"
	"errors"
	"time"

	"github.com/sony/gobreaker/v2"

	"toolcrib/catalog"
)

// allowances returns the current periods of the tool's quota and of its source's, which all of
// that source's tools share.
func (c *call) allowances() (all []Allowance) {
	add := func(name string, q *catalog.Quota) {
		if q == nil {
			return
		}
		if q.PerKey {
			name += "/" + c.key.ID
		}
		period := time.Duration(q.Seconds) * time.Second
		all = append(all, Allowance{name, time.Now().Truncate(period).Add(period), q.Calls})
	}
	add("source/"+c.source.Name, c.source.Policy.Quota)
	add("tool/"+c.tool.Name, c.policy.Quota)
	return all
}

type (
	breaker   = gobreaker.TwoStepCircuitBreaker[struct{}]
	breakerID struct {
		tool, origin string
		failures     int
	}
)

// errNoVerdict tells a breaker that a call says nothing about the service.
var errNoVerdict = errors.New("no verdict")

// passBreaker refuses while the tool's service is down. Otherwise the caller must report how it
// fared: nil if it answered, and errNoVerdict if it was not asked.
func (c *call) passBreaker() (report func(error), err error) {
	id := breakerID{c.tool.Name, c.source.Origin(c.version.HTTP), cmp.Or(c.policy.BreakerFailures, 5)}
	b, ok := c.breakers.Load(id)
	if !ok {
		b, _ = c.breakers.LoadOrStore(id, gobreaker.NewTwoStepCircuitBreaker[struct{}](gobreaker.Settings{
			Timeout:     30 * time.Second,
			ReadyToTrip: func(counts gobreaker.Counts) bool { return int(counts.ConsecutiveFailures) >= id.failures },
			IsExcluded:  func(err error) bool { return errors.Is(err, errNoVerdict) },
		}))
	}
	if report, err = b.(*breaker).Allow(); err != nil {
		return nil, Transient.Errorf("the service has failed %d times in a row, so calls to it are paused for up to 30 seconds", id.failures)
	}
	return report, nil
}
