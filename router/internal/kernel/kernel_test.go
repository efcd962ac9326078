package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tphakala/simd/f32"
)

// matchesPortable runs compute on every instruction set of this CPU, with the same random numbers.
func matchesPortable(t *testing.T, tolerance float64, compute func(*rand.Rand) []float32) {
	t.Helper()
	defer func(was isa) { active = was }(active)
	active = portable
	want := compute(rand.New(rand.NewPCG(1, 2)))
	for _, active = range supported() {
		t.Run(active.name, func(t *testing.T) {
			checkClose(t, compute(rand.New(rand.NewPCG(1, 2))), want, tolerance)
		})
	}
}

func checkClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if off := math.Abs(float64(got[i] - want[i])); math.IsNaN(off) || off > tolerance {
			t.Fatalf("element %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func normal(r *rand.Rand, n int, deviation float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * deviation)
	}
	return x
}

func TestIntegerSumsAreExact(t *testing.T) {
	fixed := func(v float64) func(*rand.Rand) float64 { return func(*rand.Rand) float64 { return v } }
	extreme := func(r *rand.Rand) float64 { return float64(r.IntN(2)*2 - 1) }
	uniform := func(r *rand.Rand) float64 { return r.Float64()*2 - 1 }
	for name, tt := range map[string]struct{ code, weight func(*rand.Rand) float64 }{
		"random":         {uniform, uniform},
		"mixed extremes": {extreme, extreme},
		"highest":        {fixed(1), fixed(1)},
		"lowest":         {fixed(1), fixed(-1)},
		"negative codes": {fixed(-1), fixed(1)},
		"both negative":  {fixed(-1), fixed(-1)},
	} {
		t.Run(name, func(t *testing.T) {
			matchesPortable(t, 0, func(r *rand.Rand) (errors []float32) {
				// Tiles of every height, and rows with no pairs, only pairs, and some left over.
				for i, panels := range []int{1, 3, 8, 2, 6, 4, 7} {
					errors = append(errors, sumErrors(i+1, panels*Panel,
						func() int { return int(tt.code(r) * float64(active.reach)) },
						func() int8 { return int8(tt.weight(r) * weightReach) })...)
				}
				checkClose(t, errors, make([]float32, len(errors)), 0)
				return errors
			})
		})
	}
}

// sumErrors multiplies n rows of signed codes by a panel of weights, and takes away the true sums.
func sumErrors(n, inputs int, code func() int, weight func() int8) []float32 {
	const stride = Panel + 3
	p, codes := NewMultiplier(n, inputs), make([]int, n*inputs)
	for i := range codes {
		codes[i] = code()
		p.codes[i], p.rows[i/inputs] = int8(codes[i]+int(active.centre)), rowScale{scale: 1, offset: -active.centre}
	}
	m, row := Matrix{make([]int8, Panel*inputs), make([]Columns, 1)}, make([]int8, inputs)
	got, want := make([]float32, Padded(n)*stride), make([]float32, n*stride)
	for c := range Panel {
		for i := range row {
			row[i] = weight()
		}
		m.set(c, row, 1, 0)
		for i, code := range codes {
			want[i/inputs*stride+c] += float32(code * int(row[i%inputs]))
		}
	}
	p.multiply(got, stride, n, inputs, m)
	f32.Sub(want, got[:len(want)], want)
	return want
}

func TestRotationAndItsRange(t *testing.T) {
	for _, first := range []float32{0, 1000, -1000} { // a large one gives all results its sign
		for _, width := range []int{Panel, 3 * Panel} {
			matchesPortable(t, 1e-3, func(r *rand.Rand) []float32 {
				x, dst := normal(r, width, 1), make([]float32, width)
				x[0] += first
				lo, hi := active.rotate(dst, x)
				return append(dst, lo, hi)
			})
		}
	}
}

