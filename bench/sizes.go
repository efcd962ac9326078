package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"toolcrib/catalog"
	"toolcrib/router"
)

// sizes prints how a server on one thread fares as the catalog grows.
func sizes() {
	header("tools, one thread", "restart, s", "idle, MB", "select p50, ms", "against 1,000 tools", "p50 for 1% of them", "publish p50, ms", "slowest selection meanwhile, ms")
	small := database{data: newDataFolder()}
	small.grow(1000)
	base := small.serve(oneThread)
	defer base.stop()
	eachDatabase(func(d database) {
		for _, tools := range []int{1000, 10_000, 30_000, 300_000} {
			// The two databases differ little, so one of them does for some sizes.
			if tools > *mostTools || d.url != "" && tools == 10_000 || d.url == "" && tools == 300_000 {
				continue
			}
			d.grow(tools)
			measureSize(fmt.Sprintf("%s, %s", thousands(tools), d.title), base, d)
			if d.url != "" {
				built := indexVectors(d)
				measureSize(fmt.Sprintf("%s, pgvector (first start %.0f s)", thousands(tools), built.Seconds()), base, d, inPgvector)
				// Building the index anew is much quicker than growing it.
				runSQL(d.url, `DO $$ BEGIN EXECUTE (SELECT 'DROP INDEX ' || indexname FROM pg_indexes WHERE indexdef LIKE '%hnsw%'); END $$`)
			}
		}
	})
}

func thousands(n int) string { return fmt.Sprintf("%d,000", n/1000) }

// indexVectors times the start that builds pgvector's index.
func indexVectors(d database) time.Duration {
	runSQL(d.url, "VACUUM ANALYZE")
	start := time.Now()
	defer d.serve(inPgvector, "PGOPTIONS=-c maintenance_work_mem=1GB").stop()
	return time.Since(start)
}

func measureSize(title string, base *server, d database, env ...string) {
	start := time.Now()
	s := d.serve(append(env, oneThread)...)
	defer s.stop()
	restart := time.Since(start)
	time.Sleep(time.Second)
	idle := s.megabytes("VmRSS")
	p50 := inTurns(s.selectionTime, base.selectionTime)
	rare := median(100, s.selector(router.Request{Filter: catalog.Filter{Tags: []string{rareTag}}}))
	publish, slowest := s.publishing()
	fmt.Printf("| %s | %.2f | %.0f | %.1f | %.1fx | %.1f | %.1f | %.0f |\n", title, restart.Seconds(), idle, p50[0], p50[0]/p50[1], rare, publish, slowest)
}

// megabytes reads a measure of memory from /proc.
func (s *server) megabytes(field string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)) * 1024 / 1e6
}

var requestsSent atomic.Int64

// neverSeen returns the next of the timed requests, spaced as it has not been before, so that no
// cache knows it.
func neverSeen() string {
	n := requestsSent.Add(1)
	spaces := strings.NewReplacer("0", " ", "1", "\t").Replace(strconv.FormatInt(n, 2))
	return strings.Replace(freshRequests()[n%timedRequests].Query, " ", spaces, 1)
}

// selector returns a function that makes a selection for a never-seen request.
func (s *server) selector(req router.Request) func() {
	return func() {
		req := req
		req.Query = neverSeen()
		s.post("/v1/select", must(json.Marshal(req)))
	}
}

// publishing returns the median time from sending a new tool until a selection has returned it, and
// the slowest selection of another client, which asks every 5 ms meanwhile.
func (s *server) publishing() (publish, slowest float64) {
	var times []float64
	var stop atomic.Bool
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ; !stop.Load(); time.Sleep(5 * time.Millisecond) {
			times = append(times, median(1, s.selector(router.Request{})))
		}
	}()
	publish = median(21, func() {
		name := fmt.Sprint("published_", time.Now().UnixNano())
		s.post("/v1/tools", fmt.Appendf(nil, `{"name":%q,"description":"Order firewood for the sauna, as %[1]s does."}`, name))
		if !strings.Contains(string(s.post("/v1/select", fmt.Appendf(nil, `{"query":"use %s"}`, name))), name) {
			log.Panicf("%s is not selected", name)
		}
	})
	stop.Store(true)
	<-done
	return publish, slices.Max(times)
}

// cores prints how many never-seen requests a second one core and two answer. The clients run on
// the same two cores.
func cores() {
	d := database{data: newDataFolder()}
	d.grow(1000)
	header("1,000 tools, 8 clients", "selections a second")
	one, two := d.serve(oneThread), d.serve("GOMAXPROCS=2")
	defer one.stop()
	defer two.stop()
	rate := func(s *server) func() float64 {
		return func() float64 { return throughput(8, s.selector(router.Request{})) }
	}
	rates := inTurns(rate(one), rate(two))
	row("One thread", "%.0f", rates[0])
	row("Two cores", "%.0f", rates[1])
}
