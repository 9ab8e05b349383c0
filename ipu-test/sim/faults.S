// Each kind of fault that a program can cause says what happened.
// RUN: for fault in 1 2 3 4 5 6 7 8; do \
// RUN:   %assemble -DFAULT=$fault %s -o %t || exit; \
// RUN:   ipu-run %t; echo "status $?"; \
// RUN: done 2>&1 | FileCheck %s

#include "tile.inc"

	.supervisor
function _start
#if FAULT == 1
	// CHECK: supervisor{{.*}}the mux value 0x7ff selects neither a tile
	// CHECK: status 134
	delayxpic 0, 0, 0x7ff
#endif
	setzi $m0, kernel
	run $m0, $mzero, 0
	sync 2
	exit
end _start

	.worker
function kernel
#if FAULT == 2
	// CHECK: worker 0{{.*}}division by zero in f32oox
	// CHECK: status 134
	setzi $a0, 2
	uput $FP_CTL, $a0
	f32oox $a0, $azero
#elif FAULT == 3
	// CHECK: accesses 0x80000 and 0x80010, which are both in memory bank 13
	// CHECK: status 134
	setzi $m0, 0x80000
	setzi $m1, 0x80010
	ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
#elif FAULT == 4
	// CHECK: 4-byte load from 0x80002 is not aligned to 4 bytes
	// CHECK: status 134
	setzi $m0, 0x80002
	ld32 $m0, $m0, 0
#elif FAULT == 5
	// CHECK: a worker has no control register 0xff on ipu21
	// CHECK: status 134
	get $m0, 0xff
#elif FAULT == 6
	// CHECK: branch target 0x0 is outside executable memory (0x4c000-0x7ffff)
	// CHECK: status 134
	br $mzero
#elif FAULT == 7
	// CHECK: ldb16b16 is not simulated, since its behaviour is unknown
	// CHECK: status 134
	ldb16b16 $a0:1, $m0, $m1++, $m2>>
#endif
	// CHECK: status 0
	exitz $mzero
end kernel
