package router

import (
	"context"
	"slices"
)

// A VectorSearch finds the nearest of the stored vectors, by their dot product with each of some
// queries. It returns their hashes, best first.
type VectorSearch interface {
	// IndexVectors readies Nearest for an encoder's vectors, which have size numbers each.
	IndexVectors(ctx context.Context, encoder string, size int) error
	// Nearest may miss some of the best n, in order to be quick.
	Nearest(ctx context.Context, encoder string, queries [][]float32, n int) ([][]string, error)
	// NearestAmong compares the queries with each of the given vectors.
	NearestAmong(ctx context.Context, encoder string, hashes []string, queries [][]float32, n int) ([][]string, error)
}

// A remote search leaves the vectors in the database, and keeps only their hashes.
type remote struct {
	VectorSearch
	hashes []string  // by slot
	slots  *postings // by hash
}

func (r remote) with(ctx context.Context, ix *index, hashes []string) (vectors, error) {
	if len(r.hashes) == 0 {
		if err := r.IndexVectors(ctx, ix.encoder.ID(), ix.spread.size); err != nil {
			return nil, err
		}
	}
	added := new(postings)
	for i, hash := range hashes {
		added.add(hash, int32(len(r.hashes)+i), 0)
	}
	return remote{r.VectorSearch, slices.Concat(r.hashes, hashes), r.slots.with(added)}, nil
}

func (r remote) at(ctx context.Context, ix *index, slots []int32) ([][]float32, error) {
	return ix.storedVectors(ctx, r.hashesAt(slots))
}

func (r remote) hashesAt(slots []int32) []string {
	hashes := make([]string, len(slots))
	for i, slot := range slots {
		hashes[i] = r.hashes[slot]
	}
	return hashes
}

// shortlist takes the best by meaning and the best by words. A tool can win by being good at both
// and best at neither, so it takes twice as many of each.
func (r remote) shortlist(ctx context.Context, v *view, probes []*scorer, n int) ([]int32, error) {
	n *= 2
	queries := make([][]float32, len(probes))
	for i, p := range probes {
		queries[i] = p.vector
	}
	slots, err := r.nearest(ctx, v, queries, n)
	return append(slots, v.bestByWords(probes, n)...), err
}

// nearest returns the n nearest visible tools for each query. The database does not know who may see
// what, so its index is asked for enough more, as long as that is less work than reading the view.
func (r remote) nearest(ctx context.Context, v *view, queries [][]float32, n int) ([]int32, error) {
	const (
		indexCost = 4      // finding a row through the index, against reading one
		deepest   = 10_000 // past which the index gives up
	)
	wanted := min(n, len(v.visible)) * len(queries)
	for depth := n * len(v.entries) / len(v.visible) * 3 / 2; depth <= deepest && indexCost*depth*len(queries) < len(v.visible); depth *= 4 {
		found, err := r.Nearest(ctx, v.encoder.ID(), queries, depth)
		if slots := r.visibleOf(v, found, n); err != nil || len(slots) == wanted {
			return slots, err
		}
	}
	found, err := r.NearestAmong(ctx, v.encoder.ID(), r.hashesAt(v.visible), queries, n)
	return r.visibleOf(v, found, n), err
}

// visibleOf returns the first n visible tools of each list.
func (r remote) visibleOf(v *view, lists [][]string, n int) (slots []int32) {
	for _, hashes := range lists {
		end := len(slots) + n
		for _, hash := range hashes {
			for _, p := range r.slots.of(hash) {
				if len(slots) < end && v.shows(p.slot) {
					slots = append(slots, p.slot)
				}
			}
		}
	}
	return slots
}
