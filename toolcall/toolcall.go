// Package toolcall is the one path that every tool call takes.
//
// It trusts a model to choose a tool and propose arguments, and with nothing else. A tool's failure
// or a guard's refusal is a [Result] that the model can read; only the server's own failure, or the
// calling program's mistake, is a Go error.
package toolcall

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"

	"toolcrib/catalog"
	"toolcrib/internal/seal"
	"toolcrib/toolcall/events"
	"toolcrib/toolcall/executor"
)

// Storage keeps the calls that must outlive their request, and counts quotas.
type Storage interface {
	// SaveCall spends a call of each allowance and stores the row, all or none, on disk. It returns
	// [ErrTaken] unless the stored status is from, or there is no such row and from is empty; and
	// [ErrSpent] if an allowance has none left. The row may be nil.
	SaveCall(ctx context.Context, row *Row, from Status, spend []Allowance) error
	// CheckRoom returns [ErrSpent] if an allowance has no call left, and spends nothing.
	CheckRoom(ctx context.Context, allowances []Allowance) error
	// ReleaseCall deletes a running call that turned out to do nothing.
	ReleaseCall(ctx context.Context, id string) error
	// Call returns nil if there is no such call.
	Call(ctx context.Context, id string) (*Row, error)
	// Calls returns up to limit calls in a status whose deadlines are not after a time, by id from after on.
	Calls(ctx context.Context, status Status, by time.Time, after string, limit int) ([]*Row, error)
}

// The errors of [Storage.SaveCall].
var (
	ErrTaken = errors.New("another request has changed the call")
	ErrSpent = errors.New("a quota is spent")
)

// A Row is a stored call.
type Row struct {
	ID       string
	Status   Status
	Deadline time.Time // for leaving this status or, if it is final, for being deleted
	Sealed   []byte
}

// An Allowance is one period of a quota.
type Allowance struct {
	Name  string
	Ends  time.Time
	Calls int
}

// Options wire a [Gate].
type Options struct {
	Catalog *catalog.Catalog
	Storage Storage
	Events  *events.Log
	Box     *seal.Box

	HTTP, MCP, Builtin executor.Executor

	MaxReplyBytes  int64 // read from upstream; 16 MiB by default
	MaxResultBytes int   // given to the model, unless a policy says otherwise; 16 KiB by default

	// Waiting, if set, hears of each call that starts to wait for approval. It must not block.
	Waiting func(*Approval)
}

// A Gate guards and runs calls. It is safe for concurrent use.
type Gate struct {
	Options
	validators *otter.Cache[string, *validators] // by name@version
	breakers   sync.Map                          // breakerID to *breaker
	decided    func(runID string)
}

// New returns a gate.
func New(o Options) *Gate {
	o.MaxReplyBytes, o.MaxResultBytes = cmp.Or(o.MaxReplyBytes, 16<<20), cmp.Or(o.MaxResultBytes, 16<<10)
	return &Gate{Options: o, validators: otter.Must(&otter.Options[string, *validators]{MaximumSize: 2048})}
}

// OnDecided sets what hears that a run's call no longer waits. Call it before any call is made.
func (g *Gate) OnDecided(f func(runID string)) { g.decided = f }
