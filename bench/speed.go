package main

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"toolcrib/router"
	"toolcrib/router/eval"
)

const timedRequests = 300

// freshRequests returns the first distinct requests of toolbench, as the peers' harness picks them.
var freshRequests = sync.OnceValue(func() []eval.Case {
	seen := map[string]bool{}
	return slices.DeleteFunc(readCases(routingFile("toolbench", "queries.jsonl")), func(c eval.Case) bool {
		defer func() { seen[c.Query] = true }()
		return seen[c.Query]
	})[:timedRequests]
})

// latency prints the time of a cold import, and of never-seen requests after it.
func latency() {
	header("1,000 tools", "cold import, s", "p50, ms", "p95, ms")
	coldLatency("Toolcrib, one thread, AVX2 only", 1000, oneThread, avx2Only).stop()
	coldLatency("Toolcrib, two cores", 1000, "GOMAXPROCS=2").stop()
	duringImport(1000)
	besidePeers(1000, peers(allPeers...))
	besidePeers(10_000, peers("ratel-hybrid", "ratel-semantic")) // the others slow down more
}

// coldLatency leaves the server running.
func coldLatency(title string, tools int, env ...string) *server {
	s := serve(newDataFolder(), env...)
	start := time.Now()
	s.load("scale", tools)
	took := time.Since(start)
	report := s.evaluate(freshRequests(), router.Hybrid)
	row(title, "%.2f", took.Seconds(), report.P50, report.P95)
	return s
}

// besidePeers times Toolcrib again right after each peer, since a machine's speed drifts.
func besidePeers(tools int, names []string) {
	header(thousands(tools)+" tools, one thread", "cold import, s", "p50, ms", "p95, ms", "Toolcrib's p50 just after", "ratio")
	s := coldLatency("Toolcrib", tools, oneThread)
	defer s.stop()
	var ours []float64
	for _, peer := range names {
		r := runPeer[struct {
			eval.Report
			Build float64 `json:"build_s"`
		}]("latency", "--peer", peer, "--tools", routingFile("scale", "tools.jsonl"), "--limit", fmt.Sprint(tools),
			"--queries", routingFile("toolbench", "queries.jsonl"), "--count", fmt.Sprint(timedRequests))
		after := s.selectionTime()
		row(peer, "%.2f", r.Build, r.P50, r.P95, after, r.P50/after)
		if ours = append(ours, after); tools == 1000 {
			medianLatency[peer], medianLatency["Toolcrib"] = r.P50, atRank(ours, 50)
		}
	}
}

// selectionTime is the median over the timed requests, none of which the server has seen as it is sent.
func (s *server) selectionTime() float64 {
	return median(timedRequests, func() {
		must(s.selectTools(context.Background(), &router.Request{Query: neverSeen()}))
	})
}

// inTurns takes each measure a few times, in turn so that drift hits them alike, and returns their medians.
func inTurns(measures ...func() float64) []float64 {
	taken, medians := make([][]float64, len(measures)), make([]float64, len(measures))
	for range 5 {
		for i, measure := range measures {
			taken[i] = append(taken[i], measure())
			medians[i] = atRank(taken[i], 50)
		}
	}
	return medians
}

// duringImport times an import while a client selects, 20 ms apart, from a small catalog.
func duringImport(tools int) {
	s := serve(newDataFolder(), "GOMAXPROCS=2")
	defer s.stop()
	s.load("sgd", tools)
	start, took := time.Now(), make(chan time.Duration, 1)
	go func() {
		s.load("scale", tools)
		took <- time.Since(start)
	}()
	var times []float64
	for requests := freshRequests(); len(took) == 0; time.Sleep(20 * time.Millisecond) {
		sent := time.Now()
		must(s.selectTools(context.Background(), &router.Request{Ask: requests[len(times)%len(requests)].Ask()}))
		times = append(times, time.Since(sent).Seconds()*1000)
	}
	slices.Sort(times)
	row("Toolcrib, two cores, selecting during the import", "%.2f", (<-took).Seconds(), times[len(times)/2], times[len(times)*95/100])
}

// encoderSpeed prints the time of one forward pass on one thread.
func encoderSpeed() {
	header("ms a pass", "16 tokens", "32", "128")
	program := build("./bench/encoder")
	ours := func(env ...string) (ms map[string]float64) {
		check(json.Unmarshal(output(env, program), &ms))
		return ms
	}
	t := table{cells: map[string][]float64{}}
	for range 5 { // in turns, as above
		take := func(title string, ms map[string]float64) { t.add(title, ms["16"], ms["32"], ms["128"]) }
		take("Toolcrib", ours(oneThread))
		take("Toolcrib, AVX2 only", ours(oneThread, avx2Only))
		for _, model := range peers("model_quantized.onnx", "model.onnx") {
			take("ONNX Runtime, "+model, python[map[string]float64]("bench/encoder/onnx_runtime.py", filepath.Join(*envDir, "model", "onnx", model)))
		}
	}
	for _, title := range t.rows {
		var byLength [3][]float64
		for i, ms := range t.cells[title] {
			byLength[i%3] = append(byLength[i%3], ms)
		}
		row(title, "%.2f", atRank(byLength[0], 50), atRank(byLength[1], 50), atRank(byLength[2], 50))
	}
}
