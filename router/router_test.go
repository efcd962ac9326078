package router_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"toolcrib/catalog"
	"toolcrib/router"
	"toolcrib/router/encoder"
	"toolcrib/router/encoder/encodertest"
	"toolcrib/store"
	"toolcrib/store/storetest"
)

// A watchedEncoder is the real model, counted, with a switch that takes it down.
type watchedEncoder struct {
	encoder.Encoder
	documents, queries atomic.Int64
	down               atomic.Bool
}

func (e *watchedEncoder) Documents(ctx context.Context, texts []string) ([][]float32, error) {
	e.documents.Add(int64(len(texts)))
	return e.Encoder.Documents(ctx, texts)
}

func (e *watchedEncoder) Query(ctx context.Context, text string, parts []encoder.Span, filler encoder.Filler) (*encoder.Encoding, error) {
	e.queries.Add(1)
	if e.down.Load() {
		return nil, errors.New("down")
	}
	return e.Encoder.Query(ctx, text, parts, filler)
}

type fixture struct {
	t       *testing.T
	encoder *watchedEncoder
	router  *router.Router
	catalog *catalog.Catalog
}

func open(t *testing.T, s *store.Store) *fixture {
	t.Helper()
	return openWith(t, s, optionsFor(s))
}

func openWith(t *testing.T, s *store.Store, o router.Options) *fixture {
	t.Helper()
	return openOn(t, s, s, encodertest.Open(t), o)
}

func openOn(t *testing.T, s *store.Store, vectors router.Storage, e encoder.Encoder, o router.Options) *fixture {
	t.Helper()
	f := &fixture{t: t, encoder: &watchedEncoder{Encoder: e}}
	f.router = router.New(func(context.Context, *catalog.Encoder, string) (encoder.Encoder, error) { return f.encoder, nil }, vectors, o)
	f.catalog = storetest.Catalog(t, s, f.router)
	return f
}

const (
	shop = `get_order: Look up an order and its delivery status.
		refund_payment: Give a customer their money back.
		list_products: Browse the items on sale.
		lookup_sku: Stock level for an XJ900 code.`
	office = `send_email: Write an email to someone.
		book_room: Reserve a meeting room.
		get_weather: The forecast for a city.
		translate: 把文本翻译成另一种语言
		order_lunch: Order food for delivery to the office.`
)

// stocked returns a router with the shop's and the office's tools.
func stocked(t *testing.T) *fixture {
	f := open(t, newStore(t))
	f.deliver("shop", shop)
	f.deliver("office", office)
	return f
}

// deliver makes a source's tools those in lines of "name: description".
func (f *fixture) deliver(source, lines string) {
	f.t.Helper()
	in := catalog.Import{Source: source}
	for line := range strings.Lines(lines) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), ": ")
		in.Tools = append(in.Tools, catalog.Definition{Name: name, Description: description})
	}
	_, err := f.catalog.Import(f.t.Context(), catalog.ServerKey, catalog.ImportOptions{Prune: true}, in)
	check(f.t, err)
}

func (f *fixture) ask(query string, req router.Request) *router.Selection {
	f.t.Helper()
	req.Query = query
	s, err := f.router.Select(f.t.Context(), catalog.ServerKey, &req)
	check(f.t, err)
	return s
}

func names(s *router.Selection) []string {
	names := []string{}
	for _, m := range s.Matches {
		names = append(names, m.Name)
	}
	return names
}

