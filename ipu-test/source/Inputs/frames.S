// Assembly with no CFI, whose helpers are plain labels.

	.text
	.p2align 2

// Returns callback(value) + 1. It saves late, and leaves early if value is 0.
	.globl with_frame
	.type with_frame, @function
with_frame:
	brz $m1, 2f
	add $sp, $sp, -16
	mov $m2, $m0
	st32 $m7, $sp, $mzero, 0
	setzi $m7, 1
	mov $m0, $m1
	st32 $lr, $sp, $mzero, 3
	setzi $lr, 1f
	br $m2
1:	add $m0, $m0, $m7
	ld32 $m7, $sp, $mzero, 0
	ld32 $m6, $sp, $mzero, 3
	add $sp, $sp, 16
	br $m6
2:	br $lr
	.size with_frame, . - with_frame

// Returns value + 2, and keeps each return address in a register.
	.globl without_frame
without_frame:
	mov $m5, $lr
	call $lr, add_two
	br $m5

add_two:
	mov $m4, $lr
	call $lr, add_one
	call $m6, add_another
	br $m4

add_one:
	add $m0, $m0, 1
	br $lr

add_another:
	add $m0, $m0, 1
	br $m6
