#include "go_asm.h"
#include "textflag.h"
#include "constants.h"

// Vector instructions that Go's assembler lacks. They take register numbers, destination first.
#define OP(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define FADD4(d, n, m) OP(0x4e20d400, d, n, m)
#define FSUB4(d, n, m) OP(0x4ea0d400, d, n, m)
#define FMUL4(d, n, m) OP(0x6e20dc00, d, n, m)
#define FDIV4(d, n, m) OP(0x6e20fc00, d, n, m)
#define FMLA4(d, n, m) OP(0x4e20cc00, d, n, m)
#define FMAX4(d, n, m) OP(0x4e20f400, d, n, m)
#define FMIN4(d, n, m) OP(0x4ea0f400, d, n, m)
#define SCVTF4(d, n) OP(0x4e21d800, d, n, 0)
#define FCVTNS4(d, n) OP(0x4e21a800, d, n, 0)
#define SDOT(d, n, m) OP(0x4e809400, d, n, m)
#define SMULL8(d, n, m) OP(0x0e20c000, d, n, m)
#define SMULL8_HIGH(d, n, m) OP(0x4e20c000, d, n, m)
#define SADALP8(d, n) OP(0x4e606800, d, n, 0)

// SDOT_BASELINE does what SDOT does on a CPU without it. A pair of products fits in 16 bits.
#define SDOT_BASELINE(d, n, m) SMULL8(5, n, m); SMULL8_HIGH(6, n, m); VADDP V6.H8, V5.H8, V5.H8; SADALP8(d, 5)

#define CONST(name, v) MOVD $table<>+name(SB), R9; VLD1R (R9), [v.S4]
#define CLEAR(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16
#define CLEAR_SUMS CLEAR(V16, V17, V18, V19); CLEAR(V20, V21, V22, V23); CLEAR(V24, V25, V26, V27); CLEAR(V28, V29, V30, V31)

// ROW broadcasts four bytes from p, and applies op to them, V0 to V3 and the four sums from s on.
#define ROW(op, p, s) VLD1R (p), [V4.S4]; op(s, 0, 4); op(s+1, 1, 4); op(s+2, 2, 4); op(s+3, 3, 4)

// ROWS does so for four rows that start at R1 and are R8 apart.
#define ROWS(op) \
	ROW(op, R1, 16); ADD R8, R1, R9; \
	ROW(op, R9, 20); ADD R8, R9; \
	ROW(op, R9, 24); ADD R8, R9; \
	ROW(op, R9, 28)

#define FINISH(c, s) SCVTF4(s, s); FMUL4(s, s, c); FMLA4(12+c, s, 4); FMLA4(12+c, 8+c, 5)

#define FINISH_ROW(s) \
	VLD1R.P 4(R4), [V4.S4]; \
	VLD1R   (R4), [V5.S4]; \
	ADD     $(rowScale__size-4), R4; \
	VLD1    (R9), [V12.S4, V13.S4, V14.S4, V15.S4]; \
	FINISH(0, s); FINISH(1, s+1); FINISH(2, s+2); FINISH(3, s+3); \
	VST1    [V12.S4, V13.S4, V14.S4, V15.S4], (R0); \
	ADD     R7<<2, R0

// TILE takes sixteen columns at a time. R10 is their offset, in weights and floats alike.
#define TILE(dot) \
	MOVD t+0(FP), R11; \
	MOVD tile_stride(R11), R7; \
	MOVD tile_inputs(R11), R8; \
	MOVD $0, R10; \
columns: \
	MOVD tile_codes(R11), R1; \
	MOVD tile_weights(R11), R2; \
	ADD  R10, R2; \
	ADD  R8, R1, R3; \
	CLEAR_SUMS; \
loop: \
	VLD1 (R2), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	ROWS(dot); \
	ADD  $256, R2; \
	ADD  $4, R1; \
	CMP  R3, R1; \
	BLO  loop; \
	MOVD tile_dst(R11), R0; \
	MOVD tile_rows(R11), R4; \
	MOVD tile_cols(R11), R9; \
	ADD  R10, R0; \
	ADD  R10, R9; \
	VLD1 (R9), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	ADD  $256, R9; \
	VLD1 (R9), [V8.S4, V9.S4, V10.S4, V11.S4]; \
	ADD  $256, R9; \
	FINISH_ROW(16); FINISH_ROW(20); FINISH_ROW(24); FINISH_ROW(28); \
	ADD  $64, R10; \
	CMP  $256, R10; \
	BLO  columns

TEXT ·tileSDOT(SB), NOSPLIT, $0-8
	TILE(SDOT)
	RET

TEXT ·tileNEON(SB), NOSPLIT, $0-8
	TILE(SDOT_BASELINE)
	RET

#define STORE_ROW(a, b, c, d) VST1 [a.S4, b.S4, c.S4, d.S4], (R0); ADD R7<<2, R0

TEXT ·productNEON(SB), NOSPLIT, $0-112
	MOVD dst_base+0(FP), R0
	MOVD dstStride+24(FP), R7
	MOVD a_base+32(FP), R11
	MOVD aRow+56(FP), R8
	MOVD aStep+64(FP), R5
	MOVD bStride+96(FP), R6
	LSL  $2, R8
	MOVD $2, R10
rows:
	MOVD R11, R1
	MOVD b_base+72(FP), R2
	MOVD k+104(FP), R3
	CLEAR_SUMS
