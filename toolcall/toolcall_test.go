package toolcall_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"toolcrib/catalog"
	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
	"toolcrib/toolcall/events"
	"toolcrib/toolcall/executor"
	"toolcrib/toolcall/executor/httpcall"
)

// A fixture is a gate, a key with the attribute account=42, and a service that counts its requests.
type fixture struct {
	*toolcall.Gate
	t        *testing.T
	key      *catalog.Key
	url      string
	requests *atomic.Int32
}

// serve acts as its path says, and else echoes.
func serve(w http.ResponseWriter, r *http.Request, nth int32) {
	body, _ := io.ReadAll(r.Body)
	switch r.URL.Path {
	case "/flaky":
		if nth == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	case "/down":
		http.Error(w, "down for repairs", http.StatusInternalServerError)
	case "/missing":
		http.Error(w, "no such order", http.StatusNotFound)
	case "/busy":
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	case "/flood":
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 1<<16))
		}
	default:
		fmt.Fprintf(w, "%s%s %s %s", r.URL.RawQuery, body, r.Header.Get("Idempotency-Key"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer"))
	}
}

func open(t *testing.T, db *store.Store) *fixture {
	f := &fixture{t: t, requests: new(atomic.Int32)}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, f.requests.Add(1)) }))
	t.Cleanup(service.Close)
	cat := storetest.Catalog(t, db, storetest.NoIndex{})
	f.url, f.Gate = service.URL, toolcall.New(toolcall.Options{Catalog: cat, Storage: db, Events: events.NewLog(db), Box: storetest.Box, HTTP: httpcall.New()})
	var err error
	f.key, _, err = cat.CreateKey(t.Context(), catalog.ServerKey, catalog.KeySpec{
		Name: "app", Permissions: []catalog.Permission{catalog.MayCall}, Attributes: map[string]string{"account": "42"},
	})
	check(t, err)
	return f
}

// define adds the tool "do", bound to "METHOD /path" unless that is empty.
func (f *fixture) define(request, policy string) {
	f.t.Helper()
	def := catalog.Definition{Name: "do", Parameters: []byte(
		`{"properties":{"n":{"type":"integer"},"account":{"type":"integer"},"ok":{"type":"boolean"}},"required":["n"]}`)}
	if method, path, bound := strings.Cut(request, " "); bound {
		def.HTTP = &catalog.HTTPBinding{Method: method, URL: f.url + path}
	}
	var p catalog.Policy
	check(f.t, json.Unmarshal([]byte(policy), &p))
	_, err := f.Catalog.Create(f.t.Context(), catalog.ServerKey, def, p)
	check(f.t, err)
}

func (f *fixture) call(req toolcall.Request) *toolcall.Result {
	f.t.Helper()
	r, err := f.Call(f.t.Context(), f.key, &req)
	check(f.t, err)
	return r
}

func do(arguments string) toolcall.Request {
	return toolcall.Request{Tool: "do", Arguments: []byte(arguments)}
}

// outcome is a result's category, or else its status.
func outcome(r *toolcall.Result) string {
	if r.Error != nil {
		return string(r.Error.Category)
	}
	return string(r.Status)
}

func (f *fixture) events() []*events.Event {
	all, err := f.Events.List(f.t.Context(), events.Query{}, 1<<62, 100)
	check(f.t, err)
	return all
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCalls(t *testing.T) {
	const quick = `{"timeout_seconds":0.05}`
	for _, tt := range []struct {
		name, request, policy, arguments string
		want                             string
		requests                         int32
		says                             string
	}{
		{"numbers stay exact", "POST /", `{}`, `{"n":9007199254740993}`, "ok", 1, `{"n":9007199254740993}`},
		{"a raw string is repaired without loss", "GET /", `{}`, `"{\"n\":\"42\",\"ok\":\"false\",\"account\":null}"`, "ok", 1, "ok=false"},
		{"3.7 never becomes 3", "GET /", `{}`, `{"n":3.7}`, "schema", 0, "n: "},
		{"repaired arguments are validated in full", "GET /", `{}`, `{"ok":"true"}`, "schema", 0, "Correct the arguments"},
		{"broken JSON is the model's to mend", "GET /", `{}`, `"{\"n\":"`, "schema", 0, "Correct the arguments"},
		{"a model cannot pick the account", "POST /", `{"bind":{"account":"key.account"}}`, `{"n":1,"account":7}`, "ok", 1, `"account":42`},
		{"a missing bound value denies", "GET /", `{"bind":{"account":"context.user"}}`, `{"n":1,"account":7}`, "auth", 0, "context.user"},
		{"an ownership rule", "GET /", `{"rules":[{"require":"string(args.n) == key.account"}]}`, one, "auth", 0, "breaks the rule"},
		{"a rule that holds", "GET /", `{"rules":[{"require":"args.n != 9007199254740992"}]}`, `{"n":9007199254740993}`, "ok", 1, ""},
		{"a rule that errs denies", "GET /", `{"rules":[{"require":"context.role != 'guest'"}]}`, one, "auth", 0, "could not be checked"},
		{"a business rule", "GET /", `{"rules":[{"kind":"business_rule","require":"args.n > 1","message":"n must pass 1"}]}`, one, "business_rule", 0, "n must pass 1"},
		{"a read is retried", "GET /flaky", `{}`, one, "ok", 2, ""},
		{"a write is not", "POST /flaky", `{}`, one, "upstream", 1, "503"},
		{"a wait past the timeout is not begun", "GET /busy", `{}`, one, "transient", 1, "later"},
		{"an upstream error keeps its reason", "GET /missing", `{}`, one, "not_found", 1, "no such order"},
		{"a read times out", "GET /", quick, one, "timeout", 1, "50ms"},
		{"a write that timed out may have been done", "POST /", quick, one, "outcome_unknown", 1, "do not call it again"},
		{"a flood is cut off", "GET /flood", `{}`, one, "ok", 1, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			f := open(t, storetest.Memory(t))
			f.define(tt.request, tt.policy)
			if tt.policy == quick {
				f.script(func(ctx context.Context) (*executor.Reply, error) {
					<-ctx.Done()
					return nil, executor.Interrupted.Failf("no answer")
				})
			}
			r := f.call(do(tt.arguments))
			equal(t, []any{tt.want, tt.requests}, []any{outcome(r), f.requests.Load()})
			if !strings.Contains(r.Content, tt.says) {
				t.Errorf("%q is not in %q", tt.says, r.Content)
			}
			all := f.events()
			equal(t, []any{1, r.ID, r.Error == nil}, []any{len(all), all[0].CallID, all[0].Success})
		})
	}
}

