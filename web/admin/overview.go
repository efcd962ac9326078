package admin

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"toolcrib/catalog"
	"toolcrib/toolcall/events"
)

const pageSize = 50

func (u *ui) overviewPages() {
	u.page("GET /", u.overview)
	u.page("GET /failures", u.failures)
	u.page("GET /events", u.events)
	u.page("GET /audit", u.audit)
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

func (u *ui) failures(r *request) error {
	hours, since, _ := r.span()
	failing, err := u.Calls.Events.Failing(r.ctx, since, pageSize)
	if err != nil {
		return err
	}
	return r.render("failures", data{"Hours": hours, "Failing": failing}, nil)
}

// atMost reads the cursor of a list that counts down.
func (r *request) atMost() int64 {
	if last, err := strconv.ParseInt(r.field("cursor"), 10, 64); err == nil && last > 0 {
		return last - 1
	}
	return math.MaxInt64
}

// paged cuts a list that was asked for with one more than a page, and returns the next page's cursor.
func paged[T any](items []T, cursor func(T) any) data {
	if len(items) <= pageSize {
		return data{"Items": items}
	}
	return data{"Items": items[:pageSize], "Next": cursor(items[pageSize-1])}
}

func (u *ui) events(r *request) error {
	q := events.Query{Tool: r.word("tool"), Category: r.word("category"), Failed: r.field("failed") != ""}
	found, err := u.Calls.Events.List(r.ctx, q, r.atMost(), pageSize+1)
	d := paged(found, func(e *events.Event) any { return e.ID })
	d["Keys"] = r.keyNames()
	return r.render("events", d, err)
}

// word is a field that goes to the database, which takes only valid text.
func (r *request) word(name string) string { return validText(r.field(name)) }

func validText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "")
}

func (r *request) keyNames() map[string]string {
	names := map[string]string{}
	for _, k := range r.snapshot.Keys() {
		names[k.ID] = k.Name
	}
	return names
}

func (u *ui) audit(r *request) error {
	entries, err := u.Catalog.Audit(r.ctx, r.field("subject"), r.atMost(), pageSize+1)
	return r.render("audit", paged(entries, func(e *catalog.AuditEntry) any { return e.ID }), err)
}
