// Assembly is stopped when it makes a frame that does not fit, and not when it
// uses $m11 for something else.
// RUN: for use in 1 2 3 4 5; do clang -DUSE=$use %s -o %t && ipu-run %t || exit; done
// RUN: for use in 6 7 8; do clang -DUSE=$use %s -o %t && %stops %t | FileCheck %s || exit; done
// CHECK: stack overflow: $sp would go 8 bytes below the stack of worker 0, which has 32768; enlarge it with -Wl,--defsym=__stack_size=SIZE

	.worker
	.text
	.p2align 3
	.globl main
main:	mov $m6, $sp
#if USE == 1
	// A counter that passes through every address of the stack.
	setzi $m11, 0xe8000
	bri 2f
1:	add $m11, $m11, -8
	mov $m1, $m11
2:	brnz $m11, 1b
#elif USE == 2
	// A pointer that becomes an offset.
	setzi $m1, 0x4c000
	add $m11, $mworker_base, 8
	sub $m11, $m11, $m1
	ld32 $m2, $m1, $m11, 0
#elif USE == 3
	// A frame in the scratch space.
	add $sp, $mworker_base, 48
	add $sp, $sp, -16
	st32 $m0, $sp, 3
#elif USE == 4
	// A frame that just fits.
	add $sp, $mworker_base, -32768
	st32 $m0, $sp, 0
#elif USE == 5
	// Another stack, which ends where this one begins.
	setzi $sp, __heap_end
	bri 1f
1:	add $sp, $sp, -8
	st32 $m0, $sp, 0
#elif USE == 6
1:	add $sp, $sp, -8
	st32 $m0, $sp, 0
	bri 1b
#elif USE == 7
	setzi $m1, 32776
	sub $sp, $mworker_base, $m1
	st32 $m0, $mzero, $sp, 0
#elif USE == 8
	add $sp, $mworker_base, -32768
	{ add $sp, $sp, -8; f32add $a0, $a0, $a0 }
	call $m5, 1f
1:
#endif
	mov $sp, $m6
	zero $m0
	br $lr
