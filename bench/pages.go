package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"time"

	"toolcrib/toolcall/events"
)

// pages prints how long the admin pages take with 30,000 tools and a million events.
func pages() {
	titles, t := []string{"p50, ms"}, table{cells: map[string][]float64{}}
	eachDatabase(func(d database) {
		titles = append(titles, d.title)
		t.pages(d)
	})
	t.print(titles)
}

func (t *table) pages(d database) {
	const tools, calledTools, calls = 30_000, 2000, 1_000_000
	recordWeek(d, calledTools, calls)
	s := d.serve()
	defer s.stop()
	var definitions []byte
	for i := range tools {
		name, description := madeUpTool(i)
		definitions = fmt.Appendf(definitions, `{"name":%q,"description":%q,"parameters":{"type":"object"}}`+"\n", name, description)
	}
	s.post("/v1/imports?source=tools", definitions)

	// A redirect is not followed, or the sign-in page would be timed in another's place.
	browser := &http.Client{
		Jar:           must(cookiejar.New(nil)),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	resp, err := browser.PostForm(s.url+"/sign-in", url.Values{"key": {adminKey}})
	check(err)
	resp.Body.Close()

	busiest, _ := madeUpTool(0)
	for _, page := range []string{
		"/", "/?hours=168", "/tools", "/tools?q=refund+a+payment", "/tools/" + busiest, "/sources", "/playground",
		"/failures", "/failures?hours=168", "/events", "/events?failed=1", "/keys", "/toolsets", "/audit",
	} {
		t.add("`"+page+"`", median(20, func() { visit(browser, s.url+page) }))
	}
}

func visit(browser *http.Client, address string) {
	resp, err := browser.Get(address)
	check(err)
	defer resp.Body.Close()
	must(io.Copy(io.Discard, resp.Body))
	if resp.StatusCode != http.StatusOK {
		log.Panicf("%s: %s", address, resp.Status)
	}
}

// madeUpTool says little of a tool, so that it is quick to embed.
func madeUpTool(i int) (name, description string) {
	verbs := []string{"get", "list", "create", "cancel", "refund", "send", "find"}
	nouns := []string{"payment", "order", "invoice", "ticket", "message", "user", "file", "report", "booking", "parcel"}
	verb, noun := verbs[i%len(verbs)], nouns[i%len(nouns)]
	return fmt.Sprintf("%s_%s_%d", verb, noun, i), verb + " one " + noun
}

// recordWeek spreads calls evenly over the last week. The first tools get most of them, one in
// twenty fails, and times and sizes are log-normal.
func recordWeek(d database, tools, calls int) {
	const week = 7 * 24 * time.Hour
	ctx := context.Background()
	db := d.open()
	defer db.Close()
	record := events.NewLog(db)
	random := rand.New(rand.NewPCG(1, 2))
	popular := rand.NewZipf(random, 1.1, 2, uint64(tools-1))
	around := func(median float64) float64 { return median * math.Exp(0.7*random.NormFloat64()) }
	categories := []string{"timeout", "upstream", "invalid_arguments", "limit"}
	first := time.Now().Add(-week)
	for i := range calls {
		e := &events.Event{
			CallID: fmt.Sprint("call_", i), KeyID: "admin", Version: 1, Start: first.Add(week / time.Duration(calls) * time.Duration(i)),
			DurationMS: around(120), Attempts: 1, Success: random.IntN(20) > 0, OutputBytes: int(around(2000)),
		}
		e.Tool, _ = madeUpTool(int(popular.Uint64()))
		if !e.Success {
			e.Category = categories[random.IntN(len(categories))]
		}
		if record.Add(e); i%10_000 == 0 { // before the queue overflows
			check(record.Flush(ctx))
		}
	}
	check(record.Flush(ctx))
}
