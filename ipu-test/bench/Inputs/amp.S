// A matrix product. ROUNDS times, the supervisor loads 16 by 16 weights, and six
// workers each multiply 256 vectors of 16 halves by them.

	.data
	.p2align 4
weights:
	.rept 32
	.short 0x2e66, 0xb266, 0x34cd, 0xb666, 0x3000, 0xaccd, 0x359a, 0x2a66
	.endr
vectors:
	.rept 256
	.short 0x3c00, 0xbd33, 0x3e66, 0x3800, 0xc033, 0x3a66, 0xb4cd, 0x4100
	.short 0xb99a, 0x3f33, 0x3266, 0xbc66, 0x40cd, 0xbb33, 0x3d9a, 0x3666
	.endr

	.text
	.supervisor
	.globl _start
_start:	setzi $m4, ROUNDS - 1
1:	setzi $m0, weights
	put $CCCSLOAD, $m0
	.set index, 0
	.rept 64
	ld64putcs index
	.set index, index + 1
	.endr
	setzi $m0, kernel
	setzi $m1, 0x90000
	runall $m0, $m1, 2048
	sync 2
	brnzdec $m4, 1b
	setzi $m0, 0
	setzi $m1, 0
	trap 1

	.worker
kernel:	setzi $m2, vectors
	tapack $m0:1, $m2, $mzero, $mvertex_base
	.p2align 3
	{ rpt 256, 3; fnop }
	.irp phase, 0, 1, 2, 3
	{ ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
	  f16v4hihov4amp $a2:3, $a0:1, $a4:5, 24 + \phase }
	.endr
	exitz $mzero
