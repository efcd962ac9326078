package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolcrib/router"
	"toolcrib/router/eval"
)

var labelledSets = []string{"metatool-single", "metatool-multi", "bfcl-live", "sgd", "seal-tools", "toolbench"}

// withTools calls f with a server that holds a set's tools.
func withTools(set string, f func(*server), env ...string) {
	s := serve(newDataFolder(), env...)
	defer s.stop()
	s.load(set, math.MaxInt)
	f(s)
}

// recall prints recall@10 on each labelled set.
func recall() {
	var full, alone, cosine, remote []float64
	for _, set := range labelledSets {
		withTools(set, func(s *server) {
			cases := readCases(routingFile(set, "queries.jsonl"))
			full = append(full, s.evaluate(cases, router.Hybrid).RecallAt10)
			alone = append(alone, s.evaluate(lastMessages(cases), router.Hybrid).RecallAt10)
			cosine = append(cosine, s.evaluate(cases, router.Cosine).RecallAt10)
		})
		withPostgres(func(d database) {
			s := d.serve(inPgvector)
			defer s.stop()
			s.load(set, math.MaxInt)
			remote = append(remote, s.evaluate(readCases(routingFile(set, "queries.jsonl")), router.Hybrid).RecallAt10)
		})
	}
	header(slices.Concat([]string{"recall@10, %"}, labelledSets, []string{"mean"})...)
	recallRow("Toolcrib", full)
	recallRow("Toolcrib, `--vector-search=pgvector`", remote)
	recallRow("Toolcrib, last message alone", alone)
	recallRow("Toolcrib, `ranking=cosine`", cosine)
	for _, peer := range peers(append(allPeers, "cosine")...) {
		var rates []float64
		for _, set := range labelledSets {
			rates = append(rates, peerQuality(peer, set).RecallAt10)
		}
		recallRow(peer, rates)
	}
}

type quality struct {
	eval.Report
	Followup, New eval.Report
}

func peerQuality(peer, set string) quality {
	return runPeer[quality]("quality", "--peer", peer, "--set", routingFile(set, ""), "--cache", filepath.Join(*envDir, "vectors.sqlite"))
}

// apis prints recall@10 on our own model-labelled requests for four real APIs.
func apis() {
	documents := [][2]string{
		{"stripe", "openapi/stripe-2022.yaml"}, {"gitea", "openapi/gitea.json"}, {"asana", "openapi/asana.yaml"}, {"github", "toollists/mcp-github.json"},
	}
	header("recall@10, %", "all", "multi-step", "all, `ranking=cosine`")
	for _, document := range documents {
		func() {
			s := serve(newDataFolder())
			defer s.stop()
			s.post("/v1/imports?base_url=http://127.0.0.1:1&source="+document[0], must(os.ReadFile(filepath.Join(*dataDir, "inputs", document[1]))))
			cases := readCases("bench/requests/" + document[0] + ".jsonl")
			row(document[0], "%.1f", 100*s.evaluate(cases, router.Hybrid).RecallAt10,
				100*s.evaluate(ending(cases, "-multi"), router.Hybrid).RecallAt10, 100*s.evaluate(cases, router.Cosine).RecallAt10)
		}()
	}
}

func ending(cases []eval.Case, suffix string) []eval.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c eval.Case) bool { return !strings.HasSuffix(c.ID, suffix) })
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
	meanRecall[title] = mean
	row(title, "%.2f", append(percents, mean)...)
}
