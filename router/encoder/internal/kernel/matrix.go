package kernel

import (
	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// A Matrix is a linear layer with int8 weights, scaled by output. Its layout is the same on every
// CPU, so it can be kept in a file.
type Matrix struct {
	// Weights is indexed [output/Panel][input/4][output%Panel][input%4], and never holds -128.
	Weights []int8
	// Columns has an entry for each panel of outputs.
	Columns []Columns
}

// Columns turns the integer sums of one panel of outputs into real numbers.
type Columns struct {
	Scale, Sum, Bias [Panel]float32
}

// Pack fills m, which already has its size, from one row of weights and one bias for each output.
func (m Matrix) Pack(weights, bias []float32) {
	inputs := len(weights) / len(bias)
	row := make([]int8, inputs)
	for out := range bias {
		cols, c := &m.Columns[out/Panel], out%Panel
		scale := Symmetric(row, weights[out*inputs:][:inputs])
		cols.Scale[c], cols.Sum[c], cols.Bias[c] = scale, scale*float32(i8.Sum(row)), bias[out]
		panel := m.Weights[(out-c)*inputs:]
		for i := 0; i < inputs; i += 4 {
			copy(panel[i*Panel+c*4:], row[i:i+4])
		}
	}
}

// Symmetric writes x to dst as multiples of the scale that it returns, from -127 to 127.
func Symmetric(dst []int8, x []float32) (scale float32) {
	scale = max(f32.MaxAbs(x)/127, tiny)
	i8.Quantize(dst, x, scale, 0)
	return scale
}

// tiny is the least scale, which keeps a constant row from dividing by zero.
const tiny = 1e-12

// A rowScale says that code q of a quantised row stands for scale×q + offset.
type rowScale struct{ scale, offset float32 }

// A Multiplier has the working memory for matrix products. It serves one goroutine at a time.
type Multiplier struct {
	codes []int8
	rows  []rowScale
}

// NewMultiplier makes room for the given number of rows, each at most inputs wide.
func NewMultiplier(rows, inputs int) Multiplier {
	return Multiplier{make([]int8, Padded(rows)*inputs), make([]rowScale, Padded(rows))}
}

// Apply passes each row of x through m, and writes the results to dst, stride apart. Each row is
// quantised over its own range, so its result does not depend on the others.
func (p Multiplier) Apply(dst []float32, stride int, x []float32, m Matrix) {
	size := len(m.Weights) / len(m.Columns)
	inputs := size / Panel
	n := len(x) / inputs
	for r := range n {
		p.rows[r] = quantizeRow(p.codes[r*inputs:][:inputs], x[r*inputs:][:inputs])
	}
	for c := range m.Columns {
		panel := m.Weights[c*size:][:size]
		for r := 0; r < n; r += tileRows {
			out := dst[r*stride+c*Panel:][:(tileRows-1)*stride+Panel]
			// The first four tiles each fetch a quarter of the next panel into the cache.
			ahead := size + min(r/tileRows, 3)*size/4
			active.tile(out, stride, p.codes[r*inputs:][:tileRows*inputs], (*[tileRows]rowScale)(p.rows[r:]), panel, &m.Columns[c], ahead)
		}
	}
}

// quantizeRow spreads the range of x over the codes that the tile takes.
func quantizeRow(dst []int8, x []float32) rowScale {
	lo, hi := active.bounds(x)
	// A range that includes zero keeps the shift small, so rounding cannot leave the codes.
	lo, hi = min(lo, 0), max(hi, 0)
	scale := max((hi-lo)/(2*active.reach), tiny)
	offset := (lo+hi)/2 - active.centre*scale
	active.quantize(dst, x, 1/scale, -offset/scale)
	return rowScale{scale, offset}
}
