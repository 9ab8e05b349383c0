// A program with no runtime, whose bugs are in bundles, loops and the
// accumulators.
// RUN: %assemble %s -o %t
// RUN: for device in Sim21:tiles=1 IpuModel21:tiles=1; do \
// RUN:   %found --check=all --device $device %t | FileCheck %s || exit; \
// RUN: done
// CHECK: warning: stack is unavailable
// CHECK: warning: bounds is unavailable except next to a section

// In the debugger, a finding in a loop waits for its end.
// RUN: %lldb %t -b -o 'ipu check enable bounds' -o run -o 'register read REPEAT_COUNT' \
// RUN:   -o continue | FileCheck %s --check-prefix=STOP
// STOP: stop reason = bounds: an access is outside every section; worker 0 writes 8 bytes
// STOP: REPEAT_COUNT = 0x00000000
// STOP: exited with status = 0

// A loop with a breakpoint stops in the iteration at fault.
// RUN: %lldb %t -b -o 'ipu check enable bounds' -o 'breakpoint set -p "^.[{] st64step" -f %s -i 2' \
// RUN:   -o run -o continue -o continue -o continue | FileCheck %s --check-prefix=INSIDE
// INSIDE: stop reason = breakpoint {{.*}}, iteration 4 of 4
// INSIDE: stop reason = bounds: {{.*}}, iteration 4 of 4
// INSIDE: exited with status = 0

#include "tile.inc"
#define NEVER_WRITTEN 0x90000

.macro alone kernel
	setzi $m0, \kernel
	run $m0, $mzero, 0
	sync 2
.endm

	.supervisor
function _start
	alone sum
	alone accumulate
	alone framed
	setzi $m0, share
	runall $m0, $mzero, 0
	sync 2
	setzi $m0, store_half
	runall $m0, $mzero, 0
	sync 2
	// Polling is as good as a join.
	setzi $m0, share
	run $m0, $mzero, 0
1:	get $m1, $CTXT_STS
	and $m1, $m1, 0xc
	brnz $m1, 1b
	setzi $m0, shared
	ld32 $m1, $m0, $mzero, 0
	exit
end _start

	.worker
function sum
	setzi $m0, data
	ld64step $a0:1, $mzero, $m0+=, 1
	nop
	rpt 4, 0
// CHECK:      bounds: tile 0, in sum at assembly.S:[[#@LINE+2]]
// CHECK-NEXT:   0 bytes past the end of data
	{ st64step $a2:3, $mzero, $m0+=, 1; f32v2add $a2:3, $a2:3, $a0:1 }
	exitz $mzero
end sum

function accumulate
	setzi $m0, NEVER_WRITTEN
	ld32 $a1, $m0, $mzero, 0
	setzi $a0, 0
	f32v2mac $a0:1, $a0:1
	f32v2gina $a2:3, $azeros, 0
	atom $m1, $a2
	brz $m1, 1f
1:	atom $m1, $a3
// CHECK:      uninit: tile 0, in accumulate at assembly.S:[[#@LINE+2]]
// CHECK:        came from 0x90000 {{.*}} never written
	brz $m1, 1f

1:	or $a0, $azero, 0x7f000000
// CHECK:      nan: tile 0, in accumulate at assembly.S:[[#@LINE+2]]
// CHECK-NEXT:   f32mac makes inf in lane 0 of the accumulators from 0, 1.70141e+38 and 1.70141e+38
	{ nop; f32mac $a0, $a0 }
	exitz $mzero
end accumulate

function framed
	setzi $sp, stack + 16
	add $sp, $sp, -8
	ld32 $m0, $sp, $mzero, 1
	// Neither of these depends on it.
	xor $m1, $m0, $m0
	brz $m1, 1f
1:	or $m1, $m0, 4
	brz $m1, 1f
// CHECK: uninit: tile 0, in framed at assembly.S:[[#@LINE+1]]
1:	brneg $m0, 1f
1:	exitz $mzero
end framed

function share
	setzi $m0, shared
// CHECK:      race: tile 0, in share at assembly.S:[[#@LINE+2]]
// CHECK-NEXT:   writes 4 bytes at shared
	st32 $mzero, $m0, $mzero, 0
	exitz $mzero
end share

function store_half
	setzi $m0, shared
	ldb16 $a1, $m0, $mzero, 1
	sort4x16lo $a0, $a0, $a1
// CHECK: {{writes|wrote}} 4 bytes at shared in store_half at assembly.S:[[#@LINE+2]]
// CHECK: rewrites the whole word
	st32 $a0, $m0, $mzero, 0
	exitz $mzero
end store_half

// CHECK: 6 findings.
words stack, 4
words shared, 2
words data, 8
