// Pipelined kernels on halves, in the manner of a library's.

#include <arch/gc_tile_defines.h>
#include "tile.inc"

#define PHASES \
	TAMP_F16V4_E4_P0, TAMP_F16V4_E4_P1, TAMP_F16V4_E4_P2, TAMP_F16V4_E4_P3

// On the supervisor: void load_weights(const void *weights), 64 of 8 bytes.
	.supervisor
function load_weights
	put $CCCSLOAD, $m0
	.set .Lindex, 0
	.rept 32
	ld128putcs .Lindex
	.set .Lindex, .Lindex + 2
	.endr
	br $lr
end load_weights

	.worker
.macro zero_accumulators
	setzi $a0, 8
	uput $FP_CLR, $a0
.endm

// void multiply(const half (*x)[16], half (*y)[16], unsigned rows)
// Adds to each row of y the product of the weights and that row of x. It reads
// up to three rows past the end of each.
function multiply
	zero_accumulators
	tapack $m0:1, $m0, $m1, $m1
	// The first round queues partial sums; the second has the first inputs.
	.irp flags, PHASES
	ld2x64pace $azeros, $a2:3, $m0:1+=, $mzero, 0b0001
	f16v4hihov4amp $azeros, $azeros, $a2:3, \flags
	.endr
	.irp flags, PHASES
	ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
	f16v4hihov4amp $azeros, $a0:1, $a2:3, \flags
	.endr
	ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
	.p2align 3
	{ rpt $m2, 7; fnop }
	.irp flags, PHASES
	{ ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
	  f16v4hihov4amp $a4:5, $a0:1, $a2:3, \flags }
	{ st64pace $a4:5, $m0:1+=, $mzero, 0; fnop }
	.endr
	br $lr
end multiply

// void convolve(const half (*x)[4], float (*y)[2], unsigned steps)
// The result for the window at x[i] is y[i + 4].
function convolve
	zero_accumulators
	ld64step $a0:1, $mzero, $m0+=, 1
	.p2align 3
	{ rpt $m2, 1; fnop }
	{ ld64step $a0:1, $mzero, $m0+=, 1
	  f16v4sisoslic $a2:3, $a0:1, $azeros, TSLIC_F16V4_1x4_W1 }
	{ st64step $a2:3, $mzero, $m1+=, 1; fnop }
	br $lr
end convolve
