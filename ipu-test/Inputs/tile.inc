// Macros for the tile programs of the tests.

.macro function name
	.text
	.globl \name
	.type \name, @function
	.p2align 3
\name:
.endm

.macro end name
	.size \name, . - \name
.endm

.macro words name, count
	.pushsection .data
	.globl \name
	.type \name, @object
	.p2align 3
\name:	.fill \count, 4, 0
	.size \name, . - \name
	.popsection
.endm

// Leaves the tile's number in $m0, and the number of tiles in $m1.
.macro get_tile
	setzi $m0, 4
	trap 1
.endm

.macro print text, descriptor=1
	.pushsection .rodata
.Ltext\@: .ascii "\text"
.Lend\@:
	.popsection
	setzi $m0, 1
	setzi $m1, \descriptor
	setzi $m2, .Ltext\@
	setzi $m3, .Lend\@ - .Ltext\@
	trap 1
.endm

// The status is in $m1.
.macro exit
	setzi $m0, 0
	trap 1
.endm
