package router_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
	"toolcrib/router"
)

// said returns a conversation in which the user and the assistant take turns.
func said(texts ...string) router.Ask {
	var ask router.Ask
	for i, text := range texts {
		content, _ := json.Marshal(text)
		ask.Messages = append(ask.Messages, router.Message{Role: []string{"user", "assistant"}[i%2], Content: content})
	}
	return ask
}

func TestConversations(t *testing.T) {
	f := stocked(t)
	for want, ask := range map[string]router.Ask{
		"get_weather":    said("Is it going to rain?", "In which city?", "London"),
		"refund_payment": said("I want my money back", "Shall I refund the payment?", "yes, do it"),
		"book_room":      said("Is it going to rain?", "The forecast is for rain.", "And tomorrow's weather?", "Rain again.", "Then reserve us a meeting room"),
	} {
		equal(t, []string{want}, names(f.ask("", router.Request{Ask: ask, K: 1})))
	}
}

func TestAMessageIsEncodedOnce(t *testing.T) {
	f := stocked(t)
	before := f.encoder.queries.Load()
	turns := []string{"Is it going to rain?", "Where?", "London", "When?", "Today"}
	for _, n := range []int{1, 3, 5, 5} {
		f.ask("", router.Request{Ask: said(turns[:n]...)})
	}
	equal(t, 5, f.encoder.queries.Load()-before)
}

func TestARequestIsFoundAtEitherEndOfAPaste(t *testing.T) {
	f := stocked(t)
	var lines []string
	for i, animal := range slices.Repeat(strings.Fields("otter heron badger stoat newt"), 30) {
		lines = append(lines, fmt.Sprintf("On day %d the %s crossed the river near the old mill, in search of food.\n", i, animal))
	}
	paste := strings.Join(lines, "")
	for _, query := range []string{"Email this to Sam:\n" + paste, paste + "\nPlease email this to Sam."} {
		equal(t, true, strings.Contains(sorted(names(f.ask(query, router.Request{K: 1}))), "send_email"))
	}
}

func TestNamedToolsAreAlwaysReturned(t *testing.T) {
	f := stocked(t)
	f.deliver("api", "files.read: Open one.\nPostCredits: Make one.")
	for query, want := range map[string]string{
		"weather forecast for a city, or use `PostCredits`.":                  "PostCredits",
		"weather forecast for a city with files.read":                         "files_read",
		"the forecast: try get_order.run() and then mcp__shop__list_products": "get_order list_products",
	} {
		equal(t, want, sorted(names(f.ask(query, router.Request{K: 1, MinCosine: new(float32(0.99))}))))
	}
}

func TestTheOfferedListStaysStill(t *testing.T) {
	f := stocked(t)
	req := router.Request{K: 2, Format: schema.Anthropic}
	turn := func(query string) *router.Selection {
		s := f.ask(query, req)
		req.Offered = s.Offered
		return s
	}
	first := turn("what is the weather forecast?")
	equal(t, first.Offered, first.Added)
	f.deliver("office", strings.Replace(office, "for a city", "for any city", 1))
	second := turn("the forecast for that city, to go on sale")
	equal(t, []any{string(first.Tools), []string{}}, []any{string(second.Tools), second.Added})

	req.Pinned = []string{"translate"}
	equal(t, true, slices.Contains(names(f.ask("the forecast", req)), "translate"))
	req.Pinned, req.Filter.Namespaces = nil, []string{"none"}
	equal(t, first.Offered, f.ask("the forecast", req).Dropped)
	req.Filter.Namespaces = nil

	third := turn("give the customer their money back")
	equal(t, "refund_payment@1:deferred", third.Added[0])
	equal(t, router.Reference{Type: "tool_reference", ToolName: "refund_payment"}, third.References[0])
	equal(t, true, bytes.HasPrefix(third.Tools, bytes.TrimSuffix(first.Tools, []byte("]"))))
	equal(t, string(third.Tools), string(turn("refund the customer").Tools))

	f.deliver("office", "")
	f.deliver("shop", "refund_payment: Give a customer their money back.")
	last := turn("refund the customer")
	equal(t, []string{"refund_payment@1"}, last.Offered) // Claude refuses a list that is all deferred
	equal(t, len(third.Offered)-1, len(last.Dropped))
}

func TestBudgetsAndReasons(t *testing.T) {
	f := stocked(t)
	const query = "what is the weather forecast?"
	one := f.ask(query, router.Request{K: 1}).Tokens.Selected
	for reason, req := range map[string]router.Request{
		"and k is 1":       {K: 1},
		"did not fit":      {MaxTokens: one},
		"below min_cosine": {MinCosine: new(float32(0.5))},
		"filter.names":     {Filter: catalog.Filter{Names: []string{"get_weather"}}},
	} {
		req.Why = []string{"refund_payment"}
		s := f.ask(query, req)
		equal(t, []string{"get_weather"}, names(s))
		if why := s.Why[0]; why.Selected || !strings.Contains(why.Reason, reason) {
			t.Errorf("got %+v, want %q", why, reason)
		}
	}
	all := f.ask(query, router.Request{}).Matches
	why := f.ask(query, router.Request{K: 2, Why: []string{all[6].Name}}).Why[0]
	equal(t, []any{7, []string{all[0].Name, all[1].Name}}, []any{why.Rank, why.BeatenBy})
}

func TestNamingANamespaceLiftsItsTools(t *testing.T) {
	f := stocked(t)
	f.deliver("mcp-github", "open_issue: Files an issue.")
	f.deliver("jira-api-v2", "file_bug: Reports a bug.")
	for service, want := range map[string]string{"GitHub": "open_issue", "Jira": "file_bug"} {
		equal(t, []string{want}, names(f.ask("note this down in "+service, router.Request{K: 1})))
	}
}

func TestAToolBringsTheOneThatFindsItsID(t *testing.T) {
	f := stocked(t)
	refund := catalog.Spec{Description: "Reimburses someone.", Parameters: []byte(`{"properties":{"charge_id":{}},"required":["charge_id"]}`)}
	_, err := f.catalog.Import(t.Context(), catalog.ServerKey, catalog.ImportOptions{}, catalog.Import{Source: "bank", Tools: []catalog.Definition{
		{Name: "reimburse", Spec: refund}, {Name: "list_charges"}, {Name: "list_cards"}, {Name: "delete_charges"},
	}})
	check(t, err)
	lifted := func(query string) (all []string) {
		for _, m := range f.ask(query, router.Request{Explain: true}).Matches {
			if m.Parts.Lift > 0 {
				all = append(all, m.Name+": "+m.Parts.LiftedFor)
			}
		}
		return all
	}
	equal(t, []string{"list_charges: reimburse needs it"}, lifted("reimburse Ada"))
	equal(t, nil, lifted("reimburse ch_8812"))
}
