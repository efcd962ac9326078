package router

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

const defaultK = 10

// Select returns K tools whenever that many are in view. Finding none is not an error.
func (r *Router) Select(ctx context.Context, req *Request) (*Selection, error) {
	k := cmp.Or(req.K, min(defaultK, r.options.MaxK))
	switch {
	case k < 0 || k > r.options.MaxK:
		return nil, catalog.FieldErrorf("k", "ask for 1 to %d tools (--max-k)", r.options.MaxK)
	case len(req.Pinned) > r.options.MaxK:
		return nil, catalog.FieldErrorf("pinned", "pin at most %d tools (--max-k)", r.options.MaxK)
	}
	text, err := req.text()
	if err != nil {
		return nil, err
	}
	ix := r.index.Load()
	probes, err := r.probes(ctx, ix, text, req.Ranking)
	if err != nil {
		return nil, err
	}

	s := &Selection{Revision: ix.snapshot.Revision, Degraded: probes[0].vector == nil}
	var pinned []int32
	for _, name := range req.Pinned {
		if slot, ok := ix.slots[name]; !ok {
			s.Missing = append(s.Missing, name)
		} else if !slices.Contains(pinned, slot) {
			pinned = append(pinned, slot)
		}
	}
	v := ix.view(&req.Filter)
	s.describe(v, choose(v.rank(probes, k, pinned), k, pinned), pinned, req)
	return s, nil
}

// choose keeps the pinned tools, and the best of the others until there are k.
func choose(ranked []candidate, k int, pinned []int32) []candidate {
	room := k - len(pinned)
	return slices.DeleteFunc(ranked, func(c candidate) bool {
		if slices.Contains(pinned, c.slot) {
			return false
		}
		room--
		return room < 0
	})
}

func (s *Selection) describe(v *view, chosen []candidate, pinned []int32, req *Request) {
	format := cmp.Or(req.Format, schema.OpenAI)
	declared := make([]json.RawMessage, len(chosen))
	s.Offered, s.Matches = make([]string, len(chosen)), make([]Match, len(chosen))
	s.Tokens = Tokens{Catalog: v.tokens, Estimated: true}
	for i, c := range chosen {
		e := v.entries[c.slot]
		t := e.tool
		declared[i], s.Offered[i] = e.declare(format), t.Current.Ref()
		s.Tokens.Selected += t.Current.Tokens()
		s.Matches[i] = Match{
			Name: t.Name, OriginalName: t.OriginalName, Namespace: t.Namespace, Version: t.Version,
			Score: round(c.score), Cosine: round(c.cosine), Pinned: slices.Contains(pinned, c.slot),
		}
		if req.Explain {
			s.Matches[i].Parts = &Parts{Meaning: round(c.cosine), Words: round(c.words), Clauses: round(c.score - c.cosine - c.words)}
		}
	}
	s.Tools = format.List(declared)
}

// round keeps four decimals. Adding zero turns -0 into 0.
func round(x float32) float64 { return math.Round(float64(x)*1e4)/1e4 + 0 }
