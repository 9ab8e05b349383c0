// Library assembly stores a half by loading its neighbour and joining the two.
// RUN: %assemble %s -o %t && %stops %t | FileCheck %s
// CHECK: lost store: worker 1's narrow store to out+2 in kernel at narrow-assembly.S:[[#@LINE+33]] {{.*}} worker 0 wrote in kernel at narrow-assembly.S:[[#@LINE+28]] to out{{$}}

#include "tile.inc"

words out, 1

	.supervisor
function _start
	setzi $m0, kernel
	runall $m0, $mzero, 0
	sync 2
	setzi $m1, 0
	exit
end _start

	.worker
function kernel
	get $m0, $WSR
	and $m0, $m0, 7
	cmpult $m1, $m0, 2
	brz $m1, 2f
	setzi $m1, out
	setzi $a0, 0x3c01
	brnz $m0, 1f

	ldb16 $a1, $m1, $mzero, 1
	roll16 $a1, $a1, $a0
	sort4x16lo $a1, $a0, $a1
	st32 $a1, $m1, $mzero, 0
	exitz $mzero
1:	ldb16 $a1, $m1, $mzero, 0
	{ nop; sort4x16lo $a1, $a1, $a0 }
	nop
	st32 $a1, $m1, $mzero, 0
2:	exitz $mzero
end kernel
