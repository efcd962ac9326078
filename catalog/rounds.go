package catalog

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const (
	askGap  = 20 * time.Millisecond // between the reads that requests cause
	askWait = 2 * time.Second       // how long a request waits for one
)

// rounds lets callers share runs of a function, one at a time and askGap apart. Unlike with
// singleflight, the run that a caller gets begins after it asked, so it sees every earlier write.
type rounds struct {
	mu   sync.Mutex
	last *round
}

type round struct {
	begun bool
	done  chan struct{}
	ended time.Time
	err   error
}

func (r *rounds) join(ctx context.Context, f func(context.Context) error) error {
	r.mu.Lock()
	if before := r.last; before == nil || before.begun {
		r.last = &round{done: make(chan struct{})}
		go r.run(before, r.last, f)
	}
	mine := r.last
	r.mu.Unlock()
	select {
	case <-mine.done:
		return mine.err
	case <-time.After(askWait):
	case <-ctx.Done():
	}
	return cmp.Or(ctx.Err(), errCatchingUp)
}

func (r *rounds) run(before, this *round, f func(context.Context) error) {
	if before != nil {
		<-before.done
		time.Sleep(time.Until(before.ended.Add(askGap)))
	}
	r.mu.Lock()
	this.begun = true
	r.mu.Unlock()
	this.err = f(context.Background())
	this.ended = time.Now()
	close(this.done)
}
