package kernel

import (
	"math"
	"slices"
)

var portable = isa{
	name: "portable", reach: 127, tile: tileGo, bounds: boundsGo, quantize: quantizeGo, gelu: geluGo,
	addNorm: addNormGo, transpose: transposeGo, product: productGo, softmax: softmaxGo,
}

// tileGo multiplies tileRows quantised rows by one panel of weights. The last argument is a hint:
// the offset from w of memory that will be wanted soon.
func tileGo(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, _ int) {
	inputs := len(a) / tileRows
	for r, row := range rows {
		for c := range Panel {
			var sum int32
			for i, code := range a[r*inputs:][:inputs] {
				sum += int32(code) * int32(w[i&^3*Panel+c*4+i&3])
			}
			dst[r*stride+c] = float32(sum)*cols.Scale[c]*row.scale + row.offset*cols.Sum[c] + cols.Bias[c]
		}
	}
}

func boundsGo(x []float32) (lo, hi float32) { return slices.Min(x), slices.Max(x) }

// quantizeGo keeps the low byte of the integer nearest to x×scale + shift.
func quantizeGo(dst []int8, x []float32, scale, shift float32) {
	for i, v := range x {
		dst[i] = int8(int32(math.RoundToEven(float64(v*scale + shift))))
	}
}

func geluGo(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

// addNormGo is [AddNorm] for one row.
func addNormGo(x, y, gain, bias []float32, eps float32) {
	var mean, variance float32
	for i := range x {
		x[i] += y[i]
		mean += x[i] / float32(len(x))
	}
	for _, v := range x {
		variance += (v - mean) * (v - mean) / float32(len(x))
	}
	deviation := float32(math.Sqrt(float64(variance + eps)))
	for i, v := range x {
		x[i] = (v-mean)/deviation*gain[i] + bias[i]
	}
}

// transposeGo fills dst, which has Block columns, from Block rows of src.
func transposeGo(dst, src []float32, stride int) {
	for i := range dst {
		dst[i] = src[i%Block*stride+i/Block]
	}
}

// productGo multiplies a (floatRows by k, with element r,i at r×aRow + i×aStep) by b (k by Block).
func productGo(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int) {
	for r := range floatRows {
		var sums [Block]float32
		for i := range k {
			for c, v := range b[i*bStride:][:Block] {
				sums[c] += a[r*aRow+i*aStep] * v
			}
		}
		copy(dst[r*dstStride:], sums[:])
	}
}

// softmaxGo replaces each of the Block columns of x with the softmax of its multiple by scale.
func softmaxGo(x []float32, scale float32) {
	for c := range Block {
		top, sum := x[c], float32(0)
		for i := c; i < len(x); i += Block {
			top = max(top, x[i])
		}
		for i := c; i < len(x); i += Block {
			x[i] = float32(math.Exp(float64((x[i] - top) * scale)))
			sum += x[i]
		}
		for i := c; i < len(x); i += Block {
			x[i] /= sum
		}
	}
}
