// The float32 loops, written once for both vector widths. The file that includes this one defines
// the functions' names, the registers V0 to V14, their WIDTH in bytes, FOLD and STORE_BYTES.

#include "constants.h"

#define CONST(name, v) VBROADCASTSS table<>+name(SB), v

// REDUCE combines the lanes of V0 into X0 with op. It overwrites V1.
#define REDUCE(op) \
	FOLD(op); \
	VEXTRACTF128 $1, Y0, X1; op X1, X0, X0; \
	VPERMILPS $0x4e, X0, X1; op X1, X0, X0; \
	VPERMILPS $0xb1, X0, X1; op X1, X0, X0

TEXT BOUNDS(SB), NOSPLIT, $0-32
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	VMOVUPS (SI), V0
	VMOVAPS V0, V2
	VMOVAPS V0, V3
	VMOVAPS V0, V4
loop:
	VMOVUPS (SI), V5
	VMOVUPS WIDTH(SI), V6
	VMINPS  V5, V0, V0
	VMINPS  V6, V2, V2
	VMAXPS  V5, V3, V3
	VMAXPS  V6, V4, V4
	ADDQ    $(2*WIDTH), SI
	SUBQ    $(WIDTH/2), CX
	JG      loop
	VMINPS  V2, V0, V0
	REDUCE(VMINPS)
	VMOVSS  X0, lo+24(FP)
	VMAXPS  V3, V4, V0
	REDUCE(VMAXPS)
	VMOVSS  X0, hi+28(FP)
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

TEXT ADD_NORM(SB), NOSPLIT, $0-100
	MOVQ       x_base+0(FP), DI
	MOVQ       x_len+8(FP), CX
	MOVQ       y_base+24(FP), SI
	MOVQ       gain_base+48(FP), R8
	MOVQ       bias_base+72(FP), R9
	VXORPS     X0, X0, X0
	VCVTSI2SSQ CX, X0, X4
	SHLQ       $2, CX
	XORQ       AX, AX
sum:
	VMOVUPS      (DI)(AX*1), V1
	VADDPS       (SI)(AX*1), V1, V1
	VMOVUPS      V1, (DI)(AX*1)
	VADDPS       V1, V0, V0
	ADDQ         $WIDTH, AX
	CMPQ         AX, CX
	JL           sum
	REDUCE(VADDPS)
	VDIVSS       X4, X0, X0
	VBROADCASTSS X0, V2         // mean
	VXORPS       X0, X0, X0
	XORQ         AX, AX
squares:
	VSUBPS       (DI)(AX*1), V2, V1
	VFMADD231PS  V1, V1, V0
	ADDQ         $WIDTH, AX
	CMPQ         AX, CX
	JL           squares
	REDUCE(VADDPS)
	VDIVSS       X4, X0, X0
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

TEXT PRODUCT(SB), NOSPLIT, $0-112
	MOVQ dstStride+24(FP), DX
	MOVQ aRow+56(FP), R8
	MOVQ aStep+64(FP), R12
	MOVQ bStride+96(FP), R13
	SHLQ $2, DX
	SHLQ $2, R8
	SHLQ $2, R12
	SHLQ $2, R13
	LEAQ (R8)(R8*2), R9  // 3 rows
	LEAQ (R8)(R8*4), R10 // 5 rows
	LEAQ (R9)(R8*4), R11 // 7 rows
	XORQ AX, AX
columns:
	MOVQ a_base+32(FP), SI
	MOVQ b_base+72(FP), BX
	MOVQ k+104(FP), CX
	ADDQ AX, BX
	VXORPS X0, X0, X0; VXORPS X1, X1, X1; VXORPS X2, X2, X2; VXORPS X3, X3, X3
	VXORPS X4, X4, X4; VXORPS X5, X5, X5; VXORPS X6, X6, X6; VXORPS X7, X7, X7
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
	STORE_ROW(V0); STORE_ROW(V1); STORE_ROW(V2); STORE_ROW(V3)
	STORE_ROW(V4); STORE_ROW(V5); STORE_ROW(V6); STORE_ROW(V7)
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
