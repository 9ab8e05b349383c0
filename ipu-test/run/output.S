// RUN: %assemble %s -o %t.elf

// One tile's output is untouched, and its two streams are kept apart.
// RUN: ipu-run %t.elf > %t.out 2> %t.err
// RUN: printf 'hello\n\033[2Jend' | cmp - %t.out
// RUN: printf 'oops\n' | cmp - %t.err

// RUN: ipu-run --device Sim21:tiles=2 %t.elf 2> %t.err | FileCheck %s --match-full-lines
// RUN: printf '[0] oops\n[1] oops\n' | cmp - %t.err
// CHECK:      [0] hello
// CHECK-NEXT: [1] hello
// CHECK-NEXT: [1] odd
// CHECK-NEXT: [0] \x1b[2Jend
// CHECK-NEXT: [1] \x1b[2Jend

// RUN: ipu-run --device Sim21:ipus=2,tiles=3 --merge %t.elf 2> /dev/null \
// RUN:   | FileCheck %s --check-prefix=MERGE --match-full-lines
// MERGE:      [0-5] hello
// MERGE-NEXT: [1,3,5] odd
// MERGE-NEXT: [0-5] \x1b[2Jend

// RUN: ipu-run --device 0 --stats --threads 1 %t.elf > %t.one 2>&1
// RUN: ipu-run --device 0 --stats --threads 3 %t.elf > %t.three 2>&1
// RUN: cmp %t.one %t.three

#include "tile.inc"

	.supervisor
function _start
	print "hello\n"
	print "oops\n", 2
	get_tile
	and $m0, $m0, 1
	brz $m0, 1f
	print "odd\n"
1:	print "\033[2Jend"
	zero $m1
	exit
end _start
