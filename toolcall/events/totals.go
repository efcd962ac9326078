package events

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Cell is one sum over one period: a minute for all tools together, whose name is empty, or an
// hour for one tool.
type Cell struct {
	Tool   string
	At     int64 // when the period starts, in Unix milliseconds
	Metric string
}

// A quantity is counted in buckets that each end a fifth higher than the last, so that servers'
// counts add up, and a percentile is at most that much too high.
const bucketRatio = 1.2

func bucket(quantity string, value float64) string {
	return quantity + ":" + strconv.Itoa(int(math.Ceil(math.Log(max(value, 1))/math.Log(bucketRatio))))
}

func (e *Event) addTo(totals map[Cell]int64) {
	add := func(metric string, n int) {
		if n > 0 {
			totals[Cell{"", e.Start.Truncate(time.Minute).UnixMilli(), metric}] += int64(n)
		}
		if n > 0 && e.Tool != "" {
			totals[Cell{e.Tool, e.Start.Truncate(time.Hour).UnixMilli(), metric}] += int64(n)
		}
	}
	add("calls", 1)
	add("retries", e.Attempts-1)
	if !e.Success {
		add("failed", 1)
		add("error:"+e.Category, 1)
	}
	if e.Truncated {
		add("truncated", 1)
	}
	if e.Success || e.Attempts > 0 { // a refusal says nothing of the tool's speed
		add(bucket("us", e.DurationMS*1000), 1)
		add(bucket("bytes", float64(e.OutputBytes)), 1)
	}
}

// Selected counts a selection.
func (l *Log) Selected(took time.Duration, tokensSaved int, degraded bool) {
	l.selected(tokensSaved, degraded)
	at := time.Now().Truncate(time.Minute).UnixMilli()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.totals[Cell{"", at, "selections"}]++
	l.totals[Cell{"", at, "tokens_saved"}] += int64(tokensSaved)
	l.totals[Cell{"", at, bucket("select_us", float64(took.Microseconds()))}]++
}

// Stats sum up calls. The percentiles may be up to a fifth too high.
type Stats struct {
	Calls          int64            `json:"calls"`
	Failed         int64            `json:"failed"`
	SuccessRate    float64          `json:"success_rate"`
	Errors         map[string]int64 `json:"errors" doc:"By category."`
	Retries        int64            `json:"retries"`
	Truncations    int64            `json:"truncations"`
	LoopTriggers   int64            `json:"loop_triggers"`
	P95MS          float64          `json:"p95_ms"`
	P95OutputBytes int64            `json:"p95_output_bytes"`
}

// ToolStats are one tool's.
type ToolStats struct {
	Tool string `json:"tool"`
	Stats
}

// A Period sums up all calls and selections from its start until the next one's.
type Period struct {
	Start time.Time `json:"start"`
	Stats
	Selections     int64   `json:"selections"`
	SelectionP95MS float64 `json:"selection_p95_ms"`
	TokensSaved    int64   `json:"tokens_saved"`
}

// sums are by metric.
type sums map[string]int64

func (s sums) stats() Stats {
	stats := Stats{
		Calls: s["calls"], Failed: s["failed"], Errors: map[string]int64{}, Retries: s["retries"], Truncations: s["truncated"],
		LoopTriggers: s["error:loop_detected"], P95MS: s.p95("us") / 1000, P95OutputBytes: int64(s.p95("bytes")),
	}
	if stats.Calls > 0 {
		stats.SuccessRate = 1 - float64(stats.Failed)/float64(stats.Calls)
	}
	for metric, n := range s {
		if category, ok := strings.CutPrefix(metric, "error:"); ok {
			stats.Errors[category] = n
		}
	}
	return stats
}

func (s sums) p95(quantity string) float64 {
	counts, total := map[int]int64{}, int64(0)
	for metric, n := range s {
		if digits, ok := strings.CutPrefix(metric, quantity+":"); ok {
			i, _ := strconv.Atoi(digits)
			counts[i], total = n, total+n
		}
	}
	left := (total*95 + 99) / 100
	for _, i := range slices.Sorted(maps.Keys(counts)) {
		if left -= counts[i]; left <= 0 {
			return math.Round(math.Pow(bucketRatio, float64(i)))
		}
	}
	return 0
}

// grouped returns the sums of some tools, by tool and period.
func (l *Log) grouped(ctx context.Context, tools []string, since time.Time, step time.Duration) (map[Cell]sums, error) {
	l.flushToRead(ctx)
	totals, err := l.storage.Totals(ctx, tools, since, step)
	groups := map[Cell]sums{}
	for cell, n := range totals {
		group := Cell{Tool: cell.Tool, At: cell.At}
		if groups[group] == nil {
			groups[group] = sums{}
		}
		groups[group][cell.Metric] = n
	}
	return groups, err
}

// ByTool returns the stats of some tools, in the same order, from the hour of since on.
func (l *Log) ByTool(ctx context.Context, tools []string, since time.Time) ([]ToolStats, error) {
	groups, err := l.grouped(ctx, tools, since.Truncate(time.Hour), 0)
	stats := make([]ToolStats, len(tools))
	for i, tool := range tools {
		stats[i] = ToolStats{tool, groups[Cell{Tool: tool}].stats()}
	}
	return stats, err
}

// Failing returns the stats of the tools that have failed most, from the hour of since on.
func (l *Log) Failing(ctx context.Context, since time.Time, limit int) ([]ToolStats, error) {
	l.flushToRead(ctx)
	tools, err := l.storage.Failing(ctx, since.Truncate(time.Hour), limit)
	if err != nil {
		return nil, err
	}
	return l.ByTool(ctx, tools, since)
}

// Series returns every period of one step, which is whole minutes, from since until now. Whole
// hours are much the faster.
func (l *Log) Series(ctx context.Context, since time.Time, step time.Duration) ([]Period, error) {
	first := since.UnixMilli() / step.Milliseconds() * step.Milliseconds()
	groups, err := l.grouped(ctx, []string{""}, time.UnixMilli(first), step)
	var series []Period
	for at := first; at <= time.Now().UnixMilli(); at += step.Milliseconds() {
		s := groups[Cell{At: at}]
		series = append(series, Period{time.UnixMilli(at).UTC(), s.stats(), s["selections"], s.p95("select_us") / 1000, s["tokens_saved"]})
	}
	return series, err
}
