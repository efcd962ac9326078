#include "textflag.h"

#define BOUNDS ·boundsAVX512
#define QUANTIZE ·quantizeAVX512
#define GELU ·geluAVX512
#define ADD_NORM ·addNormAVX512
#define PRODUCT ·productAVX512
#define SOFTMAX ·softmaxAVX512

#define WIDTH 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14

#define FOLD(op) VEXTRACTF32X8 $1, Z0, Y1; op Y1, Y0, Y0
#define STORE_BYTES VPMOVDB Z0, (DI)

#include "float_amd64.h"

#define CLEAR(s0, s1, s2, s3) VPXORD s0, s0, s0; VPXORD s1, s1, s1; VPXORD s2, s2, s2; VPXORD s3, s3, s3

// DOT adds four codes of one row, times the weights in Z0 to Z3, to that row's sums.
#define DOT(codes, s0, s1, s2, s3) \
	VPBROADCASTD codes, Z4; \
	VPDPBUSD Z0, Z4, s0; VPDPBUSD Z1, Z4, s1; VPDPBUSD Z2, Z4, s2; VPDPBUSD Z3, Z4, s3

#define FINISH(at, sum) \
	VCVTDQ2PS   sum, sum; \
	VMULPS      at(DX), Z0, Z2; \
	VMOVUPS     (512+at)(DX), Z3; \
	VFMADD231PS (256+at)(DX), Z1, Z3; \
	VFMADD231PS sum, Z2, Z3; \
	VMOVUPS     Z3, at(DI)

#define FINISH_ROW(row, s0, s1, s2, s3) \
	VBROADCASTSS (8*row)(AX), Z0; \
	VBROADCASTSS (8*row+4)(AX), Z1; \
	FINISH(0, s0); FINISH(64, s1); FINISH(128, s2); FINISH(192, s3); \
	LEAQ (DI)(R10*4), DI

TEXT ·tileAVX512(SB), NOSPLIT, $0-104
	MOVQ a_base+32(FP), SI
	MOVQ a_len+40(FP), R8
	MOVQ w_base+64(FP), BX
	MOVQ ahead+96(FP), R11
	ADDQ BX, R11
	SHRQ $2, R8
	LEAQ (R8)(R8*2), R9
	LEAQ (SI)(R8*1), CX
	CLEAR(Z16, Z17, Z18, Z19)
	CLEAR(Z20, Z21, Z22, Z23)
	CLEAR(Z24, Z25, Z26, Z27)
	CLEAR(Z28, Z29, Z30, Z31)
	PCALIGN $64
loop:
	VMOVDQU32  (BX), Z0
	VMOVDQU32  64(BX), Z1
	VMOVDQU32  128(BX), Z2
	VMOVDQU32  192(BX), Z3
	PREFETCHT0 (R11)
	DOT((SI), Z16, Z17, Z18, Z19)
	DOT((SI)(R8*1), Z20, Z21, Z22, Z23)
	DOT((SI)(R8*2), Z24, Z25, Z26, Z27)
	DOT((SI)(R9*1), Z28, Z29, Z30, Z31)
	ADDQ $256, BX
	ADDQ $64, R11
	ADDQ $4, SI
	CMPQ SI, CX
	JB   loop

	MOVQ dst_base+0(FP), DI
	MOVQ stride+24(FP), R10
	MOVQ rows+56(FP), AX
	MOVQ cols+88(FP), DX
	FINISH_ROW(0, Z16, Z17, Z18, Z19)
	FINISH_ROW(1, Z20, Z21, Z22, Z23)
	FINISH_ROW(2, Z24, Z25, Z26, Z27)
	FINISH_ROW(3, Z28, Z29, Z30, Z31)
	VZEROUPPER
	RET
