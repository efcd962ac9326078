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
	return r.index.Load().selectTools(ctx, key, *req)
}

func (ix *index) selectTools(ctx context.Context, key *catalog.Key, req Request) (*Selection, error) {
	most := ix.router.options.MaxK
	req.K, req.Format = cmp.Or(req.K, min(defaultK, most)), cmp.Or(req.Format, schema.OpenAI)
	switch {
	case req.K < 0 || req.K > most:
		return nil, catalog.FieldErrorf("k", "ask for 1 to %d tools (--max-k)", most)
	case len(req.Pinned) > most:
		return nil, catalog.FieldErrorf("pinned", "pin at most %d tools (--max-k)", most)
	case len(req.Offered) > most:
		return nil, catalog.FieldErrorf("offered", "send back the last reply's list, which has at most %d tools (--max-k)", most)
	}
	t, err := req.talk()
	if err != nil {
		return nil, err
	}
	scope, err := ix.snapshot.Scope(key).Narrow(req.Toolset)
	if err != nil {
		return nil, err
	}
	if req.ServerOnly {
		scope = scope.ServerOnly()
	}
	v := ix.view(scope, &req.Filter)
	for ranking := req.Ranking; ; ranking = wordsAlone {
		rd, err := ix.read(ctx, t, ranking)
		if err != nil {
			return nil, err
		}
		if ix.router.options.Search != nil && !rd.degraded {
			end, err := ix.router.turns.await(ctx, key)
			if err != nil {
				return nil, err
			}
			defer end() // once at most, since a second round is degraded
		}
		s := v.search(ctx)
		selection, err := s.answer(rd, &req, scope, key.Toolset)
		if s.close(); s.err == nil || ranking == wordsAlone {
			return selection, err
		}
		if ctx.Err() != nil { // the database is not to blame
			return nil, ctx.Err()
		}
		ix.warnWordsAlone(s.err)
	}
}

func (s *search) answer(rd *reading, req *Request, scope catalog.Scope, toolset string) (*Selection, error) {
	ranked := s.rank(rd, req.K)
	if req.Ranking != Cosine {
		ranked.learn(req.K, toolset)
		ranked.liftNamed(rd.last, s.router.options.MaxK)
		ranked.liftPrerequisites(rd.last)
		ranked.liftReplacements(req.K)
	}
	o := &offer{ranking: ranked, scope: scope, req: req, degraded: rd.degraded, choices: map[int32]*choice{}}
	if err := o.choose(); err != nil {
		return nil, err
	}
	selection := o.selection()
	for _, name := range req.Why {
		selection.Why = append(selection.Why, o.why(name))
	}
	return selection, nil
}

func (o *offer) selection() *Selection {
	s := &Selection{
		Offered: []string{}, Added: []string{}, Dropped: []string{}, Matches: []Match{}, Missing: o.missing, offer: o,
		Tokens: Tokens{Catalog: o.tokens, Estimated: true}, Degraded: o.degraded, Revision: o.snapshot.Revision,
	}
	var declared []json.RawMessage
	for _, c := range o.chosen {
		declared = append(declared, c.entry.declare(c.version, o.declaration(c)))
		s.Offered = append(s.Offered, c.ref())
		s.Tokens.Selected += c.tokens()
		if c.place == 0 {
			s.Added = append(s.Added, c.ref())
			if c.deferred {
				s.References = append(s.References, Reference{"tool_reference", c.version.Tool})
			}
		}
	}
	s.Tools = o.req.Format.List(declared)
	for _, ref := range o.req.Offered {
		if !slices.ContainsFunc(o.chosen, func(c *choice) bool { return c.place > 0 && o.req.Offered[c.place-1] == ref }) {
			s.Dropped = append(s.Dropped, ref)
		}
	}
	for _, ranked := range o.list {
		if c := o.choices[ranked.slot]; c != nil && c.kept && c.wanted {
			s.Matches = append(s.Matches, o.match(c, &ranked))
		} else if c != nil && !c.kept && c.needed {
			s.TooLarge = append(s.TooLarge, c.version.Tool)
		}
	}
	return s
}

func (o *offer) declaration(c *choice) catalog.Declaration {
	return o.snapshot.Declaration(c.entry.tool, c.version, o.req.Format, c.deferred)
}

func (o *offer) match(c *choice, ranked *candidate) Match {
	t := c.entry.tool
	m := Match{
		Name: t.Name, OriginalName: t.OriginalName, Namespace: t.Namespace, Version: c.version.Number,
		Score: round(ranked.score), Cosine: round(ranked.cosine), Pinned: c.pinned, Deprecated: t.Deprecated,
	}
	if o.req.Ranking == Cosine && !o.degraded {
		m.Score = m.Cosine
	} else if o.req.Explain {
		m.Parts = ranked.parts()
	}
	return m
}

// round keeps four decimals. Adding zero turns -0 into 0.
func round(x float32) float64 { return math.Round(float64(x)*1e4)/1e4 + 0 }
