package router

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tphakala/simd/f32"

	"toolcrib/catalog"
)

// embedMissing makes sure that each document's vector is stored, and returns their hashes. It saves
// as it goes, so work that is interrupted is not done again.
func (ix *index) embedMissing(ctx context.Context, documents []document, progress catalog.Progress) ([]string, error) {
	hashes, byHash := make([]string, len(documents)), make(map[string]*document, len(documents))
	for i, d := range documents {
		hashes[i] = hashOf(d.passages())
		byHash[hashes[i]] = &documents[i]
	}
	missing, err := ix.storage.MissingVectors(ctx, ix.encoder.ID(), slices.Sorted(maps.Keys(byHash)))
	if err != nil {
		return nil, fmt.Errorf("loading vectors: %w", err)
	}
	const batchSize = 128
	for done := 0; done < len(missing); done += batchSize {
		if progress != nil {
			progress(done, len(missing))
		}
		embedded, err := ix.embed(ctx, missing[done:min(done+batchSize, len(missing))], byHash)
		if err != nil {
			return nil, err
		}
		if err := ix.storage.SaveVectors(ctx, ix.encoder.ID(), embedded); err != nil {
			return nil, fmt.Errorf("saving vectors: %w", err)
		}
	}
	return hashes, nil
}

// storedVectors returns vectors in the order of their hashes.
func (ix *index) storedVectors(ctx context.Context, hashes []string) ([][]float32, error) {
	byHash, err := ix.storage.Vectors(ctx, ix.encoder.ID(), slices.Sorted(slices.Values(hashes)))
	if err != nil {
		return nil, fmt.Errorf("loading vectors: %w", err)
	}
	vectors := make([][]float32, len(hashes))
	for i, hash := range hashes {
		if vectors[i] = byHash[hash]; len(vectors[i]) != ix.spread.size {
			return nil, fmt.Errorf("the vector %s is missing from the database, or damaged", hash)
		}
	}
	return vectors, nil
}

func (ix *index) embed(ctx context.Context, hashes []string, documents map[string]*document) (map[string][]float32, error) {
	var texts []string
	for _, hash := range hashes {
		for _, p := range documents[hash].passages() {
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
		for _, p := range documents[hash].passages() {
			f32.AddScaled(sum, p.weight, parts[0])
			parts = parts[1:]
		}
		f32.Normalize(sum, sum)
		vectors[hash] = sum
	}
	return vectors, nil
}
