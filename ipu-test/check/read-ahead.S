// A kernel's load counts for `bounds` and `race` only if its value is used.
// RUN: clang -march=ipu21 -msupervisor -g %s %S/Inputs/read-ahead.c -o %t
// RUN: ipu-run --check --device Sim21:tiles=1 %t
// RUN: %found --check --device Sim21:tiles=1 %t bug | FileCheck %s
// RUN: %found --check=bounds,race --device IpuModel21:tiles=1 %t bug | FileCheck %s

	.worker
	.text
	.globl twice, twice_in_place
	.type twice, @function
	.type twice_in_place, @function

// twice(to, from, pairs) loads two pairs more than it stores.
	.p2align 3
twice:	ld64step $a0:1, $mzero, $m1+=, 1
	tapack $m4:5, $m1, $mzero, $m0
	{ ld64step $a0:1, $mzero, $m1+=, 1; f32v2add $a2:3, $a0:1, $a0:1 }
	tapack $m4:5, $m1, $mzero, $m0
	rpt $m2, 0
// CHECK:      bounds: tile 0, in twice at read-ahead.S:[[#@LINE+4]]: a read is outside its variable
// CHECK-NEXT:   reads 8 bytes at
// CHECK:        0 bytes after input, which has 96 bytes
// CHECK-NEXT:   the value matters, since the context stores it in twice at read-ahead.S:[[#@LINE+1]]
	{ ldst64pace $a0:1, $a2:3, $m4:5+=, $mzero, 0; f32v2add $a2:3, $a0:1, $a0:1 }
	br $lr
	.size twice, . - twice

// twice_in_place(data, words, waits) loads one word more than it stores. With
// a wait, the worker that has that word writes it only afterwards.
twice_in_place:
1:	brnzdec $m2, 1b
	ld32step $a0, $mzero, $m0+=, 1
	add $m1, $m1, -1
2:	f32add $a1, $a0, $a0
	ld32step $a0, $mzero, $m0+=, 1
	add $m3, $m0, -8
	st32 $a1, $m3, $mzero, 0
	brnzdec $m1, 2b
	br $lr
	.size twice_in_place, . - twice_in_place

	.globl sum
	.type sum, @function
// sum(data, words) uses all that it loads, but only once it has ended.
sum:	setzi $a0, 0
	add $m1, $m1, -1
// CHECK:      race: tile 0, in twice_in_place at read-ahead.S
// CHECK-NEXT:   worker 1 writes 4 bytes at shared+16
// CHECK:        worker 0 read 4 bytes at shared+16 in sum at read-ahead.S:[[#@LINE+1]]
1:	ld32step $a1, $mzero, $m0+=, 1
	f32add $a0, $a0, $a1
	brnzdec $m1, 1b
	br $lr
	.size sum, . - sum
// CHECK: 2 findings.
