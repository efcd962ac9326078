#include "go_asm.h"
#include "textflag.h"

#define ROTATE ·rotateAVX512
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
#define LOAD_EIGHT VBROADCASTF32X8
#define STORE_BYTES VPMOVDB Z0, (DI)

#include "float_amd64.h"

// EACH_ROW applies op to each of the tile's R10 rows, and goes on at the label. It gives op the
// row's number, its offset among the codes as an index, and its four sums.
#define EACH_ROW(op, label) \
	op(0, (R14*1), Z12, Z13, Z14, Z15); CMPQ R10, $1; JE label; \
	op(1, (R8*1), Z16, Z17, Z18, Z19);  CMPQ R10, $2; JE label; \
	op(2, (R8*2), Z20, Z21, Z22, Z23);  CMPQ R10, $3; JE label; \
	op(3, (R9*1), Z24, Z25, Z26, Z27);  CMPQ R10, $4; JE label; \
	op(4, (R8*4), Z28, Z29, Z30, Z31); \
label:

#define LOAD_FOUR(from, w0, w1, w2, w3) VMOVDQU32 from, w0; VMOVDQU32 64 from, w1; VMOVDQU32 128 from, w2; VMOVDQU32 192 from, w3

// START sets a row's sums to minus its excess and that of the columns, whose negation is in Z0 to Z3.
#define START(row, index, s0, s1, s2, s3) \
	VPBROADCASTD (row*rowScale__size+rowScale_excess)(DX), Z8; \
	VPSUBD Z8, Z0, s0; VPSUBD Z8, Z1, s1; VPSUBD Z8, Z2, s2; VPSUBD Z8, Z3, s3

// DOT adds four codes at SI, times the weights in Z0 to Z3, to a row's sums.
#define DOT(row, index, s0, s1, s2, s3) \
	VPBROADCASTD (SI)index, Z8; \
	VPDPBUSD Z0, Z8, s0; VPDPBUSD Z1, Z8, s1; VPDPBUSD Z2, Z8, s2; VPDPBUSD Z3, Z8, s3

// PAIRED_DOT does so for four pairs: codes at DI with weights in Z0 to Z3, and at DX with Z4 to Z7.
#define PAIR(v, w, sum) VPADDB w, Z8, Z10; VPADDB v, Z9, Z11; VPDPBUSD Z11, Z10, sum
#define PAIRED_DOT(row, index, s0, s1, s2, s3) \
	VPBROADCASTD (DI)index, Z8; \
	VPBROADCASTD (DX)index, Z9; \
	PAIR(Z0, Z4, s0); PAIR(Z1, Z5, s1); PAIR(Z2, Z6, s2); PAIR(Z3, Z7, s3)

#define FETCH PREFETCHT0 (R11); ADDQ R13, R11

#define FINISH(at, scale, total, sum) \
	VCVTDQ2PS   sum, sum; \
	VMULPS      scale, sum, sum; \
	VFMADD213PS (Columns_Bias+at)(BX), Z8, sum; \
	VFMADD231PS total, Z9, sum; \
	VMOVUPS     sum, at(DI)

#define FINISH_ROW(row, index, s0, s1, s2, s3) \
	VBROADCASTSS (row*rowScale__size+rowScale_scale)(DX), Z8; \
	VBROADCASTSS (row*rowScale__size+rowScale_offset)(DX), Z9; \
	FINISH(0, Z0, Z4, s0); FINISH(64, Z1, Z5, s1); FINISH(128, Z2, Z6, s2); FINISH(192, Z3, Z7, s3); \
	LEAQ (DI)(CX*4), DI

// The tile takes a step through each third of the inputs at once, pairing the first two, and then
// goes through those that are left, which without pairing is all. R14 is zero, the first row's index.
TEXT ·tileAVX512(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), AX
	MOVQ tile_rows(AX), DX
	MOVQ (tile_rows+8)(AX), R10
	MOVQ tile_pairs(AX), R12
	CLEAR(X0, X1, X2, X3)
	TESTQ  R12, R12
	JZ     start
	MOVQ   tile_cols(AX), BX
	VPSUBD (Columns_Excess+0)(BX), Z0, Z0
	VPSUBD (Columns_Excess+64)(BX), Z1, Z1
	VPSUBD (Columns_Excess+128)(BX), Z2, Z2
	VPSUBD (Columns_Excess+192)(BX), Z3, Z3
start:
	EACH_ROW(START, started)

	MOVQ tile_inputs(AX), R8
	LEAQ (R8)(R8*2), R9
	XORQ R14, R14
	MOVQ tile_weights(AX), BX
	MOVQ tile_ahead(AX), R11
	MOVQ tile_step(AX), R13
	ADDQ BX, R11
	MOVQ tile_codes(AX), DI   // the first third
	LEAQ (DI)(R12*1), DX      // the second
	LEAQ (DI)(R12*2), SI      // the rest
	MOVQ DX, CX
	SHLQ $6, R12              // a third of the weights
	JZ   rest
	PCALIGN $64
