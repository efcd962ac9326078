package main

import (
	"fmt"
	"math"
	"os"
	"strings"
)

const chartFile = "docs/images/recall-latency.svg"

// What the parts recall and latency have measured, by router.
var meanRecall, medianLatency = map[string]float64{}, map[string]float64{}

// chart draws recall against latency, if both have been measured in this run.
func chart() {
	const left, right, top, bottom = 60, 620, 20, 320
	x := func(ms float64) float64 { return left + (right-left)*math.Log(ms/0.3)/math.Log(40/0.3) }
	y := func(recall float64) float64 { return bottom - (bottom-top)*(recall-60)/40 }
	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 370" font-family="sans-serif" font-size="12" fill="#333">`)
	draw(`<title>Recall against latency</title><rect width="640" height="370" fill="#fff"/>`)
	for recall := 60.0; recall <= 100; recall += 10 {
		draw(`<path d="M%d %.0fH%d" stroke="#ddd"/><text x="%d" y="%.0f" text-anchor="end">%.0f</text>`, left, y(recall), right, left-8, y(recall)+4, recall)
	}
	for _, ms := range []float64{0.5, 1, 2, 5, 10, 20} {
		draw(`<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle">%g</text>`, x(ms), top, bottom, bottom+16, ms)
	}
	draw(`<text x="340" y="360" text-anchor="middle">A never-seen request at 1,000 tools: p50 in ms, on one thread</text>`)
	draw(`<text transform="translate(18 170) rotate(-90)" text-anchor="middle">Recall@10 in %%, mean of six sets</text>`)
	for i, name := range append([]string{"Toolcrib"}, peers(allPeers...)...) {
		if meanRecall[name] == 0 || medianLatency[name] == 0 {
			fmt.Println("Run the parts recall and latency with this one.")
			return
		}
		colour := "#777"
		if i == 0 {
			colour = "#1f5fd0"
		}
		draw(`<g fill="%s" transform="translate(%.0f %.0f)"><circle r="4"/><text x="8" y="4">%s</text></g>`, colour, x(medianLatency[name]), y(meanRecall[name]), name)
	}
	check(os.WriteFile(chartFile, []byte(svg.String()+"</svg>\n"), 0o644))
	fmt.Println("Wrote", chartFile)
}
