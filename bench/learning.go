package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"toolcrib/router"
	"toolcrib/router/eval"
)

// conversations prints recall on sgd by kind of turn, and how still the offered list stays.
func conversations() {
	withTools("sgd", func(s *server) {
		cases := readCases(routingFile("sgd", "queries.jsonl"))
		header("recall@5, %", "follow-ups", "changes of topic")
		row("Toolcrib", "%.1f", 100*s.evaluate(ending(cases, "-followup"), router.Hybrid).RecallAt5, 100*s.evaluate(ending(cases, "-new"), router.Hybrid).RecallAt5)
		for _, peer := range peers("toolpick", "ratel-hybrid") {
			q := peerQuality(peer, "sgd")
			row(peer, "%.1f", 100*q.Followup.RecallAt5, 100*q.New.RecallAt5)
		}
		header("k = 10", "later turns that leave the list untouched, %", "right tool on offer, %", "tools on offer")
		row("Passing `offered` back", "%.1f", s.replay(cases, true)...)
		row("Selecting anew, in any order", "%.1f", s.replay(cases, false)...)
	})
}

// replay selects at each user turn of each conversation. Only the last turn is labelled.
func (s *server) replay(cases []eval.Case, stable bool) []float64 {
	var turns, untouched, found, size float64
	for _, c := range cases {
		var last []string
		for i, m := range c.Messages {
			if m.Role != "user" {
				continue
			}
			req := &router.Request{Messages: c.Messages[:i+1]}
			if stable {
				req.Offered = last
			}
			offered := must(s.selectTools(context.Background(), req)).Offered
			if last != nil {
				turns++
				if slices.Equal(slices.Sorted(slices.Values(offered)), slices.Sorted(slices.Values(last))) {
					untouched++
				}
			}
			last = offered
		}
		size += float64(len(last))
		if slices.ContainsFunc(last, func(ref string) bool { return strings.HasPrefix(ref, c.Tools[0]+"@") }) {
			found++
		}
	}
	return []float64{100 * untouched / turns, 100 * found / float64(len(cases)), size / float64(len(cases))}
}

func (s *server) train(cases []eval.Case) {
	check(eval.Train(context.Background(), cases, func(_ context.Context, f *router.Feedback) error {
		s.post("/v1/feedback", must(json.Marshal(f)))
		return nil
	}))
}

// feedback prints recall after learning, also from wrong labels, and what learning costs a request.
func feedback() {
	const set = "metatool-single"
	cases, right := readCases(routingFile(set, "queries.jsonl")), readCases(routingFile(set, "train.jsonl"))
	var tools []string
	for _, c := range right {
		tools = append(tools, c.Tools...)
	}
	tools = slices.Compact(slices.Sorted(slices.Values(tools)))
	wrong, random := slices.Clone(right), rand.New(rand.NewPCG(1, 2))
	for i := 0; i < len(wrong); i += 10 {
		wrong[i].Tools = []string{tools[random.IntN(len(tools))]}
	}

	header("after 15,000 pieces of feedback", "recall@10, %")
	var latency *eval.Report
	withTools(set, func(s *server) {
		s.train(right)
		row("Toolcrib", "%.1f", 100*s.evaluate(cases, router.Hybrid).RecallAt10)
		s.load("scale", 1000-len(tools))
		latency = s.evaluate(freshRequests(), router.Hybrid)
	}, oneThread)
	withTools(set, func(s *server) {
		s.train(wrong)
		row("Toolcrib, a tenth of it for a random tool", "%.1f", 100*s.evaluate(cases, router.Hybrid).RecallAt10)
	})
	for _, peer := range peers("ratel-hybrid-usage") {
		row(peer, "%.1f", 100*peerQuality(peer, set).RecallAt10)
	}
	header("1,000 tools, one thread", "p50, ms", "p95, ms")
	row("Toolcrib, with that feedback", "%.2f", latency.P50, latency.P95)
}
