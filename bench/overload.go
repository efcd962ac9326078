package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A flood is clients that send one kind of request with one key, as fast as they are answered.
type flood struct {
	title   string
	clients int
	path    string
	body    func(n int64) string
	unknown bool // the key
}

// overload prints how one key's never-seen selections fare while another key floods the server, how
// soon the flood's refusals come, and the server's peak memory. The flood shares its two cores.
func overload() {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if must(io.Copy(io.Discard, r.Body)); r.Method == http.MethodPost { // a model that takes its time
			<-r.Context().Done()
		}
		fmt.Fprint(w, "shipped")
	}))
	defer service.Close()
	data := newDataFolder()
	s := serve(data)
	s.load("scale", 1000)
	s.post("/v1/tools", fmt.Appendf(nil, `{"name": "get_order", "http": {"method": "GET", "url": %q}}`, service.URL))
	s.stop()

	numbered := func(format string) func(int64) string { return func(n int64) string { return fmt.Sprintf(format, n) } }
	large := `{"query": "` + strings.Repeat("where is my order ", 8<<20/19) + `"}`
	tools := func(n int64) string {
		var lines strings.Builder
		for i := range 500 {
			fmt.Fprintf(&lines, `{"name": "tool_%d_%d", "description": "Reads record %[2]d of ledger %[1]d."}`+"\n", n, i)
		}
		return lines.String()
	}
	header("another key's flood", "selection p50, ms", "p99", "served", "refused", "refusal p50, ms", "peak MB")
	for _, f := range []flood{
		{title: "None"},
		{"3,000 clients selecting", 3000, "/v1/select", numbered(`{"query": "where is order %d"}`), false},
		{"64 sending 8 MB selections", 64, "/v1/select", func(int64) string { return large }, false},
		{"3,000 calling", 3000, "/v1/calls", func(int64) string { return `{"tool": "get_order"}` }, false},
		{"3,000 calling unknown tools", 3000, "/v1/calls", numbered(`{"tool": "get_order_%d"}`), false},
		{"500 starting background runs", 500, "/v1/runs", numbered(`{"input": "find order %d", "background": true}`), false},
		{"64 importing 500 tools each", 64, "/v1/imports?source=flood", tools, false},
		{"500 with an unknown key", 500, "/v1/select", numbered(`{"query": "order %d"}`), true},
	} {
		folder := newDataFolder()
		check(os.CopyFS(folder, os.DirFS(data)))
		f.measure(serve(folder, "GOMAXPROCS=2", "TOOLCRIB_MODEL=slow", "TOOLCRIB_MODEL_URL="+service.URL+"/v1"))
	}
}

func (f flood) measure(s *server) {
	defer s.stop()
	key := s.newKey("admin", "select", "call", "run").Key
	if f.unknown {
		key = "no-such-key"
	}
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: f.clients, ExpectContinueTimeout: time.Minute}}
	defer client.CloseIdleConnections()
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Second)
	defer stop()

	var sent, served atomic.Int64
	refusals := make([][]float64, f.clients)
	var clients sync.WaitGroup
	for i := range f.clients {
		clients.Go(func() {
			for ctx.Err() == nil {
				body, status := f.body(sent.Add(1)), 0
				switch took := median(1, func() { status, _ = s.tryWith(ctx, client, key, f.path, body) }); status {
				case 0:
				case http.StatusOK:
					served.Add(1)
				case http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusServiceUnavailable:
					refusals[i] = append(refusals[i], took)
					time.Sleep(250 * time.Millisecond) // sooner than it was told
				default:
					log.Panicf("%s: status %d", f.title, status)
				}
			}
		})
	}
	var times []float64
	for time.Sleep(time.Second); ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		times = append(times, median(1, func() { s.post("/v1/select", fmt.Appendf(nil, `{"query": "the weather in %d days"}`, len(times))) }))
	}
	clients.Wait()

	refused := slices.Concat(refusals...)
	fmt.Printf("| %s | %.1f | %.1f | %d | %d | %.1f | %.0f |\n", f.title, atRank(times, 50), atRank(times, 99), served.Load(), len(refused), atRank(refused, 50), s.megabytes("VmHWM"))
}

// atRank returns a percentile, or 0 of no values.
func atRank(values []float64, percent int) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)*percent/100]
}
