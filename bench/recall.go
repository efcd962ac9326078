package main

import (
	"math"
	"path/filepath"
	"slices"

	"toolcrib/router"
	"toolcrib/router/eval"
)

var labelledSets = []string{"metatool-single", "metatool-multi", "bfcl-live", "sgd", "seal-tools", "toolbench"}

// recall prints recall@10 on each labelled set.
func recall() {
	var hybrid, cosine []float64
	for _, set := range labelledSets {
		func() {
			s := serve(newDataFolder())
			defer s.stop()
			s.load(set, math.MaxInt)
			cases := lastMessages(readCases(routingFile(set, "queries.jsonl")))
			hybrid = append(hybrid, s.evaluate(cases, router.Hybrid).RecallAt10)
			cosine = append(cosine, s.evaluate(cases, router.Cosine).RecallAt10)
		}()
	}
	header(slices.Concat([]string{"recall@10, %"}, labelledSets, []string{"mean"})...)
	recallRow("Toolcrib, last message alone", hybrid)
	recallRow("Toolcrib, `ranking=cosine`", cosine)
	for _, peer := range peers("toolpick", "ratel-hybrid", "cosine") {
		var rates []float64
		for _, set := range labelledSets {
			rates = append(rates, runPeer[eval.Report]("quality", "--peer", peer, "--set", routingFile(set, ""),
				"--cache", filepath.Join(*envDir, "vectors.sqlite")).RecallAt10)
		}
		recallRow(peer, rates)
	}
}

func lastMessages(cases []eval.Case) []eval.Case {
	cases = slices.Clone(cases)
	for i := range cases {
		cases[i].Messages = nil
	}
	return cases
}

func recallRow(title string, rates []float64) {
	var percents []float64
	var mean float64
	for _, rate := range rates {
		percents = append(percents, 100*rate)
		mean += 100 * rate / float64(len(rates))
	}
	row(title, "%.1f", append(percents, mean)...)
}