func TestAnUnknownNameSuggests(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("GET /", `{}`)
	equal(t, `there is no tool named "D_o"; the nearest is do`, f.call(toolcall.Request{Tool: "D_o"}).Error.Message)
	equal(t, `there is no tool named "fly"; the tools on offer are do`, f.call(toolcall.Request{Tool: "fly", Offered: []string{"do@1", "gone@1"}}).Error.Message)
}

func TestAClientRunToolIsSuggestedOnlyToWhoCanRunIt(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("", `{}`)
	equal(t, `there is no tool named "D_o"; the nearest is do`, f.call(toolcall.Request{Tool: "D_o"}).Error.Message)
	equal(t, `there is no tool named "D_o"`, f.call(toolcall.Request{Tool: "D_o", ServerOnly: true}).Error.Message)
}

func TestACredentialGoesOnlyUpstream(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("GET /", `{}`)
	_, err := f.Catalog.SetCredential(t.Context(), catalog.ServerKey, catalog.Target{Name: catalog.TypedSource}, catalog.Credential{Type: "bearer", Secret: "hunter2hunter2"})
	check(t, err)
	dry := do(`{"n":1}`)
	dry.DryRun = true
	described, echoed := f.call(dry), f.call(do(`{"n":1}`))
	export, err := f.Catalog.Snapshot().Export(t.Context())
	check(t, err)
	shown, _ := json.Marshal([]any{described, echoed, f.events(), export})
	if described.Request.Headers["Authorization"] == "" || len(strings.Fields(echoed.Content)) != 2 || f.requests.Load() != 1 ||
		strings.Contains(string(shown), "hunter2") || strings.Contains(string(shown), "credentials") {
		t.Errorf("got %s", shown)
	}
}

func TestTheBreakerOpensOnOutagesAlone(t *testing.T) {
	for path, want := range map[string]int32{"/down": 2, "/missing": 4} {
		f := open(t, storetest.Memory(t))
		f.define("GET "+path, `{"attempts":1,"breaker_failures":2}`)
		for range 4 {
			f.call(do(`{"n":1}`))
		}
		equal(t, want, f.requests.Load())
		stats, err := f.Events.Failing(t.Context(), time.Now(), 5)
		check(t, err)
		equal(t, []any{"do", int64(4), int64(4)}, []any{stats[0].Tool, stats[0].Calls, stats[0].Failed})
	}
}

type panicking struct{ executor.Executor }

func TestAPanicIsAResult(t *testing.T) {
	f := open(t, storetest.Memory(t))
	f.define("POST /", `{}`)
	f.HTTP = panicking{}
	equal(t, "internal", outcome(f.call(do(`{"n":1}`))))
}

// race calls f from several goroutines, each with one of two servers of one database.
func race(t *testing.T, openStore func() *store.Store, request, policy string) (first *fixture, all func(func(*fixture))) {
	first = open(t, openStore())
	first.define(request, policy)
	second := open(t, openStore())
	second.key = first.key
	return first, func(f func(*fixture)) {
		var wg sync.WaitGroup
		for i := range 12 {
			wg.Go(func() { f([]*fixture{first, second}[i%2]) })
		}
		wg.Wait()
	}
}

func TestAQuotaAllowsExactlyItsCalls(t *testing.T) {
	storetest.Each(t, func(t *testing.T, openStore func() *store.Store) {
		f, all := race(t, openStore, "POST /", `{"quota":{"calls":5,"seconds":31622400}}`)
		all(func(f *fixture) { f.call(do(`{"n":1}`)) })
		equal(t, 5, f.requests.Load())
		equal(t, "limit", outcome(f.call(do(`{"n":1}`))))
		series, err := f.Events.Series(t.Context(), time.Now().Add(-time.Minute), 24*time.Hour)
		check(t, err)
		equal(t, 7, series[len(series)-1].Calls)
	})
}

func TestAnIdempotencyKeyRunsOneCall(t *testing.T) {
	storetest.Each(t, func(t *testing.T, openStore func() *store.Store) {
		f, all := race(t, openStore, "POST /", `{}`)
		req := do(`{"n":1,"ok":true}`)
		req.IdempotencyKey = "once"
		all(func(f *fixture) {
			if _, err := f.Call(t.Context(), f.key, new(req)); err != nil && !catalog.Conflict.Is(err) {
				t.Error(err)
			}
		})
		req.Arguments = []byte(`{"ok":true, "n":1}`)
		equal(t, true, strings.Contains(f.call(req).Content, f.key.ID+":once"))
		equal(t, 1, f.requests.Load())

		req.Arguments = []byte(`{"n":2}`)
		_, err := f.Call(t.Context(), f.key, &req)
		equal(t, true, catalog.Invalid.Is(err))
		f.key = catalog.ServerKey
		equal(t, "ok", outcome(f.call(req)))
	})
}
