// Each exception is shown with its instruction and operands, from registers and
// memory alone, and once however many tiles have it.
// RUN: for fault in 1 2 3 4 5 6 7 8 9 10; do \
// RUN:   %assemble -DFAULT=$fault %s -o %t.$fault && %card %t.$fault 3 || exit; \
// RUN: done | FileCheck %s

// RUN: %run --device Sim21:tiles=1472 %t.1 | FileCheck %s --check-prefix=ONCE \
// RUN:   --implicit-check-not=INVALID_ADDR
// ONCE: tiles 0-1471, workers 0-5: INVALID_ADDR
// ONCE: on tile 0:

#include "tile.inc"

words table, 4

.macro trap_on flags
	setzi $a0, \flags
	uput $FP_CTL, $a0
.endm

	.supervisor
function _start
	get_tile
	shl $m2, $m0, 2
	setzi $m0, kernel
	runall $m0, $m2, 0
	sync 2
	exit
end _start

	.worker
function kernel
#if FAULT == 1
	// The address differs from tile to tile.
	// CHECK:      Fault: tiles 0-2 faulted in kernel at faults.S:[[@LINE+5]].
	// CHECK:      (kernel+4): ld32 $m1, $m0, $m13, 4
	// CHECK-NEXT: with $m0 = 0x[[#%x,BASE:]] (table+2), $m13 = 0x0
	// CHECK-NEXT: 4-byte load from 0x[[#BASE+16]] ({{.*}}2 bytes past the end of table) is not aligned to 4 bytes
	setzi $m0, table + 2
	ld32 $m1, $m0, $mvertex_base, 4
#elif FAULT == 2
	// CHECK: ld128step $a0:3, $m15, $m0+=, -1
	// CHECK: 16-byte load from 0x70000 {{.*}} is outside interleaved memory
	setzi $m0, 0x70000
	ld128step $a0:3, $mzero, $m0+=, -1
#elif FAULT == 3
	// CHECK:      8-byte load from 0x80008 {{.*}} is in bank 14
	// CHECK-NEXT: 8-byte store to 0x87ff8 {{.*}} is in bank 14
	setzi $m2, 0x80008
	setzi $m3, 0x87ff8
	tapack $m0:1, $m2, $mzero, $m3
	ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
#elif FAULT == 4
	// CHECK:      4-byte load from 0x60010 {{.*}} is in bank 5
	// CHECK-NEXT: 2-byte load from 0x63000 {{.*}} is in bank 5
	setzi $m0, 0x63000
	setzi $m1, 0x60000
	setzi $m2, 0x10
	ldd16a32 $a0, $m0++, $m1, $m2@
#elif FAULT == 5
	// CHECK:      { {{.*}}; f16v4mul $a4:5, $a1:BL, $a2:3 }
	// CHECK-NEXT: $a1 = (256, 256, 256, 256), $a2:3 = (1, 0, 512, 0)
	// CHECK-NEXT: lane 2: overflow, from 256 and 512
	// CHECK-NEXT: Suspects
	trap_on 7
	setzi $a1, 0x5c00
	setzi $a2, 0x3c00
	setzi $a3, 0x6000
	{ nop; f16v4mul $a4:5, $a1:BL, $a2:3 }
#elif FAULT == 6
	// Lane 0 is invalid, which is not a fault here.
	// CHECK:      $a1 = (-1, 0)
	// CHECK-NEXT: lane 1: division by zero, from 0
	trap_on 2
	setzi $a1, 0xbc00
	f16v2ln $a0, $a1
#elif FAULT == 7
	// CHECK: lane 0: invalid operation, from 0 and 0
	trap_on 1
	f32div $a0, $azero, $azero
#elif FAULT == 8
	// CHECK: INVALID_PC
	// CHECK: with $m3 = 0x90000
	setzi $m3, 0x90000
	br $m3
#elif FAULT == 9
	// CHECK: INVALID_OP
	// CHECK: get $m0, 255
	get $m0, 0xff
#elif FAULT == 10
	// CHECK:      INVALID_INSTR
	// CHECK:      sync 3
	// CHECK-NEXT: this word has been overwritten since it was loaded
	setzi $m0, 1f
	setzi $m1, 3
	or $m1, $m1, 0x41800000
	st32 $m1, $m0, $mzero, 0
1:	nop
#endif
	exitz $mzero
end kernel
