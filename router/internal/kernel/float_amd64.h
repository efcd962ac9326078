// The float32 loops, written once for both vector widths. The file that includes this one defines
// the functions' names, the registers V0 to V14, their WIDTH in bytes, FOLD, LOAD_EIGHT and
// STORE_BYTES.

#include "constants.h"

#define CONST(name, v) VBROADCASTSS table<>+name(SB), v
#define CLEAR(a, b, c, d) VPXOR a, a, a; VPXOR b, b, b; VPXOR c, c, c; VPXOR d, d, d

// REDUCE combines the lanes of V0 into X0 with op. It overwrites V1.
#define REDUCE(op) \
	FOLD(op); \
	VEXTRACTF128 $1, Y0, X1; op X1, X0, X0; \
	VPERMILPS $0x4e, X0, X1; op X1, X0, X0; \
	VPERMILPS $0xb1, X0, X1; op X1, X0, X0

// Four rows of sixteen bytes. Byte i of row k is -1 if bit k of i is set, and otherwise 1.
DATA signs<>+0(SB)/8, $0xff01ff01ff01ff01
DATA signs<>+8(SB)/8, $0xff01ff01ff01ff01
DATA signs<>+16(SB)/8, $0xffff0101ffff0101
DATA signs<>+24(SB)/8, $0xffff0101ffff0101
DATA signs<>+32(SB)/8, $0xffffffff01010101
DATA signs<>+40(SB)/8, $0xffffffff01010101
DATA signs<>+48(SB)/8, $0x0101010101010101
DATA signs<>+56(SB)/8, $0xffffffffffffffff
GLOBL signs<>(SB), RODATA|NOPTR, $64

#define SIGNS(at, v) VPMOVSXBD at(BX), v; VCVTDQ2PS v, v

// A step of the rotation adds to each number, or takes from it, the one that a shuffle pairs it with.
// HALVES is the step between runs of eight, which loading can pair; V11 says which results it gives.
#define HALVES(at, v) LOAD_EIGHT at(SI), v; LOAD_EIGHT (at+32)(SI), V1; VFMADD231PS V1, V11, v
#define STEP(shuffle, order, signs) \
	shuffle order, V2, V6;     shuffle order, V3, V7;     shuffle order, V4, V13;     shuffle order, V5, V14; \
	VFMADD213PS V6, signs, V2; VFMADD213PS V7, signs, V3; VFMADD213PS V13, signs, V4; VFMADD213PS V14, signs, V5
#define BUTTERFLY(a, b, sum, difference) VADDPS b, a, sum; VSUBPS b, a, difference

// EMIT stores a and b, which are 128 bytes apart, and widens the range from V0 to V12 to hold them.
#define EMIT(at, a, b) \
	VMOVUPS a, at(DI); VMOVUPS b, (at+128)(DI); \
	VMINPS  a, b, V1;  VMINPS V1, V0, V0; \
	VMAXPS  a, b, V1;  VMAXPS V1, V12, V12

TEXT ROTATE(SB), NOSPLIT, $0-56
	LEAQ   signs<>(SB), BX
	SIGNS(0, V8); SIGNS(16, V9); SIGNS(32, V10)
	VXORPS X0, X0, X0
	VXORPS X12, X12, X12
	XORQ   AX, AX
lanes:
	SIGNS(48, V11)
	MOVQ dst_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	ADDQ AX, DI
loop:
	HALVES(0, V2); HALVES(64, V3); HALVES(128, V4); HALVES(192, V5)
	STEP(VPERMPD, $0x4e, V10)
	STEP(VPERMILPS, $0x4e, V9)
	STEP(VPERMILPS, $0xb1, V8)
	BUTTERFLY(V2, V3, V6, V7); BUTTERFLY(V4, V5, V13, V14)
	BUTTERFLY(V6, V13, V2, V4); BUTTERFLY(V7, V14, V3, V5)
	EMIT(0, V2, V4); EMIT(64, V3, V5)
	ADDQ    $256, SI
	ADDQ    $256, DI
	SUBQ    $64, CX
	JG      loop
	ADDQ    $(WIDTH/4), BX
	ADDQ    $WIDTH, AX
	CMPQ    AX, $64
	JB      lanes
	REDUCE(VMINPS)
	VMOVSS  X0, lo+48(FP)
	VMOVAPS V12, V0
	REDUCE(VMAXPS)
	VMOVSS  X0, hi+52(FP)
	VZEROUPPER
	RET

