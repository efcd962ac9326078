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
func (r *Router) Select(ctx context.Context, key *catalog.Key, req *Request) (*Selection, error) {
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
	scope, err := ix.snapshot.Scope(key).Narrow(req.Toolset)
	if err != nil {
		return nil, err
	}
	probes, err := r.probes(ctx, ix, text, req.Ranking)
	if err != nil {
		return nil, err
	}
	ranked := ix.view(scope, &req.Filter).rank(probes, k)
	if req.Ranking != Cosine {
		ranked.liftReplacements(k)
	}

	s := &Selection{
		Offered: []string{}, Matches: []Match{}, Tokens: Tokens{Catalog: ranked.tokens, Estimated: true},
		Degraded: probes[0].vector == nil, Revision: ix.snapshot.Revision,
	}
	pinned := map[int32]string{}
	for _, ref := range slices.Concat(scope.Pinned(), req.Pinned) {
		switch t, _, err := scope.Resolve(ctx, ref); {
		case catalog.NotFound.Is(err):
			s.Missing = append(s.Missing, ref)
		case err != nil:
			return nil, err
		default:
			pinned[ranked.include(ix.slots[t.Name]).slot] = ref
		}
	}
	ranked.sort()

	format := cmp.Or(req.Format, schema.OpenAI)
	var declared []json.RawMessage
	for _, c := range choose(ranked.list, k, pinned) {
		e := ix.entries[c.slot]
		t, v, err := scope.Resolve(ctx, cmp.Or(pinned[c.slot], e.tool.Name))
		if err != nil {
			return nil, err
		}
		text, tokens := e.declare(v, declaration{format, ix.snapshot.Effect(t, v)})
		declared, s.Offered = append(declared, text), append(s.Offered, v.Ref())
		s.Tokens.Selected += tokens
		m := Match{
			Name: t.Name, OriginalName: t.OriginalName, Namespace: t.Namespace, Version: v.Number,
			Score: round(c.score), Cosine: round(c.cosine), Pinned: pinned[c.slot] != "", Deprecated: t.Deprecated,
		}
		if req.Explain {
			m.Parts = &Parts{round(c.cosine), round(c.words), round(c.clauses), round(c.score - c.cosine - c.words - c.clauses)}
		}
		s.Matches = append(s.Matches, m)
	}
	s.Tools = format.List(declared)
	return s, nil
}

// choose keeps the pinned tools, and the best of the others until there are k.
func choose(ranked []candidate, k int, pinned map[int32]string) []candidate {
	room := k - len(pinned)
	return slices.DeleteFunc(ranked, func(c candidate) bool {
		if pinned[c.slot] != "" {
			return false
		}
		room--
		return room < 0
	})
}

// round keeps four decimals. Adding zero turns -0 into 0.
func round(x float32) float64 { return math.Round(float64(x)*1e4)/1e4 + 0 }