thirds:
	LOAD_FOUR((BX), Z0, Z1, Z2, Z3)
	LOAD_FOUR((BX)(R12*1), Z4, Z5, Z6, Z7)
	FETCH; FETCH
	EACH_ROW(PAIRED_DOT, paired)
	LOAD_FOUR((BX)(R12*2), Z0, Z1, Z2, Z3)
	FETCH
	EACH_ROW(DOT, single)
	ADDQ $256, BX
	ADDQ $4, DI
	ADDQ $4, DX
	ADDQ $4, SI
	CMPQ DI, CX
	JB   thirds
rest:
	LEAQ (BX)(R12*2), BX
	MOVQ tile_codes(AX), CX
	ADDQ R8, CX
	CMPQ SI, CX
	JE   finish
	PCALIGN $64
loop:
	LOAD_FOUR((BX), Z0, Z1, Z2, Z3)
	FETCH
	EACH_ROW(DOT, next)
	ADDQ $256, BX
	ADDQ $4, SI
	CMPQ SI, CX
	JB   loop

finish:
	MOVQ tile_dst(AX), DI
	MOVQ tile_stride(AX), CX
	MOVQ tile_rows(AX), DX
	MOVQ tile_cols(AX), BX
	LOAD_FOUR((BX), Z0, Z1, Z2, Z3)
	LEAQ Columns_Sum(BX), SI
	LOAD_FOUR((SI), Z4, Z5, Z6, Z7)
	EACH_ROW(FINISH_ROW, done)
	VZEROUPPER
	RET

TEXT ·pairAVX512(SB), NOSPLIT, $0-28
	MOVQ         paired_base+0(FP), SI
	MOVQ         paired_len+8(FP), CX
	SHRQ         $1, CX
	LEAQ         (SI)(CX*1), DI
	MOVL         $0x80808080, AX
	VPBROADCASTD AX, Z3
	VPXOR        X0, X0, X0
	JMP          test
loop:
	VMOVDQU32 (SI)(CX*1), Z1
	VPXORD    (DI)(CX*1), Z3, Z2
	VMOVDQU32 Z2, (DI)(CX*1)
	VPDPBUSD  Z2, Z1, Z0
test:
	SUBQ  $64, CX
	JGE   loop
	REDUCE(VPADDD)
	VMOVSS X0, ret+24(FP)
	VZEROUPPER
	RET

TEXT ·narrowAVX512(SB), NOSPLIT, $0-48
	MOVQ         x_base+0(FP), SI
	MOVQ         gap+24(FP), R8
	MOVQ         step+32(FP), R9
	MOVQ         n+40(FP), CX
	MOVL         $0x8000, AX
	VPBROADCASTD AX, Z2 // half of the last place that is kept
	MOVL         $0xffff0000, AX
	VPBROADCASTD AX, Z3
loop:
	VPADDD     (SI), Z2, Z0
	VPADDD     (SI)(R8*4), Z2, Z1
	VPSRLD     $16, Z0, Z0
	VPTERNLOGD $0xf8, Z3, Z1, Z0 // Z0 | Z1&Z3
	VMOVUPS    Z0, (SI)
	LEAQ       (SI)(R9*4), SI
	DECQ       CX
	JG         loop
	VZEROUPPER
	RET

// NARROW_DOT multiplies the pair at a by those in Z16, and adds them to register n. It spells out
// VDPBF16PS Z16, Z17, Zn, which Go's assembler lacks.
#define NARROW_DOT(a, n) VBROADCASTSS a, Z17; LONG $(0x4076b262 ^ ((n)>>3)<<15); WORD $(0xc052 | ((n)&7)<<11)

#define NARROW_DOTS(a, n) \
	NARROW_DOT((a), n);         NARROW_DOT((a)(R8*1), n+1); NARROW_DOT((a)(R8*2), n+2); NARROW_DOT((a)(R9*1), n+3); \
	NARROW_DOT((a)(R8*4), n+4); NARROW_DOT((a)(R10*1), n+5); NARROW_DOT((a)(R9*2), n+6); NARROW_DOT((a)(R11*1), n+7)

TEXT ·narrowProductAVX512(SB), NOSPLIT, $0-112
	PRODUCT_STRIDES
	MOVQ a_base+32(FP), SI
	MOVQ b_base+72(FP), BX
	MOVQ k+104(FP), CX
	LEAQ (SI)(R8*8), AX
	CLEAR(X0, X1, X2, X3); CLEAR(X4, X5, X6, X7); CLEAR(X8, X9, X10, X11); CLEAR(X12, X13, X14, X15)
	PCALIGN $64
loop:
	VMOVUPS (BX), Z16
	NARROW_DOTS(SI, 0)
	NARROW_DOTS(AX, 8)
	ADDQ R12, SI
	ADDQ R12, AX
	ADDQ R13, BX
	DECQ CX
	JG   loop
	MOVQ dst_base+0(FP), DI
	STORE_ROWS(Z0, Z1, Z2, Z3); STORE_ROWS(Z4, Z5, Z6, Z7)
	STORE_ROWS(Z8, Z9, Z10, Z11); STORE_ROWS(Z12, Z13, Z14, Z15)
	VZEROUPPER
	RET

TEXT ·isAMD(SB), NOSPLIT, $0-1
	XORL  AX, AX
	CPUID
	CMPL  BX, $0x68747541 // how "AuthenticAMD" starts
	SETEQ ret+0(FP)
	RET
