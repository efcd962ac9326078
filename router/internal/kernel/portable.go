package kernel

import (
	"math"
	"slices"
)

var portable = isa{
	name: "portable", reach: 127, height: Block, tile: tileGo, rotate: rotateGo, quantize: quantizeGo, gelu: geluGo,
	addNorm: addNormGo, transpose: transposeGo, product: productGo, softmax: softmaxGo,
}

func tileGo(t *tile) {
	for r, row := range t.rows {
		for c := range Panel {
			var sum int32
			for i, code := range t.codes[r*t.inputs:][:t.inputs] {
				sum += int32(code) * int32(t.weights[i&^3*Panel+c*4+i&3])
			}
			t.dst[r*t.stride+c] = float32(sum)*t.cols.Scale[c]*row.scale + row.offset*t.cols.Sum[c] + t.cols.Bias[c]
		}
	}
}

// rotateGo writes the Hadamard transform of each Panel of x to dst, which multiplies dot products
// by Panel. It returns the least range that holds the results and zero: including zero keeps the
// shift in quantising small, so that rounding cannot leave the codes.
func rotateGo(dst, x []float32) (lo, hi float32) {
	copy(dst, x)
	for half := 1; half < Panel; half *= 2 {
		for start := 0; start < len(dst); start += 2 * half {
			for i := start; i < start+half; i++ {
				dst[i], dst[i+half] = dst[i]+dst[i+half], dst[i]-dst[i+half]
			}
		}
	}
	return min(slices.Min(dst), 0), max(slices.Max(dst), 0)
}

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
