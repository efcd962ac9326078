package router

import (
	"fmt"
	"slices"

	"toolcrib/catalog"
)

// deepestRank is how far down a tool's place is counted.
const deepestRank = 500

func (c *candidate) parts() *Parts {
	return &Parts{round(c.meaning), round(c.words), round(c.clauses), round(c.history), round(c.feedback), round(c.lift), c.liftedFor}
}

// why says what became of a tool. One that the key may not see is reported as one that does not exist.
func (o *offer) why(name string) Why {
	w := Why{Name: name}
	name, _ = catalog.ParseRef(name)
	if _, exact := o.slotOf(name); !exact && len(o.called(name)) == 1 {
		name = o.entries[o.called(name)[0]].tool.Name
	}
	t, err := o.scope.Tool(name)
	if err != nil {
		w.Reason = "there is no such tool in this toolset"
		return w
	}
	if !o.scope.Sees(t) {
		w.Reason = "it is " + o.snapshot.Status(t)
		return w
	}
	slot := o.slots[name]
	c := o.choices[slot]
	if w.Selected = o.kept(slot); !w.Selected && !o.shows(slot) {
		w.Reason = "the request's filter." + o.snapshot.Excludes(&o.req.Filter, t) + " removed it"
		return w
	}

	ranked := *o.include(slot)
	w.Rank, w.Score, w.Parts = 1, round(ranked.score), ranked.parts()
	rivals := map[int32]leader{}
	for _, other := range o.list {
		rivals[other.slot] = other.leader
		if o.kept(other.slot) && !w.Selected && o.compare(other.leader, ranked.leader) < 0 {
			w.BeatenBy = append(w.BeatenBy, o.entries[other.slot].tool.Name)
		}
	}
	if !w.Selected || c.pinned || c.place > 0 { // the list is sure only of its best few
		for _, other := range o.shortlist(o.scorers, deepestRank) {
			if _, listed := rivals[other]; !listed {
				rivals[other] = o.score(other).leader
			}
		}
	}
	for _, other := range rivals {
		if o.compare(other, ranked.leader) < 0 {
			w.Rank++
		}
	}
	w.Rank = min(w.Rank, deepestRank)

	switch {
	case w.Selected && c.pinned:
		w.Reason = "it is pinned"
	case w.Selected && c.place > 0:
		w.Reason = "it was offered before"
	case !w.Selected && c != nil:
		w.Reason = fmt.Sprintf("its %d tokens did not fit in max_tokens, or the list was full", c.tokens())
	case !w.Selected && o.belowFloor(&ranked):
		w.Reason = fmt.Sprintf("its cosine, %.3f, is below min_cosine", ranked.cosine)
	case !w.Selected && slices.ContainsFunc(o.wanted(o.list), func(c candidate) bool { return c.slot == slot }):
		w.Reason = "the turn did not need it enough to change the offered list"
	case !w.Selected && w.Rank <= o.req.K:
		w.Reason = "a pinned or named tool took its place"
	case w.Rank == deepestRank:
		w.Reason = fmt.Sprintf("it ranks %d or worse of %d, and k is %d", w.Rank, len(o.visible), o.req.K)
	default:
		w.Reason = fmt.Sprintf("it ranks %d of %d, and k is %d", w.Rank, len(o.visible), o.req.K)
	}
	return w
}
