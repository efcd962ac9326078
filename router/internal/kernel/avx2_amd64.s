#include "go_asm.h"
#include "textflag.h"

#define ROTATE ·rotateAVX2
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
#define LOAD_EIGHT VMOVUPS
#define STORE_BYTES VEXTRACTI128 $1, Y0, X1; VPACKSSDW X1, X0, X0; VPACKSSWB X0, X0, X0; VMOVQ X0, (DI)

#include "float_amd64.h"

DATA ones<>+0(SB)/8, $0x0001000100010001
DATA ones<>+8(SB)/8, $0x0001000100010001
DATA ones<>+16(SB)/8, $0x0001000100010001
DATA ones<>+24(SB)/8, $0x0001000100010001
GLOBL ones<>(SB), RODATA|NOPTR, $32

// VPMADDUBSW multiplies unsigned bytes by signed ones, and adds neighbours in 16 bits. Four products
// of seven-bit numbers come to at most 4×126×64, so two such sums can be added before widening.
#define DOT8(v, w, sum) \
	VPMADDUBSW v, Y4, Y6; VPMADDUBSW w, Y5, Y15; VPADDW Y15, Y6, Y6; \
	VPMADDWD   ones<>(SB), Y6, Y6; VPADDD Y6, sum, sum

#define DOT(codes, s0, s1) VPBROADCASTD codes, Y4; VPBROADCASTD 4 codes, Y5; DOT8(Y0, Y2, s0); DOT8(Y1, Y3, s1)

#define FINISH(at, sum) \
	VCVTDQ2PS   sum, sum; \
	VMULPS      at(DX), Y0, Y2; \
	VMOVUPS     (Columns_Bias+at)(DX), Y3; \
	VFMADD231PS (Columns_Sum+at)(DX), Y1, Y3; \
	VFMADD231PS sum, Y2, Y3; \
	VMOVUPS     Y3, at(DI)

#define FINISH_ROW(row, s0, s1) \
	VBROADCASTSS (row*rowScale__size+rowScale_scale)(AX), Y0; \
	VBROADCASTSS (row*rowScale__size+rowScale_offset)(AX), Y1; \
	FINISH(0, s0); FINISH(32, s1); \
	LEAQ (DI)(R10*4), DI

TEXT ·tileAVX2(SB), NOSPLIT, $0-8
	MOVQ t+0(FP), R14
	MOVQ tile_stride(R14), R10
	MOVQ tile_inputs(R14), R8
	MOVQ tile_rows(R14), AX
	MOVQ tile_weights(R14), R11
	ADDQ tile_ahead(R14), R11
	MOVQ tile_step(R14), R13
	SHRQ $1, R13  // each of four passes takes eight inputs at a time
	LEAQ (R8)(R8*2), R9
	XORQ R12, R12 // the offset of sixteen columns, in weights and floats alike
columns:
	MOVQ tile_codes(R14), SI
	MOVQ tile_weights(R14), BX
	ADDQ R12, BX
	LEAQ (SI)(R8*1), CX
	CLEAR(X7, X8, X9, X10); CLEAR(X11, X12, X13, X14)
	PCALIGN $64
loop:
	VMOVDQU    (BX), Y0
	VMOVDQU    32(BX), Y1
	VMOVDQU    256(BX), Y2
	VMOVDQU    288(BX), Y3
	PREFETCHT1 (R11)
	DOT((SI), Y7, Y8)
	DOT((SI)(R8*1), Y9, Y10)
	DOT((SI)(R8*2), Y11, Y12)
	DOT((SI)(R9*1), Y13, Y14)
	ADDQ $512, BX
	ADDQ R13, R11
	ADDQ $8, SI
	CMPQ SI, CX
	JB   loop

	MOVQ tile_dst(R14), DI
	MOVQ tile_cols(R14), DX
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