TEXT QUANTIZE(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS scale+48(FP), V2
	VBROADCASTSS shift+52(FP), V3
loop:
	VMOVUPS     (SI), V0
	VFMADD213PS V3, V2, V0
	VCVTPS2DQ   V0, V0
	STORE_BYTES
	ADDQ        $WIDTH, SI
	ADDQ        $(WIDTH/4), DI
	SUBQ        $(WIDTH/4), CX
	JG          loop
	VZEROUPPER
	RET

TEXT GELU(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	CONST(P0, V4); CONST(P1, V5); CONST(P2, V6); CONST(P3, V7)
	CONST(P4, V8); CONST(P5, V9); CONST(P6, V10); CONST(P7, V11)
	CONST(HALF, V12); CONST(LIMIT, V13); CONST(NEG_LIMIT, V14)
	JMP  test
loop:
	VMAXPS      (SI), V14, V0
	VMINPS      V13, V0, V1
	VMULPS      V1, V1, V2
	VMOVAPS     V11, V3
	VFMADD213PS V10, V2, V3
	VFMADD213PS V9, V2, V3
	VFMADD213PS V8, V2, V3
	VFMADD213PS V7, V2, V3
	VFMADD213PS V6, V2, V3
	VFMADD213PS V5, V2, V3
	VFMADD213PS V4, V2, V3
	VFMADD213PS V12, V1, V3
	VMULPS      V0, V3, V3
	VMOVUPS     V3, (SI)
	ADDQ        $WIDTH, SI
test:
	SUBQ $(WIDTH/4), CX
	JGE  loop
	VZEROUPPER
	RET

#define ADD_AND_SUM(at, sum, squares) \
	VMOVUPS     at(DI)(AX*1), V1; \
	VADDPS      at(SI)(AX*1), V1, V1; \
	VMOVUPS     V1, at(DI)(AX*1); \
	VADDPS      V1, sum, sum; \
	VFMADD231PS V1, V1, squares

TEXT ADD_NORM(SB), NOSPLIT, $0-100
	MOVQ       x_base+0(FP), DI
	MOVQ       x_len+8(FP), CX
	MOVQ       y_base+24(FP), SI
	MOVQ       gain_base+48(FP), R8
	MOVQ       bias_base+72(FP), R9
	CLEAR(X0, X5, X6, X7)
	VCVTSI2SSQ CX, X0, X4
	SHLQ       $2, CX
	XORQ       AX, AX
sum:
	ADD_AND_SUM(0, V0, V6)
	ADD_AND_SUM(WIDTH, V5, V7)
	ADDQ         $(2*WIDTH), AX
	CMPQ         AX, CX
	JL           sum
	VADDPS       V5, V0, V0
	REDUCE(VADDPS)
	VDIVSS       X4, X0, X0
	VBROADCASTSS X0, V2         // mean
	VADDPS       V6, V7, V0
	REDUCE(VADDPS)
	VDIVSS       X4, X0, X0
	VFNMADD231SS X2, X2, X0
	VXORPS       X1, X1, X1
	VMAXSS       X1, X0, X0     // variance, which rounding could have made negative
	VADDSS       eps+96(FP), X0, X0
	VSQRTSS      X0, X0, X0
	VMOVSS       table<>+ONE(SB), X1
	VDIVSS       X0, X1, X0
	VBROADCASTSS X0, V3         // 1 / deviation
	XORQ         AX, AX
scale:
	VMOVUPS     (DI)(AX*1), V0
	VSUBPS      V2, V0, V0
	VMULPS      (R8)(AX*1), V3, V1
	VFMADD213PS (R9)(AX*1), V1, V0
	VMOVUPS     V0, (DI)(AX*1)
	ADDQ        $WIDTH, AX
	CMPQ        AX, CX
	JL          scale
	VZEROUPPER
	RET

#define ACCUMULATE(a, sum) VBROADCASTSS a, V9; VFMADD231PS V8, V9, sum
#define STORE_ROW(sum) VMOVUPS sum, (DI); ADDQ DX, DI
#define STORE_ROWS(a, b, c, d) STORE_ROW(a); STORE_ROW(b); STORE_ROW(c); STORE_ROW(d)

// PRODUCT_STRIDES loads a product's strides as bytes. R8 to R11 are 1, 3, 5 and 7 rows of a.
#define PRODUCT_STRIDES \
	MOVQ dstStride+24(FP), DX; SHLQ $2, DX; \
	MOVQ aRow+56(FP), R8;      SHLQ $2, R8; \
	MOVQ aStep+64(FP), R12;    SHLQ $2, R12; \
	MOVQ bStride+96(FP), R13;  SHLQ $2, R13; \
	LEAQ (R8)(R8*2), R9; \
	LEAQ (R8)(R8*4), R10; \
	LEAQ (R9)(R8*4), R11

TEXT PRODUCT(SB), NOSPLIT, $0-112
	PRODUCT_STRIDES
	XORQ AX, AX
columns:
	MOVQ a_base+32(FP), SI
	MOVQ b_base+72(FP), BX
	MOVQ k+104(FP), CX
	ADDQ AX, BX
	CLEAR(X0, X1, X2, X3); CLEAR(X4, X5, X6, X7)
	PCALIGN $64
loop:
	VMOVUPS (BX), V8
	ACCUMULATE((SI), V0)
	ACCUMULATE((SI)(R8*1), V1)
	ACCUMULATE((SI)(R8*2), V2)
	ACCUMULATE((SI)(R9*1), V3)
	ACCUMULATE((SI)(R8*4), V4)
	ACCUMULATE((SI)(R10*1), V5)
	ACCUMULATE((SI)(R9*2), V6)
	ACCUMULATE((SI)(R11*1), V7)
	ADDQ R12, SI
	ADDQ R13, BX
	DECQ CX
	JG   loop
	MOVQ dst_base+0(FP), DI
	ADDQ AX, DI
	STORE_ROWS(V0, V1, V2, V3); STORE_ROWS(V4, V5, V6, V7)
	ADDQ $WIDTH, AX
	CMPQ AX, $64
	JL   columns
	VZEROUPPER
	RET

TEXT SOFTMAX(SB), NOSPLIT, $0-28
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	LEAQ         (SI)(CX*4), CX
	LEAQ         64(SI), DX
	VBROADCASTSS scale+24(FP), V7
	CONST(LOG2E, V0)
	VMULPS       V0, V7, V7
	CONST(E0, V8); CONST(E1, V9); CONST(E2, V10); CONST(E3, V11)
	CONST(ROUND, V12); CONST(FLOOR, V13); CONST(ONE, V14)
columns:
	VMOVUPS (SI), V5
	MOVQ    SI, AX
top:
	VMAXPS (AX), V5, V5
	ADDQ   $64, AX
	CMPQ   AX, CX
	JB     top
	VMULPS V7, V5, V5
	VXORPS X6, X6, X6
	MOVQ   SI, AX
exp:
	VMOVUPS     (AX), V0
	VFMSUB213PS V5, V7, V0
	VMAXPS      V13, V0, V0
	VADDPS      V12, V0, V1
	VSUBPS      V12, V1, V2
	VSUBPS      V2, V0, V0  // the fraction
	VPSLLD      $23, V1, V1 // the integer, as an exponent
	VMOVAPS     V11, V2
	VFMADD213PS V10, V0, V2
	VFMADD213PS V9, V0, V2
	VFMADD213PS V8, V0, V2
	VPADDD      V1, V2, V2
	VMOVUPS     V2, (AX)
	VADDPS      V2, V6, V6
	ADDQ        $64, AX
	CMPQ        AX, CX
	JB          exp
	VDIVPS      V6, V14, V6
	MOVQ        SI, AX
divide:
	VMULPS  (AX), V6, V0
	VMOVUPS V0, (AX)
	ADDQ    $64, AX
	CMPQ    AX, CX
	JB      divide
	ADDQ    $WIDTH, SI
	CMPQ    SI, DX
	JB      columns
	VZEROUPPER
	RET
