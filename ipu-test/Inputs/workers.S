// Worker N stores 10 * (N + 1). After a barrier, the supervisor exits with
// their sum, 210, plus the number of its tile.
#include "tile.inc"

words results, 6
words total, 1

	.supervisor
function _start
	get_tile
	mov $m7, $m0
	setzi $m0, kernel
	setzi $m1, results
	runall $m0, $m1, 1		// LAUNCH
	sync 2				// JOIN
	sync 3				// BARRIER
	call $lr, sum			// CALL
	setzi $m2, total
	st32 $m0, $m2, 0		// TOTAL
	print "done\n"
	setzi $m2, total
	ld32 $m1, $m2, 0
	add $m1, $m1, $m7
	exit				// EXIT
end _start

function sum
	zero $m0
	setzi $m1, results
	setzi $m2, 5
1:	ld32step $m3, $mzero, $m1+=, 1
	add $m0, $m0, $m3		// ADD
	brnzdec $m2, 1b
	br $lr
end sum

	.worker
function kernel
	setzi $m1, results
	sub $m0, $mvertex_base, $m1
	shr $m0, $m0, 2
	{ add $m1, $m0, 1 ; setzi $a0, 7 }	// BUNDLE
	mul $m1, $m1, 10
	st32 $m1, $mvertex_base, 0	// STORE
	exitz $mzero			// LEAVE
end kernel
