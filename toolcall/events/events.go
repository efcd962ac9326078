// Package events records what came of each call, and sums calls and selections over time.
package events

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// An Event is one call, whatever came of it. It never holds the arguments or the result.
type Event struct {
	ID             int64     `json:"id"`
	CallID         string    `json:"call_id"`
	RunID          string    `json:"run_id,omitempty"`
	SessionID      string    `json:"session_id,omitempty"`
	Turn           int       `json:"turn,omitzero"`
	Index          int       `json:"index,omitzero" doc:"Of the call in its turn, from 0."`
	KeyID          string    `json:"key_id"`
	Approver       string    `json:"approver,omitempty" doc:"The id of the key that decided on it."`
	Tool           string    `json:"tool" doc:"Empty if there is no such tool."`
	Version        int       `json:"version,omitzero"`
	Fingerprint    string    `json:"fingerprint,omitempty" doc:"Equal for equal arguments to one tool."`
	Start          time.Time `json:"start"`
	DurationMS     float64   `json:"duration_ms"`
	Attempts       int       `json:"attempts"`
	Success        bool      `json:"success"`
	OutputBytes    int       `json:"output_bytes"`
	Truncated      bool      `json:"truncated,omitzero"`
	Flagged        bool      `json:"flagged,omitzero"`
	UpstreamStatus int       `json:"upstream_status,omitzero"`
	Category       string    `json:"category,omitempty"`
	Reason         string    `json:"reason,omitempty"`
}

// A Query picks events. Its empty fields pick all.
type Query struct {
	Tool     string    `query:"tool" pattern:"^[\\w-]*$"`
	KeyID    string    `query:"key_id" pattern:"^\\w*$"`
	RunID    string    `query:"run_id" pattern:"^\\w*$"`
	Category string    `query:"category" pattern:"^\\w*$"`
	Failed   bool      `query:"failed" doc:"Only failures and refusals."`
	Since    time.Time `query:"since"`
}

// A Batch is saved all or none.
type Batch struct {
	Log    string // unique to its log
	Number int64  // rises with each of that log's batches
	Events []*Event
	Totals map[Cell]int64
}

// Storage keeps events and totals.
type Storage interface {
	// SaveEvents numbers and stores events, and adds to the totals, unless it has that batch already.
	SaveEvents(ctx context.Context, b *Batch) error
	// Events returns up to limit events with IDs from atMost down.
	Events(ctx context.Context, q Query, atMost int64, limit int) ([]*Event, error)
	// Totals sums the cells of some tools from a time on, into periods of one step. With a step
	// of 0 there is one period, at 0.
	Totals(ctx context.Context, tools []string, since time.Time, step time.Duration) (map[Cell]int64, error)
	// Failing returns up to limit tools with failures from a time on, those with most first.
	Failing(ctx context.Context, since time.Time, limit int) ([]string, error)
}

const (
	batchSize = 1000
	maxQueued = 200_000
)

// A Log writes events in batches, so that a call never waits for its event.
type Log struct {
	storage  Storage
	called   func(*Event)
	selected func(tokensSaved int, degraded bool)
	full     chan struct{}
	dropped  atomic.Int64

	flushing sync.Mutex
	last     Batch // emptied once it is saved

	mu     sync.Mutex
	queued []*Event
	totals map[Cell]int64 // of selections
}

// NewLog returns a log. Call [Log.Run] to have it written.
func NewLog(storage Storage) *Log {
	l := &Log{storage: storage, full: make(chan struct{}, 1), totals: map[Cell]int64{}, last: Batch{Log: rand.Text()}}
	l.Observe(func(*Event) {}, func(int, bool) {})
	return l
}

// Observe sets what hears of each event and selection as it happens. Call it before any is added.
func (l *Log) Observe(called func(*Event), selected func(tokensSaved int, degraded bool)) {
	l.called, l.selected = called, selected
}

// Dropped counts the events that were lost because storage was too far behind.
func (l *Log) Dropped() int64 { return l.dropped.Load() }

// Add queues an event.
func (l *Log) Add(e *Event) {
	l.called(e)
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.queued) >= maxQueued {
		l.dropped.Add(1)
		return
	}
	if l.queued = append(l.queued, e); len(l.queued)%batchSize == 0 {
		select {
		case l.full <- struct{}{}:
		default:
		}
	}
}

// Run writes what is queued, every second or when a batch is full, until ctx ends.
func (l *Log) Run(ctx context.Context) {
	warnings := rate.Sometimes{Interval: 30 * time.Second}
	for tick := time.Tick(time.Second); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-tick:
		case <-l.full:
		}
		if err := l.Flush(context.WithoutCancel(ctx)); err != nil {
			warnings.Do(func() { slog.Warn("events are waiting to be saved", "error", err) })
		}
	}
}

// Flush writes what was queued when it began. What it cannot write stays queued.
func (l *Log) Flush(ctx context.Context) error {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	// A save that failed may have gone through, so that batch is sent again as it was.
	if err := l.save(ctx); err != nil {
		return err
	}
	l.mu.Lock()
	waiting := len(l.queued)
	l.mu.Unlock()
	for ; waiting >= 0; waiting -= batchSize {
		l.fill()
		if err := l.save(ctx); err != nil {
			return err
		}
	}
	return nil
}

// fill makes the next batch. It is small, so that a call's own write never waits long behind it.
func (l *Log) fill() {
	b := &l.last
	l.mu.Lock()
	n := min(len(l.queued), batchSize)
	b.Number, b.Events, b.Totals = b.Number+1, slices.Clone(l.queued[:n]), l.totals
	clear(l.queued[:n])
	l.queued, l.totals = l.queued[n:], map[Cell]int64{}
	l.mu.Unlock()
	for _, e := range b.Events {
		e.addTo(b.Totals)
	}
}

func (l *Log) save(ctx context.Context) error {
	if len(l.last.Events)+len(l.last.Totals) == 0 {
		return nil
	}
	err := l.storage.SaveEvents(ctx, &l.last)
	if err == nil {
		l.last.Events, l.last.Totals = nil, nil
	}
	return err
}

// List returns up to limit events with IDs from atMost down, with this server's latest among them.
func (l *Log) List(ctx context.Context, q Query, atMost int64, limit int) ([]*Event, error) {
	l.flushToRead(ctx)
	return l.storage.Events(ctx, q, atMost, limit)
}

// flushToRead ignores a failure, which [Log.Run] reports: what is stored can be read on a full disk too.
func (l *Log) flushToRead(ctx context.Context) { _ = l.Flush(context.WithoutCancel(ctx)) }
