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
	medianLatency["Toolcrib"] = ourLatency("Toolcrib, one thread", 1000, oneThread)
	ourLatency("Toolcrib, one thread, AVX2 only", 1000, oneThread, avx2Only)
	ourLatency("Toolcrib, two cores", 1000, "GOMAXPROCS=2")
	duringImport(1000)
	for _, peer := range peers(allPeers...) {
		medianLatency[peer] = peerLatency(peer, 1000)
	}
	header("10,000 tools", "cold import, s", "p50, ms", "p95, ms")
	ourLatency("Toolcrib, one thread", 10_000, oneThread)
	for _, peer := range peers("ratel-hybrid", "ratel-semantic") { // the others slow down more
		peerLatency(peer, 10_000)
	}
}

func ourLatency(title string, tools int, env ...string) float64 {
	s := serve(newDataFolder(), env...)
	defer s.stop()
	start := time.Now()
	s.load("scale", tools)
	took := time.Since(start)
	report := s.evaluate(freshRequests(), router.Hybrid)
	row(title, "%.2f", took.Seconds(), report.P50, report.P95)
	return report.P50
}

func peerLatency(peer string, tools int) float64 {
	r := runPeer[struct {
		eval.Report
		Build float64 `json:"build_s"`
	}]("latency", "--peer", peer, "--tools", routingFile("scale", "tools.jsonl"), "--limit", fmt.Sprint(tools),
		"--queries", routingFile("toolbench", "queries.jsonl"), "--count", fmt.Sprint(timedRequests))
	row(peer, "%.2f", r.Build, r.P50, r.P95)
	return r.P50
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
	show := func(title string, ms map[string]float64) { row(title, "%.2f", ms["16"], ms["32"], ms["128"]) }
	program := build("./bench/encoder")
	ours := func(env ...string) (ms map[string]float64) {
		check(json.Unmarshal(output(env, program), &ms))
		return ms
	}
	show("Toolcrib", ours(oneThread))
	show("Toolcrib, AVX2 only", ours(oneThread, avx2Only))
	for _, model := range peers("model_quantized.onnx", "model.onnx") {
		show("ONNX Runtime, "+model, python[map[string]float64]("bench/encoder/onnx_runtime.py", filepath.Join(*envDir, "model", "onnx", model)))
	}
}
