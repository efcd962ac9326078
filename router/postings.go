package router

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sort"
)

// A posting says how often a term occurs in the tool at a slot. For a pair of terms, a name
// or the like, only its presence matters, and the count is zero.
type posting struct {
	term  uint64 // a hash, long enough that two terms never share one in practice
	slot  int32
	count float32
}

var termSeed = maphash.MakeSeed()

// postings find the tools that have a term. They are kept in many sorted shards, so that adding a
// tool copies few of them, and hold no pointers for the collector to follow.
type postings [4096][]posting

// of returns a term's postings, by slot. Some may name slots that have been emptied.
func (p *postings) of(term string) []posting {
	hash := maphash.String(termSeed, term)
	shard := p[hash%uint64(len(p))]
	shard = shard[sort.Search(len(shard), func(i int) bool { return shard[i].term >= hash }):]
	return shard[:sort.Search(len(shard), func(i int) bool { return shard[i].term > hash })]
}

// add is for postings that are being gathered for [postings.with].
func (p *postings) add(term string, slot int32, count float32) {
	hash := maphash.String(termSeed, term)
	shard := &p[hash%uint64(len(p))]
	*shard = append(*shard, posting{hash, slot, count})
}

// with returns p and added together. It uses up added, and leaves p as it is.
func (p *postings) with(added *postings) *postings {
	for i, shard := range added {
		if added[i] = p[i]; len(shard) > 0 {
			added[i] = slices.Concat(p[i], shard)
			slices.SortFunc(added[i], func(a, b posting) int { return cmp.Or(cmp.Compare(a.term, b.term), cmp.Compare(a.slot, b.slot)) })
		}
	}
	return added
}
