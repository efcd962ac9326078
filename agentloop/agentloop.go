// Package agentloop runs a task: it routes tools, talks to a model, and takes the model's calls
// through the guarded path, within limits.
//
// A run is a list of steps that only grows. Each is stored before the next begins, and all else
// about the run is worked out from them. So a run can pause, outlive its process, and go on at any
// server: whichever holds its lease, whose epoch every write checks.
package agentloop

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"toolcrib/agentloop/model"
	"toolcrib/catalog"
	"toolcrib/internal/seal"
	"toolcrib/router"
	"toolcrib/toolcall"
)

// Storage keeps runs.
type Storage interface {
	// SaveRun replaces was with row and adds steps, numbered from first, all or none, on disk. It
	// returns [ErrTaken] unless the stored row has was's epoch and status or, for nil, there is none.
	SaveRun(ctx context.Context, row, was *Row, first int, steps [][]byte) error
	// Runs returns the rows that a query picks, newest first.
	Runs(ctx context.Context, q Query) ([]*Row, error)
	// Steps returns a run's steps, from a number on.
	Steps(ctx context.Context, id string, first int) ([][]byte, error)
}

// ErrTaken reports that another server or request has the run.
var ErrTaken = errors.New("the run has been taken over")

// A Row is a stored run, without its steps.
type Row struct {
	ID, KeyID, SessionID string
	CreatedAt            time.Time
	Status               Status
	Epoch                int64
	Due                  time.Time // when to take it over or, once it has ended, to delete it
	Summary              []byte    // the sealed [Run], without steps
}

// A Query picks runs. Its empty fields pick all.
type Query struct {
	ID, KeyID, SessionID string
	Status               Status
	DueBy, Before        time.Time
	Limit                int
}

// A Selector chooses the tools that a model is offered.
type Selector interface {
	Select(ctx context.Context, key *catalog.Key, req *router.Request) (*router.Selection, error)
}

// A Router also learns from the tools that a model had to search for.
type Router interface {
	Selector
	Learn(ctx context.Context, key *catalog.Key, f *router.Feedback) error
}

// Options wire a [Loop]. Numbers that are zero get their defaults.
type Options struct {
	Catalog *catalog.Catalog
	Router  Router
	Calls   *toolcall.Gate
	Storage Storage
	Box     *seal.Box

	Models       map[string]model.Model
	DefaultModel string

	MaxLimits      Limits // the most that a run may ask for
	LoopRepeats    int    // identical calls with one result that make a loop; 3
	LoopCycles     int    // rounds of a cycle of several calls that make one; 2
	ToolFailures   int    // failures in a row after which a tool is unavailable to a run; 2
	ArgumentErrors int    // turns with a malformed call that end a run; 4
}

// A Loop is safe for concurrent use.
type Loop struct {
	Options
	open    context.Context // ends when the loop closes
	close   context.CancelFunc
	mu      sync.Mutex
	drivers map[string]*driver // by run id
	driving sync.WaitGroup
}

// New returns a loop. Call [Loop.Sweep] every few seconds to have it take over abandoned runs.
func New(o Options) *Loop {
	o.MaxLimits = o.MaxLimits.or(Limits{Turns: 100, Calls: 500, Tokens: 5_000_000, Seconds: 3600})
	o.LoopRepeats, o.LoopCycles = cmp.Or(o.LoopRepeats, 3), cmp.Or(o.LoopCycles, 2)
	o.ToolFailures, o.ArgumentErrors = cmp.Or(o.ToolFailures, 2), cmp.Or(o.ArgumentErrors, 4)
	l := &Loop{Options: o, drivers: map[string]*driver{}}
	l.open, l.close = context.WithCancel(context.Background())
	o.Calls.OnDecided(l.decided)
	return l
}

// Close lets the calls in flight finish, and leaves their runs for another server to go on with.
func (l *Loop) Close() {
	l.mu.Lock()
	l.close()
	l.mu.Unlock()
	l.driving.Wait()
}