loop:
	VLD1 (R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROWS(FMLA4)
	ADD  R5<<2, R1
	ADD  R6<<2, R2
	SUBS $1, R3
	BGT  loop
	STORE_ROW(V16, V17, V18, V19)
	STORE_ROW(V20, V21, V22, V23)
	STORE_ROW(V24, V25, V26, V27)
	STORE_ROW(V28, V29, V30, V31)
	ADD  R8<<2, R11
	SUBS $1, R10
	BGT  rows
	RET

// HADAMARD4 transforms four registers, lane by lane.
#define HADAMARD4(a, b, c, d) \
	FADD4(4, a, b); FSUB4(5, a, b); FADD4(6, c, d); FSUB4(7, c, d); \
	FADD4(a, 4, 6); FADD4(b, 5, 7); FSUB4(c, 4, 6); FSUB4(d, 5, 7)

// HADAMARD16 transforms the next sixteen numbers into registers a to d, whose numbers start at n.
// Its trip through memory turns lanes into registers.
#define HADAMARD16(n, a, b, c, d) \
	VLD4.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	HADAMARD4(0, 1, 2, 3); \
	VST4   [V0.S4, V1.S4, V2.S4, V3.S4], (R0); \
	VLD1   (R0), [a.S4, b.S4, c.S4, d.S4]; \
	HADAMARD4(n, n+1, n+2, n+3)

TEXT ·hadamardNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD x_len+32(FP), R2
	MOVD $16, R7
loop:
	HADAMARD16(16, V16, V17, V18, V19)
	HADAMARD16(20, V20, V21, V22, V23)
	HADAMARD16(24, V24, V25, V26, V27)
	HADAMARD16(28, V28, V29, V30, V31)
	HADAMARD4(16, 20, 24, 28); HADAMARD4(17, 21, 25, 29); HADAMARD4(18, 22, 26, 30); HADAMARD4(19, 23, 27, 31)
	STORE_ROW(V16, V17, V18, V19)
	STORE_ROW(V20, V21, V22, V23)
	STORE_ROW(V24, V25, V26, V27)
	STORE_ROW(V28, V29, V30, V31)
	SUBS $64, R2
	BGT  loop
	RET

#define ROUND_TO_CODE(v) FMUL4(v, v, 4); FADD4(v, v, 5); FCVTNS4(v, v)

TEXT ·quantizeNEON(SB), NOSPLIT, $0-56
	MOVD  dst_base+0(FP), R0
	MOVD  x_base+24(FP), R1
	MOVD  x_len+32(FP), R2
	FMOVS scale+48(FP), F4
	FMOVS shift+52(FP), F5
	VDUP  V4.S[0], V4.S4
	VDUP  V5.S[0], V5.S4
loop:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	ROUND_TO_CODE(0); ROUND_TO_CODE(1); ROUND_TO_CODE(2); ROUND_TO_CODE(3)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V2.H8
	VUZP1  V2.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUBS   $16, R2
	BGT    loop
	RET

// HORNER sets V3 to V3×x + c.
#define HORNER(x, c) VMOV c.B16, V4.B16; FMLA4(4, 3, x); VMOV V4.B16, V3.B16

TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	CONST(P0, V16); CONST(P1, V17); CONST(P2, V18); CONST(P3, V19)
	CONST(P4, V20); CONST(P5, V21); CONST(P6, V22); CONST(P7, V23)
	CONST(HALF, V24); CONST(LIMIT, V25); CONST(NEG_LIMIT, V26)
	B    test
loop:
	VLD1   (R0), [V0.S4]
	FMAX4(0, 0, 26)
	FMIN4(1, 0, 25)
	FMUL4(2, 1, 1)
	VMOV   V23.B16, V3.B16
	HORNER(2, V22); HORNER(2, V21); HORNER(2, V20); HORNER(2, V19)
	HORNER(2, V18); HORNER(2, V17); HORNER(2, V16); HORNER(1, V24)
	FMUL4(3, 3, 0)
	VST1.P [V3.S4], 16(R0)
test:
	SUBS $4, R1
	BGE  loop
	RET

#define NEXT_KEY(label) ADD $64, R3; CMP R1, R3; BLO label

TEXT ·softmaxNEON(SB), NOSPLIT, $0-28
	MOVD  x_base+0(FP), R0
	MOVD  x_len+8(FP), R1
	ADD   R1<<2, R0, R1
	ADD   $64, R0, R2
	FMOVS scale+24(FP), F7
	VDUP  V7.S[0], V7.S4
	CONST(LOG2E, V0)
	FMUL4(7, 7, 0)
	CONST(E0, V16); CONST(E1, V17); CONST(E2, V18); CONST(E3, V19)
	CONST(ROUND, V20); CONST(FLOOR, V21); CONST(ONE, V22)
columns:
	VLD1 (R0), [V5.S4]
	MOVD R0, R3
top:
	VLD1  (R3), [V0.S4]
	FMAX4(5, 5, 0)
	NEXT_KEY(top)
	VMOVI $0, V6.B16
	MOVD  R0, R3
exp:
	VLD1 (R3), [V0.S4]
	FSUB4(0, 0, 5)
	FMUL4(0, 0, 7)
	FMAX4(0, 0, 21)
	FADD4(1, 0, 20)
	FSUB4(2, 1, 20)
	FSUB4(0, 0, 2)         // the fraction
	VSHL $23, V1.S4, V1.S4 // the integer, as an exponent
	VMOV V19.B16, V3.B16
	HORNER(0, V18); HORNER(0, V17); HORNER(0, V16)
	VADD V1.S4, V3.S4, V3.S4
	VST1 [V3.S4], (R3)
	FADD4(6, 6, 3)
	NEXT_KEY(exp)
	FDIV4(6, 22, 6)
	MOVD R0, R3
divide:
	VLD1 (R3), [V0.S4]
	FMUL4(0, 0, 6)
	VST1 [V0.S4], (R3)
	NEXT_KEY(divide)
	ADD  $16, R0
	CMP  R2, R0
	BLO  columns
	RET
