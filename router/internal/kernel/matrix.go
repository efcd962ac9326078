package kernel

import (
	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// A Matrix is a linear layer with seven-bit weights, scaled by output. Its layout is the same on
// every CPU, so it can be kept in a file.
//
// Weights and inputs are both rotated before they are rounded. That leaves their product as it was
// but spreads out the few large values, so seven bits do about as well as eight would without it.
// The spare bit is room for the sums that the x86 tiles use to save multiplications.
type Matrix struct {
	// Weights is indexed [output/Panel][input/4][output%Panel][input%4].
	Weights []int8
	// Columns has an entry for each panel of outputs.
	Columns []Columns
}

// weightReach is the greatest magnitude of a weight.
const weightReach = 64

// Columns turns the integer sums of one panel of outputs into real numbers.
type Columns struct {
	Scale, Sum, Bias [Panel]float32
	Excess           [Panel]int32 // the weights' part of what pairing adds to a sum
}

// NewMatrix returns the matrix that gives the dot products of its input with some vectors of one
// size. Both its dimensions are filled up with zeros.
func NewMatrix(vectors [][]float32) Matrix {
	panels := func(n int) int { return (n + Panel - 1) / Panel }
	inputs, outputs := panels(len(vectors[0]))*Panel, panels(len(vectors))*Panel
	weights := make([]float32, inputs*outputs)
	for i, vector := range vectors {
		copy(weights[i*inputs:], vector)
	}
	m := Matrix{make([]int8, len(weights)), make([]Columns, outputs/Panel)}
	m.Pack(weights, make([]float32, outputs))
	return m
}

// Inputs returns the width of the rows that m takes.
func (m Matrix) Inputs() int { return len(m.Weights) / len(m.Columns) / Panel }

// Pack fills m, which already has its size, from one row of weights and one bias for each output.
func (m Matrix) Pack(weights, bias []float32) {
	inputs := len(weights) / len(bias)
	rotated, row := make([]float32, inputs), make([]int8, inputs)
	for out := range bias {
		rotateGo(rotated, weights[out*inputs:][:inputs])
		m.set(out, row, symmetric(row, rotated, weightReach)/Panel, bias[out])
	}
}

// set stores the weights of one output.
func (m Matrix) set(out int, row []int8, scale, bias float32) {
	cols, c := &m.Columns[out/Panel], out%Panel
	cols.Scale[c], cols.Sum[c], cols.Bias[c] = scale, scale*float32(i8.Sum(row)), bias
	cols.Excess[c] = weightExcess(row)
	panel := m.Weights[(out-c)*len(row):]
	for i := 0; i < len(row); i += 4 {
		copy(panel[i*Panel+c*4:], row[i:i+4])
	}
}

// Symmetric writes x to dst as multiples of the scale that it returns, from -127 to 127.
func Symmetric(dst []int8, x []float32) (scale float32) { return symmetric(dst, x, 127) }

func symmetric(dst []int8, x []float32, reach float32) (scale float32) {
	scale = max(f32.MaxAbs(x)/reach, tiny)
	i8.Quantize(dst, x, scale, 0)
	return scale
}

// tiny is the least scale, which keeps a constant row from dividing by zero.
const tiny = 1e-12

// A rowScale says that code q of a quantised row stands for scale×q + offset.
type rowScale struct {
	scale, offset float32
	excess        int32 // the codes' part of what pairing adds to a sum
}

// A tile is the product of a few quantised rows and one panel of weights.
type tile struct {
	dst     []float32
	stride  int // between rows of dst
	codes   []int8
	rows    []rowScale
	inputs  int // codes in a row
	pairs   int // pairs in a row, if the instruction set uses them
	weights []int8
	cols    *Columns
	// A hint: memory from this far past the weights' start will be wanted soon, and the tile should
	// fetch step bytes of it for every four inputs.
	ahead, step int
}

// A Multiplier has the working memory for matrix products. It serves one goroutine at a time.
type Multiplier struct {
	rotated []float32
	codes   []int8
	rows    []rowScale
	tile    tile
}

// NewMultiplier makes room for the given number of rows, each at most inputs wide.
func NewMultiplier(rows, inputs int) *Multiplier {
	rows = Padded(rows)
	return &Multiplier{rotated: make([]float32, inputs), codes: make([]int8, rows*inputs), rows: make([]rowScale, rows)}
}

// Apply passes each row of x, which has at least one, through m, and writes the results to dst,
// stride apart. Each row is quantised over its own range, so its result does not depend on the others.
func (p *Multiplier) Apply(dst []float32, stride int, x []float32, m Matrix) {
	inputs := m.Inputs()
	n := len(x) / inputs
	for r := range n {
		p.rows[r] = p.quantize(p.codes[r*inputs:][:inputs], x[r*inputs:][:inputs])
	}
	p.multiply(dst, stride, n, inputs, m)
}

// quantize rotates x, and spreads its range over the codes that the tile takes.
func (p *Multiplier) quantize(dst []int8, x []float32) rowScale {
	rotated := p.rotated[:len(x)]
	lo, hi := active.rotate(rotated, x)
	scale := (hi-lo)/(2*active.reach) + tiny
	offset := (lo+hi)/2 - active.centre*scale
	active.quantize(dst, rotated, 1/scale, -offset/scale)
	return rowScale{scale: scale, offset: offset}
}

// multiply passes the first n rows of codes through m.
func (p *Multiplier) multiply(dst []float32, stride, n, inputs int, m Matrix) {
	_ = dst[(Padded(n)-1)*stride+len(m.Columns)*Panel-1]
	t := &p.tile
	*t = tile{stride: stride, inputs: inputs}
	if active.pair != nil {
		t.pairs = pairsIn(inputs)
		for r := range n {
			p.rows[r].excess = active.pair(p.codes[r*inputs:][:2*t.pairs])
		}
	}
	// The rows are dealt out evenly, as a low tile would wait for its weights. So is the fetching of
	// the next panel, so that memory is read at a steady pace.
	size, tiles := inputs*Panel, (n+active.height-1)/active.height
	height, taller := n/tiles, n%tiles
	t.step = min((4*Panel+tiles-1)/tiles, cacheLine)
	for c := range m.Columns {
		t.weights, t.cols = m.Weights[c*size:][:size], &m.Columns[c]
		for i := range tiles {
			from, to := i*height+min(i, taller), (i+1)*height+min(i+1, taller)
			t.dst, t.codes, t.rows = dst[from*stride+c*Panel:], p.codes[from*inputs:], p.rows[from:to]
			t.ahead = size + i*t.step*inputs/4
			active.tile(t)
		}
	}
}
