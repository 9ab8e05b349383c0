// A tile program in assembly. Six workers each square a number, the tiles meet
// at a barrier, and each supervisor checks the sum.
//
//   clang -march=ipu21 -g -nostdlib squares.S -o squares.elf
//   ipu-run --device Sim21:tiles=8 --merge squares.elf

#define SYNC_WORKERS 2
#define SYNC_TILES 3
#define CALL_EXIT 0
#define CALL_WRITE 1

	.data
	.p2align 2
	.type numbers, @object
numbers:
	.long 1, 2, 3, 4, 5, 6
	.size numbers, . - numbers

	.section .rodata
.Lmessage:
	.ascii "the squares add up to 91\n"
.Lmessage_end:

	.text
	.supervisor
	.globl _start
	.type _start, @function
_start:
	setzi $m0, square
	setzi $m1, numbers
	runall $m0, $m1, 1		// Worker N gets the address of numbers[N].
	sync SYNC_WORKERS
	sync SYNC_TILES

	setzi $m4, 91
	setzi $m2, 5
1:	ld32step $m3, $mzero, $m1+=, 1
	sub $m4, $m4, $m3
	brnzdec $m2, 1b
	brnz $m4, 2f

	setzi $m0, CALL_WRITE
	setzi $m1, 1
	setzi $m2, .Lmessage
	setzi $m3, .Lmessage_end - .Lmessage
	trap 1

2:	setzi $m0, CALL_EXIT
	mov $m1, $m4
	trap 1
	.size _start, . - _start

	.worker
	.type square, @function
square:
	ld32 $m0, $mvertex_base, 0
	mul $m0, $m0, $m0
	st32 $m0, $mvertex_base, 0
	exitz $mzero
	.size square, . - square
