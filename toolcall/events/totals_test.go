package events_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"toolcrib/store"
	"toolcrib/store/storetest"
	"toolcrib/toolcall/events"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// threeDays returns a log of calls to three tools and to none, and those calls.
func threeDays(s *store.Store) (log *events.Log, calls []*events.Event) {
	log = events.NewLog(s)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		e := &events.Event{
			Tool: []string{"", "a", "b", "c"}[random.IntN(4)], Start: time.Now().Add(-time.Duration(random.Int64N(int64(72 * time.Hour)))),
			DurationMS: 100 * random.Float64(), OutputBytes: random.IntN(5000), Attempts: 1 + random.IntN(2), Success: random.IntN(2) == 0,
		}
		if !e.Success {
			e.Category = "timeout"
		}
		log.Add(e)
		calls = append(calls, e)
	}
	return log, calls
}

func TestHourlyAndMinuteSeriesAgree(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		log, calls := threeDays(open())
		log.Selected(3*time.Millisecond, 700, false)
		since := time.Now().Add(-76 * time.Hour).Truncate(4 * time.Hour)

		// sum adds a series up into longer periods, and finds its slowest selection.
		sum := func(step, into time.Duration) (sums map[time.Time][5]int64, slowest float64) {
			sums = map[time.Time][5]int64{}
			for _, p := range must(log.Series(t.Context(), since, step)) {
				if at := p.Start.Truncate(into); p.Calls+p.Selections > 0 {
					s := sums[at]
					sums[at] = [5]int64{s[0] + p.Calls, s[1] + p.Errors["timeout"], s[2] + p.Retries, s[3] + p.Selections, s[4] + p.TokensSaved}
					slowest = max(slowest, p.SelectionP95MS)
				}
			}
			return sums, slowest
		}
		for _, step := range []time.Duration{time.Hour, 4 * time.Hour} {
			want, wantSlowest := sum(time.Minute, step)
			got, slowest := sum(step, step)
			if !maps.Equal(got, want) || slowest != wantSlowest {
				t.Errorf("by %v: got %v and %v ms, want %v and %v ms", step, got, slowest, want, wantSlowest)
			}
			var counted, saved int64
			for _, s := range got {
				counted, saved = counted+s[0], saved+s[4]
			}
			if counted != int64(len(calls)) || saved != 700 {
				t.Errorf("by %v: got %d calls and %d tokens saved", step, counted, saved)
			}
		}
	})
}

func TestFailingCountsEachCallOnceFromAnyHour(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() *store.Store) {
		log, calls := threeDays(open())
		for hours := range time.Duration(50) {
			since := time.Now().Add(-hours * time.Hour).Truncate(time.Hour)
			made, failed := map[string]int{}, map[string]int{}
			for _, e := range calls {
				if e.Tool != "" && !e.Start.Before(since) {
					if made[e.Tool]++; !e.Success {
						failed[e.Tool]++
					}
				}
			}
			var got, want []string
			for _, tool := range slices.SortedFunc(maps.Keys(failed), func(a, b string) int { return cmp.Or(failed[b]-failed[a], cmp.Compare(a, b)) }) {
				want = append(want, fmt.Sprintf("%s: %d of %d", tool, failed[tool], made[tool]))
			}
			for _, s := range must(log.Failing(t.Context(), since, 10)) {
				got = append(got, fmt.Sprintf("%s: %d of %d", s.Tool, s.Failed, s.Calls))
			}
			if !slices.Equal(got, want) {
				t.Errorf("since %v: got %q, want %q", since, got, want)
			}
		}
	})
}
