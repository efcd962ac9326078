package kernel

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// supported lists the instruction sets that this CPU has, best first.
func supported() []isa {
	var sets []isa
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI {
		plain := isa{
			name: "avx512vnni", centre: 127, reach: 127, height: 5, tile: tileAVX512, rotate: rotateAVX512, quantize: quantizeAVX512,
			gelu: geluAVX512, addNorm: addNormAVX512, transpose: transposeAVX2, product: productAVX512, softmax: softmaxAVX512,
		}
		zen := plain
		zen.name, zen.reach, zen.pair = "avx512zen", 63, pairAVX512
		if cpu.X86.HasAVX512BF16 {
			zen.narrow, zen.narrowProduct = narrowAVX512, narrowProductAVX512
		}
		// Both pay only on AMD's cores, which add beside their multipliers and are quick at bfloat16.
		if sets = []isa{plain, zen}; isAMD() {
			slices.Reverse(sets)
		}
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, isa{
			name: "avx2", centre: 63, reach: 63, height: 4, tile: tileAVX2, rotate: rotateAVX2, quantize: quantizeAVX2,
			gelu: geluAVX2, addNorm: addNormAVX2, transpose: transposeAVX2, product: productAVX2, softmax: softmaxAVX2,
		})
	}
	return append(sets, portable)
}

func isAMD() bool

func tileAVX512(t *tile)
func pairAVX512(paired []int8) int32
func rotateAVX512(dst, x []float32) (lo, hi float32)
func quantizeAVX512(dst []int8, x []float32, scale, shift float32)
func geluAVX512(x []float32)
func addNormAVX512(x, y, gain, bias []float32, eps float32)
func productAVX512(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxAVX512(x []float32, scale float32)
func narrowAVX512(x []float32, gap, step, n int)
func narrowProductAVX512(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)

func tileAVX2(t *tile)
func rotateAVX2(dst, x []float32) (lo, hi float32)
func quantizeAVX2(dst []int8, x []float32, scale, shift float32)
func geluAVX2(x []float32)
func addNormAVX2(x, y, gain, bias []float32, eps float32)
func transposeAVX2(dst, src []float32, stride int)
func productAVX2(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxAVX2(x []float32, scale float32)
