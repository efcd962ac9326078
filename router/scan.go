package router

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"toolcrib/router/internal/kernel"
)

// blockSlots is few enough for a block's scores to stay in the CPU's cache, and for copying the
// last block to be a small part of adding a tool.
const blockSlots = 512

// A scan keeps vectors in memory, and compares a request with every one of them.
type scan struct {
	exact  [][]float32
	blocks []kernel.Matrix // the same in int8, as the encoder's matrix product takes them
}

func (s scan) with(ctx context.Context, ix *index, hashes []string) (vectors, error) {
	added, err := ix.storedVectors(ctx, hashes)
	if err != nil {
		return nil, err
	}
	full := len(s.exact) / blockSlots
	next := scan{slices.Concat(s.exact, added), slices.Clip(s.blocks[:full])}
	for block := range slices.Chunk(next.exact[full*blockSlots:], blockSlots) {
		next.blocks = append(next.blocks, kernel.NewMatrix(block))
	}
	return next, nil
}

func (s scan) at(_ context.Context, _ *index, slots []int32) ([][]float32, error) {
	found := make([][]float32, len(slots))
	for i, slot := range slots {
		found[i] = s.exact[slot]
	}
	return found, nil
}

// shortlist reads each block from memory once, for all the probes.
func (s scan) shortlist(_ context.Context, v *view, probes []*scorer, n int) (slots []int32, _ error) {
	width := s.blocks[0].Inputs()
	queries, best := make([]float32, len(probes)*width), make([]*leaders, len(probes))
	for i, p := range probes {
		f32.Scale(queries[i*width:][:len(p.vector)], p.vector, v.spread.gain)
		best[i] = v.leaders(n)
	}
	multiplier, products := kernel.NewMultiplier(len(probes), width), make([]float32, kernel.Padded(len(probes))*blockSlots)
	for rest := v.visible; len(rest) > 0; { // a block with nothing visible is skipped
		block := rest[0] / blockSlots
		first, end := block*blockSlots, min((block+1)*blockSlots, int32(len(s.exact)))
		multiplier.Apply(products, blockSlots, queries, s.blocks[block])
		for i, p := range probes {
			scores := products[i*blockSlots:][:end-first]
			f32.AddScaled(scores, wordWeight, p.words[first:end])
			best[i].consider(first, scores)
		}
		done, _ := slices.BinarySearch(rest, end)
		rest = rest[done:]
	}
	for _, b := range best {
		slots = b.appendSlots(slots)
	}
	return slots, nil
}
