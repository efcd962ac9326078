// Package kernel holds the arithmetic of a transformer: int8 matrix products, attention, layer
// normalisation and GELU.
//
// Each inner loop has a portable version, which is the reference, and assembly for the CPUs that
// matter. The best that the CPU offers is chosen at start; GODEBUG=cpu.avx512f=off selects AVX2.
package kernel

// Sizes that the inner loops work in.
const (
	// Panel divides both dimensions of every [Matrix].
	Panel = 64
	// Block divides the width of an attention head, and the number of rows that every buffer has
	// room for. Rows past those in use may be read and overwritten, but never affect a result.
	Block = 16

	floatRows = 8 // rows in one call of isa.product
	cacheLine = 64
)

// An isa is the set of inner loops for one instruction set. The assembly checks no bounds. The
// functions in portable.go give each loop's contract.
type isa struct {
	name string
	// The codes that tile takes run from centre-reach to centre+reach.
	centre, reach float32

	// The most rows in a tile. If it divides Block, a tile may compute that many when given fewer.
	height int

	tile func(t *tile)
	// pair, unless nil, prepares a row for a tile that uses pairing. It takes 128 from each code in
	// the second half of paired, and returns the row's excess.
	pair      func(paired []int8) int32
	rotate    func(dst, x []float32) (lo, hi float32)
	quantize  func(dst []int8, x []float32, scale, shift float32)
	gelu      func(x []float32)
	addNorm   func(x, y, gain, bias []float32, eps float32)
	transpose func(dst, src []float32, stride int)
	product   func(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
	softmax   func(x []float32, scale float32)

	// narrow, unless nil, packs pairs of numbers as two bfloat16s in the place of the first. It takes
	// n blocks that are step apart, and pairs each number with the one gap after it.
	narrow func(x []float32, gap, step, n int)
	// narrowProduct is product for such pairs, and takes a Block of rows.
	narrowProduct func(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
}

var active = supported()[0]

// GELU applies the Gaussian error linear unit to x, whose length is a multiple of [Panel].
func GELU(x []float32) { active.gelu(x) }

// AddNorm replaces each row of x with the layer normalisation of its sum with that row of y.
// Rows are as wide as gain, a multiple of [Panel].
func AddNorm(x, y, gain, bias []float32, eps float32) {
	width := len(gain)
	for i := 0; i < len(x); i += width {
		active.addNorm(x[i:i+width], y[i:i+width], gain, bias[:width], eps)
	}
}

// Padded rounds a number of rows up to a whole [Block].
func Padded(rows int) int { return (rows + Block - 1) / Block * Block }
