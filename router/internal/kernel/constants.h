// Constants of the approximations, each a float32 at the given offset in the table.

#define ONE 0
DATA table<>+ONE(SB)/4, $1.000000000e+00
#define HALF 4
DATA table<>+HALF(SB)/4, $5.000000000e-01

// The normal distribution is 1/2 + x·P(x²) for |x| <= LIMIT, where it is made to reach 0 and 1.
// P is a minimax fit of the error in GELU.
#define LIMIT 8
DATA table<>+LIMIT(SB)/4, $4.000000000e+00
#define NEG_LIMIT 12
DATA table<>+NEG_LIMIT(SB)/4, $-4.000000000e+00
#define P0 16
DATA table<>+P0(SB)/4, $3.982193851e-01
#define P1 20
DATA table<>+P1(SB)/4, $-6.511731726e-02
#define P2 24
DATA table<>+P2(SB)/4, $9.068687397e-03
#define P3 28
DATA table<>+P3(SB)/4, $-8.902159243e-04
#define P4 32
DATA table<>+P4(SB)/4, $5.841133637e-05
#define P5 36
DATA table<>+P5(SB)/4, $-2.385826327e-06
#define P6 40
DATA table<>+P6(SB)/4, $5.346661353e-08
#define P7 44
DATA table<>+P7(SB)/4, $-4.840936288e-10

// 2^f is E(f) for |f| <= 1/2, to one part in ten thousand. Adding ROUND leaves the nearest integer
// in a number's low bits. Powers below FLOOR count as FLOOR, which keeps slow subnormals away.
#define LOG2E 48
DATA table<>+LOG2E(SB)/4, $1.442695041e+00
#define ROUND 52
DATA table<>+ROUND(SB)/4, $1.258291200e+07
#define FLOOR 56
DATA table<>+FLOOR(SB)/4, $-6.000000000e+01
#define E0 60
DATA table<>+E0(SB)/4, $9.999280441e-01
#define E1 64
DATA table<>+E1(SB)/4, $6.932610334e-01
#define E2 68
DATA table<>+E2(SB)/4, $2.426116366e-01
#define E3 72
DATA table<>+E3(SB)/4, $5.517161563e-02

GLOBL table<>(SB), RODATA|NOPTR, $76
