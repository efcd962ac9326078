package agentloop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"toolcrib/catalog"
)

const (
	recheck   = time.Minute // how often a paused run is looked at, in case word of an approval was lost
	retention = 7 * 24 * time.Hour
)

// A driver holds a run in memory. Once it has the run's lease, it is the only one that adds to it.
type driver struct {
	*Loop
	state
	row      *Row // as it was last stored; a new run's has no status
	claiming bool // the next write takes the lease
	since    time.Time
	spent    float64 // seconds, before since
	cancel   context.CancelCauseFunc
	progress

	// mu guards the state against watchers, and the row against the lease's renewal. Only the
	// driver's own goroutine changes the state, so that one reads it freely.
	mu      sync.Mutex
	text    []byte        // of the turn that is being streamed
	changed chan struct{} // closed, and replaced, at each change
	done    chan struct{}
}

func (l *Loop) newDriver() *driver {
	return &driver{Loop: l, guard: newGuard(&l.Options), since: time.Now(), changed: make(chan struct{}), done: make(chan struct{})}
}

var errNoRun = catalog.NotFound.Errorf("there is no such run; a run is kept for 7 days")

func mayRead(key *catalog.Key, ownerID string) bool {
	return key.ID == ownerID || key.Has(catalog.MayAdmin)
}

// load reads a run that a key may read. The driver does not have its lease.
func (l *Loop) load(ctx context.Context, key *catalog.Key, id string) (*driver, error) {
	rows, err := l.Storage.Runs(ctx, Query{ID: id, Limit: 1})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 || !mayRead(key, rows[0].KeyID) {
		return nil, errNoRun
	}
	d := l.newDriver()
	d.row = rows[0]
	if err := d.catchUp(ctx); err != nil {
		return nil, err
	}
	if !d.Status.Final() {
		d.Status = d.row.Status
	}
	return d, nil
}

// catchUp applies the stored steps that the state lacks.
func (d *driver) catchUp(ctx context.Context) error {
	steps, err := d.Storage.Steps(ctx, d.row.ID, len(d.Steps))
	for _, sealed := range steps {
		var e entry
		if err := d.unseal(d.row.ID, sealed, &e); err != nil {
			return err
		}
		d.apply(&e)
	}
	if d.spent = d.Usage.Seconds; err == nil && d.opening == nil {
		return errNoRun // it expired just now
	}
	return err
}

// record applies steps and stores them, with the run's status and a fresh lease. After an error
// the state is ahead of the storage, and the driver must be given up.
func (d *driver) record(entries ...*entry) (err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(entries) > 0 || d.Status != Running {
		d.Takeovers = 0
	}
	first, sealed := len(d.Steps), make([][]byte, len(entries))
	for i, e := range entries {
		e.Number, e.Turn, e.Seconds = len(d.Steps), d.Usage.Turns, d.spent+time.Since(d.since).Round(time.Millisecond).Seconds()
		if e.Type == ModelStep {
			e.Turn++
		}
		e.Start = cmp.Or(e.Start, time.Now()).UTC()
		e.DurationMS = cmp.Or(e.DurationMS, milliseconds(e.Start))
		if sealed[i], err = d.seal(d.row.ID, e); err != nil {
			return err
		}
		d.apply(e)
	}
	summary := struct {
		*Run
		progress
	}{d.view(), d.progress}
	summary.Steps, summary.Waiting = nil, nil
	row := *d.row
	if d.claiming || row.Status == RequiresAction {
		row.Epoch, d.claiming = row.Epoch+1, false
	}
	if row.Summary, err = d.seal(d.row.ID, summary); err != nil {
		return err
	}
	lasts := map[Status]time.Duration{Running: lease, RequiresAction: recheck}
	row.Status, row.Due = d.Status, time.Now().Add(cmp.Or(lasts[d.Status], retention))
	if err := d.save(&row, first, sealed); err != nil {
		d.Steps, d.Status = d.Steps[:first], Running // watchers must not see what was not stored
		return err
	}
	if len(entries) > 0 {
		d.text = nil
		d.announce()
	}
	return nil
}

func (d *driver) setStatus(status Status) error {
	d.mu.Lock()
	d.Status = status
	d.mu.Unlock()
	return d.record()
}

func (d *driver) save(row *Row, first int, steps [][]byte) error {
	was := d.row
	if was.Status == "" {
		was = nil
	}
	if err := d.Storage.SaveRun(context.Background(), row, was, first, steps); err != nil {
		return err
	}
	d.row = row
	return nil
}

func (d *driver) announce() {
	close(d.changed)
	d.changed = make(chan struct{})
}

func (l *Loop) seal(id string, value any) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	sealed, err := l.Box.Seal(id, text)
	if err != nil {
		return nil, catalog.Unavailable.Errorf("a run must be stored, and %v", err)
	}
	return sealed, nil
}

func (l *Loop) unseal(id string, sealed []byte, into any) error {
	text, err := l.Box.Open(id, sealed)
	if err != nil {
		return catalog.Unavailable.Errorf("the run cannot be read: %v", err)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("reading run %s: %w", id, err)
	}
	return nil
}

func milliseconds(since time.Time) float64 { return float64(time.Since(since).Microseconds()) / 1000 }
