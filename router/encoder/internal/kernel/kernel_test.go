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
	const inputs, stride = 8 * Panel, Panel + 3
	fixed := func(v int) func(*rand.Rand) int { return func(*rand.Rand) int { return v } }
	extreme := func(r *rand.Rand) int { return r.IntN(2)*254 - 127 }
	uniform := func(r *rand.Rand) int { return r.IntN(255) - 127 }
	for name, tt := range map[string]struct{ code, weight func(*rand.Rand) int }{
		"random":         {uniform, uniform},
		"mixed extremes": {extreme, extreme},
		"highest":        {fixed(127), fixed(127)},
		"lowest":         {fixed(127), fixed(-127)},
		"both negative":  {fixed(-127), fixed(-127)},
	} {
		t.Run(name, func(t *testing.T) {
			matchesPortable(t, 0, func(r *rand.Rand) []float32 {
				a, w := make([]int8, tileRows*inputs), make([]int8, Panel*inputs)
				signed := make([]int8, len(a))
				var cols Columns
				for i := range a {
					signed[i] = int8(tt.code(r) * int(active.reach) / 127)
					a[i] = signed[i] + int8(active.centre)
				}
				for i := range w {
					c := i / 4 % Panel
					w[i] = int8(tt.weight(r))
					cols.Scale[c], cols.Bias[c] = 1, float32(c)
					cols.Sum[c] += float32(w[i])
				}
				row := rowScale{1, -active.centre}
				dst := make([]float32, tileRows*stride)
				active.tile(dst, stride, a, &[tileRows]rowScale{row, row, row, row}, w, &cols, 0)
				want := make([]float32, len(dst))
				tileGo(want, stride, signed, &[tileRows]rowScale{{1, 0}, {1, 0}, {1, 0}, {1, 0}}, w, &cols, 0)
				f32.Sub(dst, dst, want) // the codes differ between instruction sets, but the error must not
				return dst
			})
		})
	}
}

func TestProductIsCloseToFloat(t *testing.T) {
	const rows, inputs, outputs = 7, 3 * Panel, 2 * Panel
	const tolerance = 0.12 // five deviations of the rounding error with seven-bit codes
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
		AddNorm(x, normal(r, len(x), 1), normal(r, width, 1), normal(r, width, 1), 1e-3)
		return x
	})
}

func TestAttentionIgnoresPadding(t *testing.T) {
	const heads, head, stride = 2, 32, 3*2*32 + Block
	for _, n := range []int{1, 7, 16, 41} {
		for _, deviation := range []float64{1, 6} {
			matchesPortable(t, 1e-3*deviation, func(r *rand.Rand) []float32 {
				padding := slices.Repeat([]float32{float32(math.NaN())}, (Padded(n)-n)*stride)
				dst := make([]float32, Padded(n)*heads*head)
				NewAttention(n, heads, head).Apply(dst, append(normal(r, n*stride, deviation), padding...), stride, n)
				return dst[:n*heads*head]
			})
		}
	}
}
