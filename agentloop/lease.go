package agentloop

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"toolcrib/catalog"
)

const lease = 8 * time.Second

// A progress is stored with a run's summary, since it tells of what left no step.
type progress struct {
	Takeovers int `json:"takeovers,omitzero"` // since the last step or pause
}

// stuck reports whether an error has outlasted enough takeovers to end the run. An outage of the
// database adds none, as a takeover is itself a write.
func (p progress) stuck() bool { return p.Takeovers >= 3 }

// claim takes the lease from whoever had it when the run was loaded.
func (d *driver) claim(ctx context.Context) error {
	if err := d.unseal(d.row.ID, d.row.Summary, &d.progress); err != nil {
		return err
	}
	if d.claiming = true; d.row.Status == Running {
		d.Takeovers++
	}
	if err := d.setStatus(Running); err != nil {
		return err
	}
	return d.catchUp(context.WithoutCancel(ctx)) // its last holder may have added steps meanwhile
}

func (l *Loop) takeOver(ctx context.Context, d *driver) error {
	switch err := d.claim(ctx); {
	case err == nil:
		l.launch(ctx, d)
	case !errors.Is(err, ErrTaken):
		return err
	}
	return nil
}

// extend moves the end of the lease.
func (d *driver) extend(by time.Duration) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.row.Status != Running {
		return nil
	}
	row := *d.row
	row.Due = time.Now().Add(by)
	return d.save(&row, 0, nil)
}

// held returns [ErrTaken] if another has taken the run, as happens to a server that was paused.
func (d *driver) held(ctx context.Context) error {
	d.mu.Lock()
	own := d.row
	d.mu.Unlock()
	rows, err := d.Storage.Runs(ctx, Query{ID: own.ID, Limit: 1})
	if err == nil && (len(rows) == 0 || rows[0].Epoch != own.Epoch) {
		return ErrTaken
	}
	return err
}

// launch drives a run whose lease the driver has, until it ends or pauses. When ctx ends, the run is cancelled.
func (l *Loop) launch(ctx context.Context, d *driver) {
	ctx, d.cancel = context.WithCancelCause(ctx)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open.Err() != nil {
		d.cancel(nil)
		return // its lease will run out
	}
	l.drivers[d.ID] = d
	l.driving.Go(func() {
		var renewing sync.WaitGroup
		stop := make(chan struct{})
		renewing.Go(func() { d.keepLease(stop) })
		err := d.drive(ctx)
		close(stop)
		renewing.Wait()
		if errors.Is(err, errClosing) {
			err = d.extend(0)
		}
		if err != nil && !errors.Is(err, ErrTaken) {
			slog.Warn("a run was left to be taken over", "run", d.ID, "error", err)
		}
		d.cancel(nil)
		l.mu.Lock()
		if l.drivers[d.ID] == d {
			delete(l.drivers, d.ID)
		}
		l.mu.Unlock()
		close(d.done)
	})
}

func (d *driver) keepLease(stop <-chan struct{}) {
	ticker := time.NewTicker(lease / 4)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			if err := d.extend(lease); errors.Is(err, ErrTaken) {
				d.cancel(err)
			}
		}
	}
}

func (l *Loop) driver(id string) *driver {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.drivers[id]
}

// Sweep goes on with the runs whose servers have stopped, and looks at those that have long been
// paused. Any number of servers may run it at once.
func (l *Loop) Sweep(ctx context.Context) error {
	if len(l.Models) == 0 {
		return nil // another server may have one
	}
	var failures []error
	for _, status := range []Status{Running, RequiresAction} {
		rows, err := l.Storage.Runs(ctx, Query{Status: status, DueBy: time.Now(), Limit: 500})
		failures = append(failures, err)
		for _, row := range rows {
			d, err := l.load(ctx, catalog.ServerKey, row.ID)
			if err == nil && !d.Status.Final() && d.row.Due.Before(time.Now()) && l.driver(row.ID) == nil {
				err = l.takeOver(context.WithoutCancel(ctx), d)
			}
			failures = append(failures, err)
		}
	}
	return cmp.Or(failures...)
}
