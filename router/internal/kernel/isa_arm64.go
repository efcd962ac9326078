package kernel

import (
	"math"

	"github.com/tphakala/simd/f32"
	"golang.org/x/sys/cpu"
)

// supported lists the instruction sets that this CPU has, best first.
func supported() []isa {
	neon := isa{
		name: "neon", reach: 127, height: 4, tile: tileNEON, rotate: rotateNEON, quantize: quantizeNEON, gelu: geluNEON,
		addNorm: addNormNEON, transpose: transposeGo, product: productNEON, softmax: softmaxNEON,
	}
	if !cpu.ARM64.HasASIMDDP {
		return []isa{neon, portable}
	}
	sdot := neon
	sdot.name, sdot.tile = "sdot", tileSDOT
	return []isa{sdot, neon, portable}
}

func rotateNEON(dst, x []float32) (lo, hi float32) {
	hadamardNEON(dst, x)
	return min(f32.Min(dst), 0), max(f32.Max(dst), 0)
}

func addNormNEON(x, y, gain, bias []float32, eps float32) {
	f32.Add(x, x, y)
	f32.AddScalar(x, x, -f32.Mean(x))
	variance := f32.SumOfSquares(x) / float32(len(x))
	f32.Scale(x, x, float32(1/math.Sqrt(float64(variance+eps))))
	f32.FMA(x, x, gain, bias)
}

func tileSDOT(t *tile)
func tileNEON(t *tile)
func hadamardNEON(dst, x []float32)
func quantizeNEON(dst []int8, x []float32, scale, shift float32)
func geluNEON(x []float32)
func productNEON(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxNEON(x []float32, scale float32)
