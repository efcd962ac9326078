package kernel

import "golang.org/x/sys/cpu"

// supported lists the instruction sets that this CPU has, best first.
func supported() []isa {
	var sets []isa
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI {
		sets = append(sets, isa{
			name: "avx512vnni", centre: 127, reach: 127, tile: tileAVX512, bounds: boundsAVX512, quantize: quantizeAVX512, gelu: geluAVX512,
			addNorm: addNormAVX512, transpose: transposeAVX2, product: productAVX512, softmax: softmaxAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, isa{
			name: "avx2", centre: 63, reach: 63, tile: tileAVX2, bounds: boundsAVX2, quantize: quantizeAVX2, gelu: geluAVX2,
			addNorm: addNormAVX2, transpose: transposeAVX2, product: productAVX2, softmax: softmaxAVX2,
		})
	}
	return append(sets, portable)
}

func tileAVX512(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, ahead int)
func boundsAVX512(x []float32) (lo, hi float32)
func quantizeAVX512(dst []int8, x []float32, scale, shift float32)
func geluAVX512(x []float32)
func addNormAVX512(x, y, gain, bias []float32, eps float32)
func productAVX512(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxAVX512(x []float32, scale float32)

func tileAVX2(dst []float32, stride int, a []int8, rows *[tileRows]rowScale, w []int8, cols *Columns, ahead int)
func boundsAVX2(x []float32) (lo, hi float32)
func quantizeAVX2(dst []int8, x []float32, scale, shift float32)
func geluAVX2(x []float32)
func addNormAVX2(x, y, gain, bias []float32, eps float32)
func transposeAVX2(dst, src []float32, stride int)
func productAVX2(dst []float32, dstStride int, a []float32, aRow, aStep int, b []float32, bStride, k int)
func softmaxAVX2(x []float32, scale float32)
