//go:build unix

package faults

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	stockSize = 60 // tools in an import: more than one statement stores
	shelves   = 32 // tools that share the feedback, so that none has any evicted
)

// A workload makes every kind of write, and keeps a receipt for each that was acknowledged.
type workload struct {
	t      *testing.T
	ledger *ledger
	serial atomic.Int64

	mu         sync.Mutex
	receipts   []receipt
	unanswered map[string]func(*server) // requests to send again, by idempotency key
	stock      int                      // the last import that was acknowledged
}

// A receipt can tell whether a server has what was acknowledged.
type receipt struct {
	kind, of string
	holds    func(*site, *server) bool
}

// newWorkload needs the ledger's tool to be offered.
func newWorkload(srv *server, l *ledger) *workload {
	w := &workload{t: srv.t, ledger: l, unanswered: map[string]func(*server){}}
	srv.must("POST /v1/imports?source=shelves", madeUpTools("shelf", 0, shelves))
	w.importStock(srv)
	return w
}

// madeUpTools lists n tools, numbered from first. They all say which number that is.
func madeUpTools(name string, first, n int) string {
	tools := make([]string, n)
	for i := range tools {
		tools[i] = fmt.Sprintf(`{"name": "%s_%d", "description": "Count it.", "parameters": {"type": "object"},
			"output_schema": {"type": "object", "description": "%d"}}`, name, first+i, first)
	}
	return "[" + strings.Join(tools, ",") + "]"
}

// run keeps a server busy until ctx ends.
func (w *workload) run(ctx context.Context, srv *server, jobs ...func(*server)) {
	var workers sync.WaitGroup
	for _, job := range jobs {
		workers.Go(func() {
			for ctx.Err() == nil {
				job(srv)
				time.Sleep(25 * time.Millisecond)
			}
		})
	}
	workers.Wait()
}

// acknowledged allows a request to be cut off or told to wait, but not to fail.
func (w *workload) acknowledged(r reply) bool {
	if r.status != 0 && r.status != http.StatusTooManyRequests && r.status/100 != 2 {
		w.t.Errorf("%d %s", r.status, r.body)
	}
	return r.status/100 == 2
}

func (w *workload) keep(kind, of string, holds func(*site, *server) bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.receipts = append(w.receipts, receipt{kind, of, holds})
}

func (w *workload) receiptsSoFar() []receipt {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.receipts)
}

// honour checks receipts, and counts them by kind.
func honour(s *site, srv *server, receipts []receipt) map[string]int {
	counts := map[string]int{}
	for _, r := range receipts {
		if counts[r.kind]++; !r.holds(s, srv) {
			s.t.Errorf("the %s %s was acknowledged, and is lost", r.kind, r.of)
		}
	}
	return counts
}

// importStock adds a tool, prunes one and changes all the others.
func (w *workload) importStock(srv *server) {
	next := w.stock + 1
	if !w.acknowledged(srv.send(adminKey, "POST /v1/imports?source=stock&prune=true", madeUpTools("stock", next, stockSize))) {
		return
	}
	w.stock = next
	w.keep("import", strconv.Itoa(next), func(_ *site, srv *server) bool {
		added := srv.send(adminKey, fmt.Sprintf("GET /v1/tools/stock_%d/versions/1", next+stockSize-1), "")
		return added.text("output_schema", "description") == strconv.Itoa(next)
	})
}

// checkStock fails unless the served tools are all those of one import.
func checkStock(srv *server) {
	imports := map[any]int{}
	for _, tool := range itemsAt(srv.must("GET /v1/tools?source=stock", ""), "items") {
		imports[tool.(map[string]any)["output_schema"].(map[string]any)["description"]]++
	}
	if !slices.Equal(slices.Collect(maps.Values(imports)), []int{stockSize}) {
		srv.t.Fatalf("an import is there in part; tools by import: %v", imports)
	}
}

func (w *workload) publish(srv *server) {
	description := fmt.Sprint("Count it, edition ", w.serial.Add(1))
	if r := srv.send(adminKey, "POST /v1/tools/shelf_0/versions", `{"description": "`+description+`"}`); w.acknowledged(r) {
		w.keep("version", description, func(_ *site, srv *server) bool {
			return srv.send(adminKey, fmt.Sprint("GET /v1/tools/shelf_0/versions/", r.get("version")), "").text("description") == description
		})
	}
}

// teach makes a key, and gives one piece of feedback with it.
func (w *workload) teach(srv *server) {
	n := w.serial.Add(1)
	key := srv.send(adminKey, "POST /v1/keys", fmt.Sprintf(`{"name": "teacher-%d", "permissions": ["select", "feedback"]}`, n))
	if !w.acknowledged(key) {
		return
	}
	id, secret := key.text("id"), key.text("key")
	w.keep("key", id, func(_ *site, srv *server) bool {
		return srv.send(secret, "GET /v1/tools/shelf_1", "").status == http.StatusOK
	})
	if w.acknowledged(srv.send(secret, "POST /v1/feedback", fmt.Sprintf(`{"query": "how many are left", "tools": ["shelf_%d"]}`, n%shelves))) {
		w.keep("feedback", id, func(s *site, _ *server) bool { return countRows(s, "feedback WHERE key_id = '"+id+"'") == 1 })
	}
}

// insist sends a request under a new idempotency key, and leaves it to [workload.retry] until it is answered.
func (w *workload) insist(srv *server, send func(*server, string) reply, answered func(ref string, r reply)) {
	ref := fmt.Sprint("ref-", w.serial.Add(1))
	var try func(*server)
	try = func(srv *server) {
		if r := send(srv, ref); r.status != http.StatusConflict && w.acknowledged(r) {
			answered(ref, r)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.unanswered[ref] = try
	}
	try(srv)
}

func (w *workload) retry(srv *server) {
	w.mu.Lock()
	again := w.unanswered
	w.unanswered = map[string]func(*server){}
	w.mu.Unlock()
	for _, try := range again {
		try(srv)
		time.Sleep(10 * time.Millisecond)
	}
}

func (w *workload) call(srv *server) {
	w.insist(srv, callLedger, func(ref string, first reply) {
		w.keep("call: "+outcomeAt(first), ref, func(_ *site, srv *server) bool {
			if outcomeAt(first) != "ok" && outcomeAt(first) != "outcome_unknown" {
				return !w.ledger.has(ref, 0)
			}
			again := callLedger(srv, ref)
			return again.text("content") == first.text("content") && (outcomeAt(first) != "ok" || w.ledger.has(ref, 0))
		})
	})
}

func (w *workload) startRun(srv *server) {
	w.insist(srv, runLedger, func(ref string, started reply) {
		w.keep("run", ref, func(_ *site, srv *server) bool {
			run := endedRun(srv, started.text("id"))
			outcomes := callOutcomes(run)
			for i, outcome := range outcomes {
				if outcome != "outcome_unknown" && w.ledger.has(ref, i+1) != (outcome == "ok") {
					return false
				}
			}
			return run.text("output") == "Entered." && len(outcomes) == 2
		})
	})
}
