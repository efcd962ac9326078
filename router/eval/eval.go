// Package eval measures a router on requests whose right tools are known.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"toolcrib/router"
)

const (
	k         = 10
	maxMisses = 10
)

// A Report holds means over the cases that need a tool. Rates are from 0 to 1.
type Report struct {
	Queries      int     `json:"queries"`
	WithoutTools int     `json:"without_tools"` // cases that need no tool, which are not scored
	RecallAt5    float64 `json:"recall@5"`
	RecallAt10   float64 `json:"recall@10"`
	CompleteAt10 float64 `json:"complete@10"`
	NDCGAt10     float64 `json:"ndcg@10"`
	P50          float64 `json:"p50_ms"`
	P95          float64 `json:"p95_ms"`
	TokensSaved  float64 `json:"tokens_saved"`
	Degraded     int     `json:"degraded"` // cases answered without the encoder
	Misses       []Miss  `json:"misses"`   // the worst few
}

// A Miss is a case whose tools were not all among the first ten.
type Miss struct {
	ID      string   `json:"id"`
	Query   string   `json:"query"`
	Missing []string `json:"missing"`
	Found   []string `json:"found"` // the first three that were selected
	recall  float64
}

// A Selector answers one request.
type Selector func(context.Context, *router.Request) (*router.Selection, error)

// Train sends each case that names a tool as feedback.
func Train(ctx context.Context, cases []Case, send func(context.Context, *router.Feedback) error) error {
	for _, c := range cases {
		if len(c.Tools) == 0 {
			continue
		}
		if err := send(ctx, &router.Feedback{Ask: c.Ask(), Tools: c.Tools}); err != nil {
			return fmt.Errorf("case %s: %w", c.ID, err)
		}
	}
	return nil
}

// Run asks for ten tools for each case, one at a time.
func Run(ctx context.Context, cases []Case, ranking router.Ranking, selectTools Selector) (*Report, error) {
	r := &Report{Misses: []Miss{}}
	var times []time.Duration
	for _, c := range cases {
		if len(c.Tools) == 0 {
			r.WithoutTools++
			continue
		}
		start := time.Now()
		s, err := selectTools(ctx, &router.Request{Ask: c.Ask(), K: k, Ranking: ranking})
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", c.ID, err)
		}
		times = append(times, time.Since(start))
		r.add(c, s)
	}
	if r.Queries == 0 {
		return nil, errors.New(`no case names a tool: list each one's right tools in "tools"`)
	}

	for _, sum := range []*float64{&r.RecallAt5, &r.RecallAt10, &r.CompleteAt10, &r.NDCGAt10, &r.TokensSaved} {
		*sum = math.Round(*sum/float64(r.Queries)*1e4) / 1e4
	}
	slices.Sort(times)
	percentile := func(p int) float64 { return float64(times[(len(times)*p+99)/100-1].Microseconds()) / 1000 }
	r.P50, r.P95 = percentile(50), percentile(95)
	slices.SortStableFunc(r.Misses, func(a, b Miss) int { return cmp.Compare(a.recall, b.recall) })
	r.Misses = r.Misses[:min(len(r.Misses), maxMisses)]
	return r, nil
}

// add adds one case to the report's sums.
func (r *Report) add(c Case, s *router.Selection) {
	matches := s.Matches[:min(len(s.Matches), k)]
	var in5, gain, idealGain float64
	var missing []string
	for i, label := range c.Tools {
		if i < k {
			idealGain += discount(i)
		}
		rank := slices.IndexFunc(matches, func(m router.Match) bool { return m.Name == label || m.OriginalName == label })
		if rank < 0 {
			missing = append(missing, label)
			continue
		}
		gain += discount(rank)
		if rank < 5 {
			in5++
		}
	}

	labels := float64(len(c.Tools))
	recall := 1 - float64(len(missing))/labels
	r.Queries++
	r.RecallAt5 += in5 / labels
	r.RecallAt10 += recall
	r.NDCGAt10 += gain / idealGain
	if s.Tokens.Catalog > 0 {
		r.TokensSaved += 1 - float64(s.Tokens.Selected)/float64(s.Tokens.Catalog)
	}
	if s.Degraded {
		r.Degraded++
	}
	if len(missing) == 0 {
		r.CompleteAt10++
		return
	}
	miss := Miss{ID: c.ID, Query: c.Query, Missing: missing, Found: []string{}, recall: recall}
	for _, m := range matches[:min(len(matches), 3)] {
		miss.Found = append(miss.Found, m.Name)
	}
	r.Misses = append(r.Misses, miss)
}

func discount(rank int) float64 { return 1 / math.Log2(float64(rank+2)) }
