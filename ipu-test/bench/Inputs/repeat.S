// Six workers each run ROUNDS `rpt` loops of a load and store with OPERATION.

	.supervisor
	.globl _start
_start:	setzi $m0, kernel
	setzi $m1, 0x90000
	runall $m0, $m1, 1024
	sync 2
	setzi $m0, 0
	setzi $m1, 0
	trap 1

	.worker
kernel:	setzi $m4, ROUNDS - 1
	add $m2, $mvertex_base, 0x8000
1:	tapack $m0:1, $mvertex_base, $mzero, $m2
	.p2align 3
	{ rpt 256, 0; fnop }
	{ ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0; OPERATION }
	brnzdec $m4, 1b
	exitz $mzero
