package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"toolcrib/toolcall/events"
)

// calls prints what the guarded path adds to a loopback service, and how many calls it carries. The
// client and the service share the two cores with the server.
func calls() {
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"id":10452,"status":"shipped","items":[{"sku":"A-1","quantity":2}],"total":"19.90"}`)
	}))
	defer service.Close()
	s := serve(newDataFolder())
	defer s.stop()
	var made atomic.Int64
	caller := func(name, method string) func() {
		s.post("/v1/tools", fmt.Appendf(nil, `{"name":%q,"http":{"method":%q,"url":%q},
			"parameters":{"properties":{"id":{"type":"integer"}},"required":["id"]}}`, name, method, service.URL+"/orders/{id}"))
		return func() {
			made.Add(1)
			var result struct{ Status string }
			if check(json.Unmarshal(s.post("/v1/calls", fmt.Appendf(nil, `{"tool":%q,"arguments":{"id":10452}}`, name)), &result)); result.Status != "ok" {
				panic("a call failed")
			}
		}
	}
	header("calls", "p50, ms, one client", "a second, 32 clients")
	for _, way := range []struct {
		title string
		call  func()
	}{
		{"The service, directly", func() {
			resp, err := http.Get(service.URL + "/orders/10452")
			check(err)
			must(io.Copy(io.Discard, resp.Body))
			resp.Body.Close()
		}},
		{"A read through Toolcrib", caller("get_order", "GET")},
		{"A write through Toolcrib", caller("update_order", "POST")},
	} {
		fmt.Printf("| %s | %.3f | %.0f |\n", way.title, median(2000, way.call), throughput(32, way.call))
	}

	var stats struct{ Items []events.Period }
	check(json.Unmarshal(s.send(http.MethodGet, "/v1/stats", nil), &stats))
	for _, period := range stats.Items {
		made.Add(-period.Calls)
	}
	fmt.Printf("\nCalls without an event: %d\n", made.Load())
}

// median returns the median time of n runs, in milliseconds.
func median(n int, f func()) float64 {
	times := make([]float64, n)
	for i := range times {
		start := time.Now()
		f()
		times[i] = time.Since(start).Seconds() * 1000
	}
	slices.Sort(times)
	return times[n/2]
}

// throughput returns how often clients finish f in a second, over three seconds.
func throughput(clients int, f func()) float64 {
	var done atomic.Int64
	var wg sync.WaitGroup
	start := time.Now()
	for range clients {
		wg.Go(func() {
			for time.Since(start) < 3*time.Second {
				f()
				done.Add(1)
			}
		})
	}
	wg.Wait()
	return float64(done.Load()) / time.Since(start).Seconds()
}
