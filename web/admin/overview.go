package admin

import (
	"cmp"
	"math"
	"slices"
	"time"

	"toolcrib/catalog"
	"toolcrib/toolcall/events"
)

func (u *ui) overviewPages() {
	u.page("GET /", u.overview)
	u.page("GET /api", func(r *request) error {
		scheme := map[bool]string{false: "http://", true: "https://"}[r.secure()]
		return r.render("api", data{"URL": scheme + r.Request.Host}, nil)
	})
}

// span returns the stretch of time that the page is about, and the step of its charts.
func (r *request) span() (hours int, since time.Time, step time.Duration) {
	steps := map[int]time.Duration{1: time.Minute, 24: time.Hour, 168: 4 * time.Hour}
	if hours = r.number("hours"); steps[hours] == 0 {
		hours = 24
	}
	return hours, time.Now().Add(-time.Duration(hours) * time.Hour), steps[hours]
}

// A chart has a bar for each period, from 0 to 100 high.
type chart struct {
	Title, Figure, Note, Tone string
	Bars                      []bar
	Most                      string
}

type bar struct {
	Height float64
	Label  string
}

func chartOf(title, unit string, series []events.Period, value func(events.Period) float64) chart {
	var most, sum float64
	for _, p := range series {
		most, sum = max(most, value(p)), sum+value(p)
	}
	show := func(x float64) string { return english.Sprint(math.Round(x*10)/10) + unit }
	c := chart{Title: title, Figure: show(sum), Most: show(most)}
	for _, p := range series {
		c.Bars = append(c.Bars, bar{math.Ceil(100 * value(p) / cmp.Or(most, 1)), p.Start.Format("Mon 15:04 UTC: ") + show(value(p))})
	}
	return c
}

func (u *ui) overview(r *request) error {
	hours, since, step := r.span()
	series, err := u.Calls.Events.Series(r.ctx, since, step)
	failing, failingErr := u.Calls.Events.Failing(r.ctx, since, 5)
	approvals, approvalsErr := u.Calls.Approvals(r.ctx, r.key, "", 5)
	if err := cmp.Or(err, failingErr, approvalsErr); err != nil {
		return err
	}
	charts := []chart{
		chartOf("Calls", "", series, func(p events.Period) float64 { return float64(p.Calls) }),
		chartOf("Failed or refused", "", series, func(p events.Period) float64 { return float64(p.Failed) }),
		chartOf("Call latency, p95", " ms", series, func(p events.Period) float64 { return p.P95MS }),
		chartOf("Selections", "", series, func(p events.Period) float64 { return float64(p.Selections) }),
		chartOf("Selection latency, p95", " ms", series, func(p events.Period) float64 { return p.SelectionP95MS }),
		chartOf("Tokens saved", "", series, func(p events.Period) float64 { return float64(p.TokensSaved) }),
	}
	charts[1].Tone, charts[5].Note = "bad", "estimated"
	for _, latency := range []*chart{&charts[2], &charts[4]} {
		latency.Figure, latency.Note = latency.Most, "at worst"
	}

	var tools int
	var held []*catalog.Tool
	for t := range r.snapshot.Scope(r.key).Tools("") {
		if tools++; t.Held != nil && !t.Deleted {
			held = append(held, t)
		}
	}
	unhealthy := slices.DeleteFunc(u.sourceRows(r), func(s sourceRow) bool { return s.Health == nil || s.Health.Healthy || !s.Enabled })
	return r.render("overview", data{
		"Hours": hours, "Charts": charts, "Empty": tools == 0, "Failing": failing, "Approvals": approvals,
		"Held": held[:min(len(held), 5)], "AllHeld": len(held), "Unhealthy": unhealthy,
	}, nil)
}
