package router

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tphakala/simd/f32"

	"toolcrib/catalog"
)

// vectorsOf returns a vector for each document. It embeds only those that storage lacks, and saves
// them as it goes, so work that is interrupted is not done again.
func (ix *index) vectorsOf(ctx context.Context, documents []document, progress catalog.Progress) ([][]float32, error) {
	hashes := make([]string, len(documents))
	wanted := make(map[string][]passage, len(documents))
	for i, d := range documents {
		passages := d.passages()
		hashes[i] = hashOf(passages)
		wanted[hashes[i]] = passages
	}
	byHash, err := ix.storage.Vectors(ctx, ix.encoder.ID(), hashes)
	if err != nil {
		return nil, fmt.Errorf("loading vectors: %w", err)
	}
	maps.DeleteFunc(wanted, func(hash string, _ []passage) bool { return byHash[hash] != nil })

	const batchSize = 128
	done := 0
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(wanted)), batchSize) {
		if progress != nil {
			progress(done, len(wanted))
		}
		embedded, err := ix.embed(ctx, batch, wanted)
		if err != nil {
			return nil, err
		}
		if err := ix.storage.SaveVectors(ctx, ix.encoder.ID(), embedded); err != nil {
			return nil, fmt.Errorf("saving vectors: %w", err)
		}
		maps.Copy(byHash, embedded)
		done += len(batch)
	}

	vectors := make([][]float32, len(hashes))
	for i, hash := range hashes {
		vectors[i] = byHash[hash]
	}
	return vectors, nil
}

func (ix *index) embed(ctx context.Context, hashes []string, passages map[string][]passage) (map[string][]float32, error) {
	var texts []string
	for _, hash := range hashes {
		for _, p := range passages[hash] {
			texts = append(texts, p.text)
		}
	}
	parts, err := ix.encoder.Documents(ctx, texts)
	if err == nil {
		err = ix.checkDimension(parts[0])
	}
	if err != nil {
		return nil, catalog.Unavailable.Errorf("the tools could not be embedded: %v", err)
	}
	vectors := make(map[string][]float32, len(hashes))
	for _, hash := range hashes {
		sum := make([]float32, len(parts[0]))
		for _, p := range passages[hash] {
			f32.AddScaled(sum, p.weight, parts[0])
			parts = parts[1:]
		}
		f32.Normalize(sum, sum)
		vectors[hash] = sum
	}
	return vectors, nil
}
