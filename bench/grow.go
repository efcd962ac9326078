package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"toolcrib/catalog"
	"toolcrib/catalog/importer"
	"toolcrib/router"
	"toolcrib/router/encoder"
)

// rareTag is on one tool in a hundred.
const rareTag = "rare"

var scaleTools = sync.OnceValue(func() []catalog.Definition {
	file := importer.File{Data: must(os.ReadFile(routingFile("scale", "tools.jsonl")))}
	documents, _, err := importer.Read([]importer.File{file}, importer.Options{})
	check(err)
	return documents[0].Tools
})

// grow fills a database up to a number of tools: those of the scale set, and then copies of them.
func (d database) grow(tools int) {
	ctx := context.Background()
	db := d.open()
	defer db.Close()
	index := router.New(func(context.Context, *catalog.Encoder, string) (encoder.Encoder, error) { return copier(), nil }, db, router.Options{})
	cat := must(catalog.Open(ctx, db, index, catalog.Options{DefaultModel: encoder.DefaultModel}))
	for round := 0; tools > 0; round++ {
		in := catalog.Import{Source: fmt.Sprint("tools", round), Tools: slices.Clone(scaleTools()[:min(tools, len(scaleTools()))])}
		for i := range in.Tools {
			if round > 0 {
				in.Tools[i].Name += fmt.Sprint("_replica", round)
			}
			if i%100 == 0 {
				in.Tools[i].Tags = []string{rareTag}
			}
		}
		must(cat.Import(ctx, catalog.ServerKey, catalog.ImportOptions{}, in))
		tools -= len(in.Tools)
	}
}

var (
	copyMark = regexp.MustCompile(` ?replica\d+`)
	copier   = sync.OnceValue(func() *copyingEncoder {
		return &copyingEncoder{
			Encoder: must(encoder.Open(context.Background(), encoder.Config{})),
			vectors: map[string][]float32{}, random: rand.New(rand.NewPCG(1, 2)),
		}
	})
)

// A copyingEncoder encodes a text once, and gives a copy of a tool its original's vectors with noise.
type copyingEncoder struct {
	encoder.Encoder
	vectors map[string][]float32 // by text, and by the start of it, since a copy's text is cut elsewhere
	random  *rand.Rand
}

func (e *copyingEncoder) Documents(ctx context.Context, texts []string) ([][]float32, error) {
	const noise = 0.025 // for each number, which leaves a cosine of 0.9
	start := func(text string) string { return fmt.Sprintf("start %.300s", copyMark.ReplaceAllString(text, "")) }
	vectors := make([][]float32, len(texts))
	var unknown []string
	for i, text := range texts {
		if copyMark.MatchString(text) && e.vectors[start(text)] != nil {
			vectors[i] = slices.Clone(e.vectors[start(text)])
			for j := range vectors[i] {
				vectors[i][j] += noise * float32(e.random.NormFloat64())
			}
			f32.Normalize(vectors[i], vectors[i])
		} else if e.vectors[text] == nil {
			unknown = append(unknown, text)
		}
	}
	for i, vector := range must(e.Encoder.Documents(ctx, unknown)) {
		e.vectors[unknown[i]], e.vectors[start(unknown[i])] = vector, vector
	}
	for i, text := range texts {
		if vectors[i] == nil {
			vectors[i] = e.vectors[text]
		}
	}
	return vectors, nil
}