func sorted(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), " ") }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(router.Selection{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSelect(t *testing.T) {
	f := stocked(t)
	inShop := catalog.Filter{Namespaces: []string{"shop"}}
	for _, tt := range []struct {
		name, query string
		req         router.Request
		want        string
	}{
		{"meaning needs no shared word", "will it rain in Oslo tomorrow?", router.Request{K: 1}, "get_weather"},
		{"a rare word counts", "xj900", router.Request{K: 1}, "lookup_sku"},
		{"each clause is served", "Reimburse the client, then see if it will snow and find us a conference room.", router.Request{K: 3}, "book_room get_weather refund_payment"},
		{"the filter comes before the cut", "will it rain?", router.Request{K: 4, Filter: inShop}, "get_order list_products lookup_sku refund_payment"},
		{"an unknown namespace matches nothing", "will it rain, and when?", router.Request{Filter: catalog.Filter{Namespaces: []string{"x"}}}, ""},
		{"a pin takes one of the places", "will it rain?", router.Request{K: 2, Pinned: []string{"get_order", "get_order"}}, "get_order get_weather"},
		{"pins outlast k and the filter", "will it rain?", router.Request{K: 1, Filter: inShop, Pinned: []string{"translate", "book_room"}}, "book_room translate"},
	} {
		t.Run(tt.name, func(t *testing.T) { equal(t, tt.want, sorted(names(f.ask(tt.query, tt.req)))) })
	}
}

func TestBadRequestsNameTheirField(t *testing.T) {
	f := stocked(t)
	for body, field := range map[string]string{
		`{"query":" "}`:         "query",
		`{"query":"a","k":129}`: "k",
		`{"query":"a","messages":[{"role":"user","content":"b"}]}`: "messages",
		`{"messages":[{"role":"system","content":"b"}]}`:           "messages",
	} {
		var req router.Request
		check(t, json.Unmarshal([]byte(body), &req))
		_, err := f.router.Select(t.Context(), catalog.ServerKey, &req)
		if e, ok := errors.AsType[*catalog.Error](err); !ok || e.Field != field {
			t.Errorf("%s: got %v, want an error about %s", body, err, field)
		}
	}
}

func TestCosineRanksByCosineAlone(t *testing.T) {
	s := stocked(t).ask("order lunch and then check on my order", router.Request{Ranking: router.Cosine})
	equal(t, 9, len(s.Matches))
	for i, m := range s.Matches {
		if m.Score != m.Cosine || i > 0 && m.Cosine > s.Matches[i-1].Cosine {
			t.Errorf("match %d has score %v and cosine %v", i, m.Score, m.Cosine)
		}
	}
}

func TestPartsAddUpToTheScore(t *testing.T) {
	for _, m := range stocked(t).ask("order lunch and then check on my order", router.Request{Explain: true}).Matches {
		if p := m.Parts; math.Abs(p.Meaning+p.Words+p.Clauses+p.History+p.Feedback+p.Lift-m.Score) > 1e-3 {
			t.Errorf("%s: %+v do not add up to %v", m.Name, p, m.Score)
		}
	}
}

func TestWordsAloneServeWhileTheEncoderIsDown(t *testing.T) {
	f := stocked(t)
	f.encoder.down.Store(true)
	for query, want := range map[string]string{"Reserving ROOMS. Thanks": "book_room", "请翻译这句话": "translate", "ｆｏｒｅｃáｓｔ": "get_weather"} {
		for _, ranking := range []router.Ranking{router.Hybrid, router.Cosine} {
			s := f.ask(query, router.Request{K: 1, Ranking: ranking})
			equal(t, []any{true, want}, []any{s.Degraded, s.Matches[0].Name})
		}
	}
}

func TestHiddenToolsLeaveNoTrace(t *testing.T) {
	alone := open(t, newStore(t))
	alone.deliver("shop", shop)
	req := router.Request{Filter: catalog.Filter{Namespaces: []string{"shop"}}, Explain: true}
	const query = "order food for delivery and refund me"
	want, got := alone.ask(query, req), stocked(t).ask(query, req)
	want.Revision = got.Revision
	equal(t, want, got)
}

func TestARestartEmbedsNothingAndAnswersTheSame(t *testing.T) {
	eachStore(t, func(t *testing.T, openStore func() *store.Store) {
		f := open(t, openStore())
		f.deliver("office", office)
		for i := range 5 { // enough changes to empty slots, and to make the index start afresh
			f.deliver("shop", strings.ReplaceAll(shop, ".", fmt.Sprintf(" for delivery %d.", i)))
		}
		f.deliver("office", strings.Split(office, "\n")[0])
		const query = "where is my delivery? Email me."
		restarted := open(t, openStore())
		equal(t, f.ask(query, router.Request{}), restarted.ask(query, router.Request{}))
		equal(t, 5, len(restarted.ask(query, router.Request{}).Matches))
		equal(t, 0, restarted.encoder.documents.Load())
	})
}

// grid returns the lines of 120 tools that are much alike.
func grid(app string) string {
	var lines strings.Builder
	for verb := range strings.FieldsSeq("list get create update delete archive share export count merge") {
		for noun := range strings.FieldsSeq("invoice user ticket file event team order note album song route alarm") {
			fmt.Fprintf(&lines, "%s_%s_%s: Use it to %[1]s any %[3]s of the %[2]s.\n", verb, app, noun)
		}
	}
	return lines.String()
}

func TestTheShortlistKeepsTheBest(t *testing.T) {
	f := open(t, newStore(t))
	f.deliver("app", grid("app"))
	for _, query := range []string{"wake me at six", "send my playlist to a friend and bill them", "how many people are there?"} {
		equal(t, f.ask(query, router.Request{K: 128}).Matches[:5], f.ask(query, router.Request{K: 5}).Matches)
	}
}

func TestSelectionsGoOnDuringWrites(t *testing.T) {
	f := stocked(t)
	var wg sync.WaitGroup
	wg.Go(func() {
		for i := range 20 {
			f.deliver("extra", fmt.Sprintf("ping: Check the forecast service, take %d.", i))
		}
	})
	for range 100 {
		equal(t, []string{"get_weather"}, names(f.ask("weather forecast for a city", router.Request{K: 1})))
	}
	wg.Wait()
}
