#include "textflag.h"

#define BOUNDS ·boundsAVX2
#define QUANTIZE ·quantizeAVX2
#define GELU ·geluAVX2
#define ADD_NORM ·addNormAVX2
#define PRODUCT ·productAVX2
#define SOFTMAX ·softmaxAVX2

#define WIDTH 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14

#define FOLD(op)
#define STORE_BYTES VEXTRACTI128 $1, Y0, X1; VPACKSSDW X1, X0, X0; VPACKSSWB X0, X0, X0; VMOVQ X0, (DI)

#include "float_amd64.h"

// VPMADDUBSW multiplies unsigned bytes by signed ones, and saturates each pair's sum at 16 bits.
// Seven-bit codes keep that sum within 2×126×127, so it stays exact.
#define DOT8(w, sum) VPMADDUBSW w, Y4, Y5; VPMADDWD Y6, Y5, Y5; VPADDD Y5, sum, sum

#define DOT(codes, s0, s1) VPBROADCASTD codes, Y4; DOT8(Y0, s0); DOT8(Y1, s1)

#define FINISH(at, sum) \
	VCVTDQ2PS   sum, sum; \
	VMULPS      at(DX), Y0, Y2; \
	VMOVUPS     (512+at)(DX), Y3; \
	VFMADD231PS (256+at)(DX), Y1, Y3; \
	VFMADD231PS sum, Y2, Y3; \
	VMOVUPS     Y3, at(DI)

#define FINISH_ROW(row, s0, s1) \
	VBROADCASTSS (8*row)(AX), Y0; \
	VBROADCASTSS (8*row+4)(AX), Y1; \
	FINISH(0, s0); FINISH(32, s1); \
	LEAQ (DI)(R10*4), DI

TEXT ·tileAVX2(SB), NOSPLIT, $0-104
	MOVQ     stride+24(FP), R10
	MOVQ     a_len+40(FP), R8
	MOVQ     rows+56(FP), AX
	MOVQ     w_base+64(FP), R11
	ADDQ     ahead+96(FP), R11
	SHRQ     $2, R8
	LEAQ     (R8)(R8*2), R9
	VPCMPEQW Y6, Y6, Y6
	VPSRLW   $15, Y6, Y6 // ones
	XORQ     R12, R12    // the offset of sixteen columns, in weights and floats alike
columns:
	MOVQ a_base+32(FP), SI
	MOVQ w_base+64(FP), BX
	ADDQ R12, BX
	LEAQ (SI)(R8*1), CX
	VPXOR Y7, Y7, Y7; VPXOR Y8, Y8, Y8; VPXOR Y9, Y9, Y9; VPXOR Y10, Y10, Y10
	VPXOR Y11, Y11, Y11; VPXOR Y12, Y12, Y12; VPXOR Y13, Y13, Y13; VPXOR Y14, Y14, Y14
	PCALIGN $64
loop:
	VMOVDQU    (BX), Y0
	VMOVDQU    32(BX), Y1
	PREFETCHT1 (R11)
	DOT((SI), Y7, Y8)
	DOT((SI)(R8*1), Y9, Y10)
	DOT((SI)(R8*2), Y11, Y12)
	DOT((SI)(R9*1), Y13, Y14)
	ADDQ $256, BX
	ADDQ $16, R11
	ADDQ $4, SI
	CMPQ SI, CX
	JB   loop

	MOVQ dst_base+0(FP), DI
	MOVQ cols+88(FP), DX
	ADDQ R12, DI
	ADDQ R12, DX
	FINISH_ROW(0, Y7, Y8)
	FINISH_ROW(1, Y9, Y10)
	FINISH_ROW(2, Y11, Y12)
	FINISH_ROW(3, Y13, Y14)
	ADDQ $64, R12
	CMPQ R12, $256
	JB   columns
	VZEROUPPER
	RET

// Each step turns four columns of eight rows into four rows of eight.
TEXT ·transposeAVX2(SB), NOSPLIT, $0-56
	MOVQ src_base+24(FP), R10
	MOVQ stride+48(FP), R8
	SHLQ $2, R8
	LEAQ (R8)(R8*2), R9
	XORQ AX, AX
rows:
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	ADDQ AX, DI
	MOVQ R10, SI
loop:
	LEAQ        (SI)(R8*4), BX
	VMOVUPS     (SI), X0
	VMOVUPS     (SI)(R8*1), X1
	VMOVUPS     (SI)(R8*2), X2
	VMOVUPS     (SI)(R9*1), X3
	VINSERTF128 $1, (BX), Y0, Y0
	VINSERTF128 $1, (BX)(R8*1), Y1, Y1
	VINSERTF128 $1, (BX)(R8*2), Y2, Y2
	VINSERTF128 $1, (BX)(R9*1), Y3, Y3
	VUNPCKLPS   Y1, Y0, Y4
	VUNPCKHPS   Y1, Y0, Y5
	VUNPCKLPS   Y3, Y2, Y6
	VUNPCKHPS   Y3, Y2, Y7
	VUNPCKLPD   Y6, Y4, Y0
	VUNPCKHPD   Y6, Y4, Y1
	VUNPCKLPD   Y7, Y5, Y2
	VUNPCKHPD   Y7, Y5, Y3
	VMOVUPS     Y0, (DI)
	VMOVUPS     Y1, 64(DI)
	VMOVUPS     Y2, 128(DI)
	VMOVUPS     Y3, 192(DI)
	ADDQ        $16, SI
	ADDQ        $256, DI
	SUBQ        $64, CX
	JG          loop
	LEAQ        (R10)(R8*8), R10
	ADDQ        $32, AX
	CMPQ        AX, $64
	JB          rows
	VZEROUPPER
	RET
