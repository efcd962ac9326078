package kernel

import (
	"math"

	"github.com/tphakala/simd/f32"
	"golang.org/x/sys/cpu"
)

// supported lists the instruction sets that this CPU has, best first.
func supported() []isa {
	neon := isa{
		name: "neon", reach: 127, tile: tileNEON, bounds: boundsNEON, quantize: quantizeNEON, gelu: geluNEON,
		addNorm: addNormNEON, transpose: transposeGo, product: productNEON, softmax: softmaxNEON,
	}
	if !cpu.ARM64.HasASIMDDP {
		return []isa{neon, portable}
	}
	sdot := neon
	sdot.name, sdot.tile = "sdot", tileSDOT
	return []isa{sdot, neon, portable}
}

func boundsNEON(x []float32) (lo, hi float32) { return f32.Min(x), f32.Max(x) }

func addNormNEON(x, y, gain, bias []float32, eps float32) {
	f32.Add(x, x, y)
	f32.AddScalar(x, x, -f32.Mean(x))
	variance := f32.SumOfSquares(x) / float32(len(x))
	f32.Scale(x, x, float32(1/math.Sqrt(float64(variance+eps))))
	f32.FMA(x, x, gain, bias)
}

func tileSDOT(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, ahead int)
func tileNEON(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, ahead int)
func quantizeNEON(dst []int8, x []float32, scale, shift float32)
func geluNEON(x []float32)
func productNEON(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxNEON(x []float32, scale float32)
