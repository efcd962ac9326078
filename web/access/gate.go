package access

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"sync"

	"github.com/gin-gonic/gin"

	"toolcrib/catalog"
	"toolcrib/web/problem"
)

// What a server holds at once, for all keys together. One key gets half at most.
const (
	maxRequests = 4096
	maxImports  = 16
	maxRuns     = 2048      // in the background; the others are requests
	maxBytes    = 256 << 20 // of bodies, or four of the largest if that is more
)

// Reasons are all that [Gate.Refused] hears.
var Reasons = []string{"requests", "bytes", "imports", "runs", "wait", "rate_limit", "too_large", "too_slow", "no_database"}

// A Gate lets in the requests that a server can carry, and shares it between keys.
type Gate struct {
	// Refused hears why a request was refused.
	Refused func(reason string)

	catalog                        *catalog.Catalog
	requestLimit, importLimit      limit
	rates                          limiters
	requests, imports, runs, bytes *share
	lanes                          sync.Map // by key
}

// A limit is the size of the largest body, and the setting that gives it.
type limit struct {
	bytes   int64
	setting string
}

// NewGate returns a gate for bodies of up to these sizes.
func NewGate(cat *catalog.Catalog, requestBytes, importBytes int64) *Gate {
	return &Gate{
		Refused: func(string) {}, catalog: cat,
		requestLimit: limit{requestBytes, "--max-request-bytes"},
		importLimit:  limit{importBytes, "--max-import-bytes"},
		requests:     newShare("requests", "requests", maxRequests),
		imports:      newShare("imports", "imports", maxImports),
		runs:         newShare("runs", "background runs", maxRuns),
		bytes:        newShare("bytes", "bytes of request bodies", max(maxBytes, 4*requestBytes, 4*importBytes)),
	}
}

func (g *Gate) refuse(reason string, err error) error {
	if err != nil {
		g.Refused(reason)
	}
	return err
}

// Ready refuses while the server cannot tell which keys are in force.
func (g *Gate) Ready() error { return g.refuse("no_database", g.catalog.Ready()) }

// A Ticket is what one request holds of the server.
type Ticket struct {
	gate    *Gate
	key     string
	held    map[*share]int64
	makeWay func() // nil unless the body is large
}

type ticketKey struct{}

func (t *Ticket) take(s *share, n int64) (before int64, err error) {
	if before, err = s.take(t.key, n); err == nil {
		t.held[s] += n
	}
	return before, t.gate.refuse(s.reason, err)
}

// Release gives it all back.
func (t *Ticket) Release() {
	if t.makeWay != nil {
		t.makeWay()
	}
	for s, n := range t.held {
		s.give(t.key, n)
	}
}

// Admit takes in an authenticated request with all of its body, which can then be read without
// waiting or failing, and returns when it is the request's turn. Release the ticket even after an error.
func (g *Gate) Admit(c *gin.Context, isImport bool) (*Ticket, error) {
	ctx := c.Request.Context()
	t := &Ticket{gate: g, key: Key(ctx).ID, held: map[*share]int64{}}
	others, err := t.take(g.requests, 1)
	most := g.requestLimit
	if err == nil && isImport {
		most = g.importLimit
		_, err = t.take(g.imports, 1)
	}
	if err == nil && c.Request.ContentLength != 0 {
		err = t.readBody(c, most)
	}
	if size := t.held[g.bytes]; err == nil && size > largeBody && !isImport {
		err = t.awaitLargeTurn(ctx, size)
	}
	if err == nil && others >= int64(runtime.GOMAXPROCS(0)) {
		err = g.AwaitTurn(ctx, Key(ctx))
	}
	c.Request = c.Request.WithContext(context.WithValue(ctx, ticketKey{}, t))
	return t, err
}

// Handle is [Gate.Admit] as middleware.
func (g *Gate) Handle(c *gin.Context) {
	ticket, err := g.Admit(c, false)
	defer ticket.Release()
	if err != nil {
		problem.Abort(c, err)
	}
	c.Next()
}

// Background returns a ticket for a run that will outlive an admitted request. It takes over the
// bytes of the body, which the run keeps.
func Background(ctx context.Context) (*Ticket, error) {
	request := ctx.Value(ticketKey{}).(*Ticket)
	g := request.gate
	run := &Ticket{gate: g, key: request.key, held: map[*share]int64{}}
	if _, err := run.take(g.runs, 1); err != nil {
		return nil, err
	}
	run.held[g.bytes], request.held[g.bytes] = request.held[g.bytes], 0
	return run, nil
}

func (l limit) exceeded() error {
	return problem.New(http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d bytes (%s)", l.bytes, l.setting))
}
