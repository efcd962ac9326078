package main

import (
	"context"
	"crypto/rand"
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

const (
	eventRetention = 30 * 24 * time.Hour
	pollEvery      = 500 * time.Millisecond
	syncEvery      = 5 * time.Minute
	leaseSlack     = 4 * time.Second // by which a lease outlasts its chore's period
)

// replica names this process as the holder of leases.
var replica = rand.Text()

type chore func(context.Context) error

// startChores starts the work that goes on between requests, until the app is closed.
func (a *app) startChores() {
	var ctx context.Context
	ctx, a.stop = context.WithCancel(context.Background())
	_ = a.Catalog.RefreshKeys(ctx) // from here on, readiness depends on it
	// Each has its own goroutine, so that none waits for a slow one.
	a.follow(ctx, "reading the keys", a.Catalog.RefreshKeys)
	a.follow(ctx, "reading the catalog", a.Catalog.Refresh)
	a.follow(ctx, "reading feedback", a.Router.Refresh)

	a.MCP.Start(ctx)
	a.background.Go(func() { a.Calls.Events.Run(ctx) })
	if a.webhook != nil {
		a.background.Go(func() { a.webhook.Run(ctx) })
	}

	if len(a.Runs.Models) > 0 {
		a.share(ctx, time.Second, "taking over runs", a.Runs.Sweep)
	}
	a.share(ctx, 30*time.Second, "ending overdue calls", a.Calls.Sweep)
	a.share(ctx, 10*time.Minute, "deleting old records", func(ctx context.Context) error {
		return a.store.Expire(ctx, time.Now().Add(-eventRetention))
	})
	// Each source has its own lease, since not every server may be able to reach it.
	a.repeat(ctx, syncEvery, never, "syncing sources", func(ctx context.Context) error {
		return a.MCP.SyncLeased(ctx, func(source string) (bool, error) {
			return a.store.Lease(ctx, "syncing "+source, replica, syncEvery+leaseSlack)
		})
	})
	a.background.Go(func() {
		<-ctx.Done()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = a.store.ReleaseLeases(ctx, replica) // or else they run out
	})
}

// follow takes in other servers' writes when word of one comes, and polls, since word can get lost.
func (a *app) follow(ctx context.Context, what string, refresh chore) {
	a.repeat(ctx, pollEvery, a.store.Changed, what, refresh)
}

// share repeats a chore on whichever server has its lease. The lease only saves work: a chore is
// safe for two servers to do at once.
func (a *app) share(ctx context.Context, period time.Duration, what string, do chore) {
	a.repeat(ctx, period, never, what, func(ctx context.Context) error {
		if held, err := a.store.Lease(ctx, what, replica, period+leaseSlack); !held {
			return err
		}
		return do(ctx)
	})
}

func never() <-chan struct{} { return nil }

// repeat does a chore once in each period, and sooner when the channel from wake closes.
func (a *app) repeat(ctx context.Context, period time.Duration, wake func() <-chan struct{}, what string, do chore) {
	a.background.Go(func() {
		warnings := rate.Sometimes{Interval: 30 * time.Second}
		for tick, woken := time.Tick(period), wake(); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
			case <-woken:
			}
			woken = wake() // first, so that a write during the chore is not missed
			if err := do(ctx); err != nil && ctx.Err() == nil {
				warnings.Do(func() { slog.Warn(what+" failed", "error", err) })
			}
		}
	})
}
