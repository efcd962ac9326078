package router

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"toolcrib/catalog"
	"toolcrib/catalog/schema"
)

const (
	// A turn needs a tool that scores at least this share of the best one's score.
	neededShare = 0.8
	// deferredMark ends an entry of offered that Claude was given deferred, and must be given so again.
	deferredMark = ":deferred"
)

// An offer turns a ranking into the list of tools to send.
type offer struct {
	*ranking
	scope    catalog.Scope
	req      *Request
	degraded bool

	choices map[int32]*choice // by slot: every tool that was considered
	chosen  []*choice         // in the order to send
	missing []string
}

type choice struct {
	entry    *entry
	version  *catalog.Version
	place    int // in the request's offered, from 1; zero if it is new
	pinned   bool
	deferred bool
	needed   bool
	wanted   bool // among the best k of those kept
	kept     bool
}

func (c *choice) ref() string {
	if c.deferred {
		return c.version.Ref() + deferredMark
	}
	return c.version.Ref()
}

func (c *choice) tokens() int {
	if c.version == c.entry.tool.Current {
		return c.entry.tokens
	}
	return c.version.Tokens()
}

// consider returns the choice for a tool at the version that ref asks for, or nil if that is not
// served. A bare name is content with a version that is already chosen.
func (o *offer) consider(ref string) (*choice, error) {
	t, v, err := o.scope.Resolve(o.ctx, ref)
	if catalog.NotFound.Is(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	slot := o.include(o.slots[t.Name]).slot
	if c := o.choices[slot]; c == nil || ref != t.Name && c.version.Number != v.Number {
		o.choices[slot] = &choice{entry: o.entries[slot], version: v}
	}
	return o.choices[slot], nil
}

func (o *offer) choose() error {
	pins := o.req.Pinned
	if !o.req.Unpinned {
		pins = slices.Concat(o.scope.Pinned(), pins)
	}
	var asked []int32
	for _, ref := range slices.Concat(o.req.Offered, pins) {
		name, _, _ := strings.Cut(ref, "@")
		if slot, ok := o.slotOf(name); ok {
			asked = append(asked, slot)
		}
	}
	o.includeAll(asked)
	for i, ref := range o.req.Offered {
		ref, deferred := strings.CutSuffix(ref, deferredMark)
		c, err := o.consider(ref)
		if err != nil {
			return err
		}
		if c == nil {
			continue
		}
		if slot := o.slots[c.version.Tool]; !o.shows(slot) && !slices.Contains(pins, c.version.Tool) && !slices.Contains(pins, ref) {
			delete(o.choices, slot)
		} else if c.place == 0 {
			c.place, c.deferred = i+1, deferred && o.req.Format == schema.Anthropic
		}
	}
	carried := len(o.choices)
	for _, ref := range pins {
		c, err := o.consider(ref)
		if err != nil {
			return err
		}
		if c == nil {
			o.missing = append(o.missing, ref)
		} else {
			c.pinned, c.needed = true, true
		}
	}
	o.sort()

	// Changing the list costs the caller its prompt cache, so it grows only when it must, and then
	// by all that is near what this turn needs.
	wanted := o.wanted(o.list)
	needed := func(c candidate) bool { return c.named > 0 || c.score >= neededShare*wanted[0].score }
	grow := slices.ContainsFunc(wanted, func(c candidate) bool { return needed(c) && o.choices[c.slot] == nil })
	for _, ranked := range wanted {
		if grow && (ranked.score >= neededShare/2*wanted[0].score || needed(ranked)) || carried < len(wanted) || o.choices[ranked.slot] != nil {
			c, err := o.consider(o.entries[ranked.slot].tool.Name)
			if err != nil {
				return err
			}
			c.needed = c.needed || needed(ranked)
		}
	}
	o.fit()
	for _, c := range o.wanted(slices.DeleteFunc(slices.Clone(o.list), func(c candidate) bool { return !o.kept(c.slot) })) {
		o.choices[c.slot].wanted = true
	}
	return nil
}

func (o *offer) kept(slot int32) bool { return o.choices[slot] != nil && o.choices[slot].kept }

// wanted returns the best k of a list, best first. Pinned and named tools take their places first.
func (o *offer) wanted(list []candidate) []candidate {
	claim := func(c candidate) naming {
		if choice := o.choices[c.slot]; choice != nil && choice.pinned {
			return namedByIdentifier
		}
		return c.named
	}
	wanted := slices.DeleteFunc(slices.Clone(list), func(c candidate) bool { return claim(c) == 0 && (!o.shows(c.slot) || o.belowFloor(&c)) })
	// The best tool is never pushed out by a word that happens to be a name.
	if len(wanted) > 0 {
		wanted[0].named = max(wanted[0].named, namedByWord)
	}
	slices.SortStableFunc(wanted, func(a, b candidate) int { return cmp.Compare(claim(b), claim(a)) })
	n := min(o.req.K, len(wanted))
	for n < len(wanted) && claim(wanted[n]) == namedByIdentifier {
		n++
	}
	wanted = wanted[:n]
	slices.SortFunc(wanted, func(a, b candidate) int { return o.compare(a.leader, b.leader) })
	return wanted
}

func (o *offer) belowFloor(c *candidate) bool {
	return o.req.MinCosine != nil && !o.degraded && c.cosine < *o.req.MinCosine
}

// fit keeps what the limits on tools and tokens have room for, and puts it in the order to send.
func (o *offer) fit() {
	var all []*choice
	for _, ranked := range o.list {
		if c := o.choices[ranked.slot]; c != nil {
			all = append(all, c)
		}
	}
	urgency := func(c *choice) int { return slices.Index([]bool{c.pinned, c.needed, c.place > 0, true}, true) }
	room, tokens := o.router.options.MaxK, cmp.Or(o.req.MaxTokens, math.MaxInt)
	for _, c := range slices.SortedStableFunc(slices.Values(all), func(a, b *choice) int { return urgency(a) - urgency(b) }) {
		if c.kept = room > 0 && (c.pinned || c.tokens() <= tokens); c.kept {
			room, tokens = room-1, tokens-c.tokens()
		}
	}
	o.chosen = slices.DeleteFunc(all, func(c *choice) bool { return !c.kept })
	slices.SortStableFunc(o.chosen, func(a, b *choice) int { return cmp.Compare(cmp.Or(a.place, math.MaxInt), cmp.Or(b.place, math.MaxInt)) })

	// Claude accepts deferred additions to a conversation, but not a list that is all deferred.
	anchored := slices.ContainsFunc(o.chosen, func(c *choice) bool { return c.place > 0 && !c.deferred })
	for _, c := range o.chosen {
		c.deferred = anchored && (c.deferred || c.place == 0 && o.req.Format == schema.Anthropic)
	}
}
