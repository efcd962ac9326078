package main

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

const eventRetention = 30 * 24 * time.Hour

// startChores starts the work that goes on between requests, until the app is closed.
func (a *app) startChores() {
	var ctx context.Context
	ctx, a.stop = context.WithCancel(context.Background())
	a.MCP.Start(ctx)
	a.background.Go(func() { a.Calls.Events.Run(ctx) })
	if a.webhook != nil {
		a.background.Go(func() { a.webhook.Run(ctx) })
	}
	a.every(ctx, 500*time.Millisecond, "following other servers' writes", func(ctx context.Context) error {
		return cmp.Or(a.Catalog.Refresh(ctx), a.Router.Refresh(ctx))
	})
	a.every(ctx, time.Second, "taking over runs", a.Runs.Sweep)
	a.every(ctx, 30*time.Second, "ending overdue calls", a.Calls.Sweep)
	a.every(ctx, 10*time.Minute, "deleting old records", func(ctx context.Context) error {
		return a.store.Expire(ctx, time.Now().Add(-eventRetention))
	})
}

// every repeats a chore. Each is safe for several servers to do at once.
func (a *app) every(ctx context.Context, period time.Duration, what string, chore func(context.Context) error) {
	a.background.Go(func() {
		warnings := rate.Sometimes{Interval: 30 * time.Second}
		for tick := time.Tick(period); ; {
			select {
			case <-ctx.Done():
				return
			case <-tick:
				if err := chore(ctx); err != nil && ctx.Err() == nil {
					warnings.Do(func() { slog.Warn(what+" failed", "error", err) })
				}
			}
		}
	})
}