func TestProductIsCloseToFloat(t *testing.T) {
	const rows, inputs, outputs = 7, 3 * Panel, 2 * Panel
	const tolerance = 0.12 // five deviations of the rounding error with seven bits
	matchesPortable(t, tolerance, func(r *rand.Rand) []float32 {
		x, weights, bias := normal(r, rows*inputs, 1), normal(r, outputs*inputs, 0.1), normal(r, outputs, 1)
		clear(weights[:inputs])
		for i := range inputs {
			x[i], x[inputs+i] = 0, 1 // rows with no range
		}
		m := Matrix{make([]int8, len(weights)), make([]Columns, outputs/Panel)}
		m.Pack(weights, bias)
		got, want := make([]float32, Padded(rows)*outputs), slices.Repeat(bias, rows)
		NewMultiplier(rows, inputs).Apply(got, outputs, x, m)
		for i := range want {
			for j := range inputs {
				want[i] += x[i/outputs*inputs+j] * weights[i%outputs*inputs+j]
			}
		}
		checkClose(t, got, want, tolerance)
		return got[:len(want)]
	})
}

func TestAMatrixTakesVectorsOfAnySize(t *testing.T) {
	const tolerance = 0.1
	matchesPortable(t, tolerance, func(r *rand.Rand) (all []float32) {
		for _, size := range []int{1, 3, Panel + 1, 300, 3072, 4096} {
			vectors := make([][]float32, Panel+1)
			for i := range vectors {
				vectors[i] = normal(r, size, 1)
				f32.Normalize(vectors[i], vectors[i])
			}
			m := NewMatrix(vectors)
			x, got, want := make([]float32, m.Inputs()), make([]float32, Padded(1)*2*Panel), make([]float32, len(vectors))
			copy(x, vectors[0])
			NewMultiplier(1, m.Inputs()).Apply(got, 2*Panel, x, m)
			f32.DotProductBatch(want, vectors, vectors[0])
			checkClose(t, got, want, tolerance)
			all = append(all, got[:len(want)]...)
		}
		return all
	})
}

func TestGELU(t *testing.T) {
	matchesPortable(t, 5e-4, func(r *rand.Rand) []float32 {
		x := normal(r, 64*Panel, 3)
		copy(x, []float32{0, -1e9, -100, 20})
		GELU(x)
		return x
	})
}

func TestAddNorm(t *testing.T) {
	const width = 6 * Panel
	matchesPortable(t, 1e-4, func(r *rand.Rand) []float32 {
		x := normal(r, 3*width, 5)
		y := normal(r, len(x), 1)
		clear(x[:width]) // a row with no variance
		clear(y[:width])
		AddNorm(x, y, normal(r, width, 1), normal(r, width, 1), 1e-3)
		return x
	})
}

func TestAttentionIgnoresPadding(t *testing.T) {
	const heads = 2
	for _, head := range []int{16, 32, 64} {
		stride := 3*heads*head + Block
		for _, n := range []int{1, 7, 16, 41} {
			for _, deviation := range []float64{1, 6} {
				// The tolerance allows for attention weights in bfloat16. The inputs are exact in it.
				matchesPortable(t, 1e-2*deviation, func(r *rand.Rand) []float32 {
					qkv := normal(r, n*stride, deviation)
					for i, v := range qkv {
						qkv[i] = math.Float32frombits(math.Float32bits(v) &^ 0xffff)
					}
					padding := slices.Repeat([]float32{float32(math.NaN())}, (Padded(n)-n)*stride)
					dst := make([]float32, Padded(n)*heads*head)
					NewAttention(n, heads, head).Apply(dst, append(qkv, padding...), stride, n)
					return dst[:n*heads*head]
				})
			}
		}
	}
}

func TestNarrowingRoundsToNearest(t *testing.T) {
	for _, set := range supported() {
		if set.narrow == nil {
			continue
		}
		x := normal(rand.New(rand.NewPCG(1, 2)), 2*Block, 1)
		copy(x, []float32{0, 1.9999, -1.9999, 1e30, -1e-30})
		want := slices.Clone(x)
		set.narrow(x, Block, 0, 1)
		for i, v := range want {
			got := math.Float32frombits(math.Float32bits(x[i%Block]) >> (i / Block * 16) << 16)
			checkClose(t, []float32{got}, want[i:i+1], math.Abs(float64(v))/256)
		}
	}
}
