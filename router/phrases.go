package router

import (
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"

	"toolcrib/router/encoder"
)

// phraseShare is how much of a tool's meaning score comes from the phrase that fits it best. A
// request is mostly names, dates and courtesies, which blur its mean.
const phraseShare = 0.7

// A phraseTable compares a message's phrases with tools, once for the message and all its clauses.
type phraseTable struct {
	encoder.Phrases
	dots    []int32
	cosines map[*coarse][]float32
}

func (t *phraseTable) with(tool *coarse) []float32 {
	cosines := t.cosines[tool]
	if cosines == nil {
		if t.cosines == nil {
			t.dots, t.cosines = make([]int32, len(t.Rows)), map[*coarse][]float32{}
		}
		cosines = make([]float32, len(t.Rows))
		i8.DotProductBatch(t.dots, t.Rows, tool.row)
		f32.Int32ToFloat32Scale(cosines, t.dots, tool.scale)
		f32.Mul(cosines, cosines, t.Scales)
		t.cosines[tool] = cosines
	}
	return cosines
}

// phrases are a range of a table's.
type phrases struct {
	table    *phraseTable
	from, to int
}

func (t *phraseTable) in(span encoder.Span) phrases {
	from, _ := slices.BinarySearch(t.Offsets, span.Start)
	to, _ := slices.BinarySearch(t.Offsets, span.End)
	return phrases{t, from, to}
}

// closeness blends a tool's cosine with that of the phrase that is nearest to it.
func (p phrases) closeness(cosine float32, tool *coarse) float32 {
	if p.from == p.to {
		return cosine
	}
	return cosine + phraseShare*(f32.Max(p.table.with(tool)[p.from:p.to])-cosine)
}
