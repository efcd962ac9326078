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

	tileRows  = 4 // rows in one call of isa.tile
	floatRows = 8 // rows in one call of isa.product
)

// An isa is the set of inner loops for one instruction set. The assembly checks no bounds. The
// functions in portable.go give each loop's contract.
type isa struct {
	name string
	// The codes that tile takes run from centre-reach to centre+reach.
	centre, reach float32

	tile      func(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, ahead int)
	bounds    func(x []float32) (lo, hi float32)
	quantize  func(dst []int8, x []float32, scale, shift float32)
	gelu      func(x []float32)
	addNorm   func(x, y, gain, bias []float32, eps float32)
	transpose func(dst, src []float32, stride int)
	product   func(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
	softmax   func(x []float32, scale float32)
}

var active = supported()[0]

// Name names the instruction set in use.
func Name() string { return active.name }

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
