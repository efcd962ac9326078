package router_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"toolcrib/catalog"
	"toolcrib/router"
)

// A key of one team gets the same answers whether or not the other team's tools exist.
func TestWhatAKeyMayNotSeeDoesNotExist(t *testing.T) {
	team := &catalog.Key{ID: "team", Toolset: "team"}
	tool := func(name, tag, parameters string) catalog.Definition {
		return catalog.Definition{Name: name, Tags: []string{tag}, Description: "For a customer's order.", Effect: catalog.Read, Parameters: []byte(parameters)}
	}
	const none, needsID = `{"type":"object"}`, `{"properties":{"customer_id":{"type":"string"}},"required":["customer_id"]}`
	ours := []catalog.Definition{tool("get_order", "ours", needsID), tool("track_parcel", "ours", none), tool("count_stock", "ours", none)}
	theirs := []catalog.Definition{tool("list_customers", "theirs", none), tool("refund_order", "theirs", none)}
	for i := range 40 { // enough to crowd ours out of a shortlist
		theirs = append(theirs, tool(fmt.Sprint("find_order_", i), "theirs", none))
	}

	answers := func(hidden []catalog.Definition) (all []any) {
		f := open(t, newStore(t))
		_, err := f.catalog.Import(t.Context(), catalog.ServerKey, catalog.ImportOptions{}, catalog.Import{Source: "shop", Tools: slices.Concat(hidden, ours)})
		check(t, err)
		for name, filter := range map[string]catalog.Filter{"team": {Tags: []string{"ours"}}, "one": {Names: []string{"get_order", "refund_order"}}} {
			_, err = f.catalog.CreateToolset(t.Context(), catalog.ServerKey, catalog.Toolset{Name: name, Filter: filter})
			check(t, err)
		}
		f.ask("a wider key asks first", router.Request{})
		ask := router.Ask{Query: "find the customer's order"}
		for range 12 {
			for _, taught := range slices.Concat(hidden[:min(len(hidden), 1)], ours[1:2]) {
				check(t, f.router.Learn(t.Context(), catalog.ServerKey, &router.Feedback{Ask: ask, Tools: []string{taught.Name}}))
			}
		}

		for _, req := range []router.Request{
			{Ask: ask, K: 2, Explain: true},
			{Query: "get_order, then refund_order", K: 1, Why: []string{"refund_order", "count_stock"}},
			{Ask: ask, Pinned: []string{"refund_order"}, Offered: []string{"list_customers@1"}},
			{Ask: ask, Toolset: "one"},
		} {
			s, err := f.router.Select(t.Context(), team, &req)
			check(t, err)
			if req.Toolset != "" {
				equal(t, []string{"get_order"}, names(s))
			}
			all = append(all, s)
		}
		err = f.router.Learn(t.Context(), team, &router.Feedback{Ask: ask, Tools: []string{"refund_order"}})
		_, refused := errors.AsType[*catalog.Error](err)
		equal(t, true, refused)
		return append(all, err.Error())
	}
	equal(t, answers(nil), answers(theirs))
}
