// Worker 0 runs four rpt loops, and the supervisor exits with what they add up
// to: 5 + 3 + 2 * 65535 + 65535, or 5 in the low byte.
#include "tile.inc"

words result, 1

	.supervisor
function _start
	setzi $m0, kernel
	run $m0, $mzero, 0
	sync 2
	setzi $m1, result
	ld32 $m1, $m1, $mzero, 0
	and $m1, $m1, 255
	exit
end _start

	.worker
function kernel
	setzi $sp, 0x90000
	call $lr, loops
	setzi $m0, result
	st32 $m1, $m0, $mzero, 0
	exitz $mzero
end kernel

function loops
	zero $m1
	setzi $m2, 65535
	{ rpt 5, 0 ; fnop }				// REPEAT
	{ add $m1, $m1, 1 ; fnop }			// ONLY
	{ rpt 3, 1 ; fnop }				// SECOND
	{ add $m1, $m1, 1 ; fnop }			// TOP
	{ nop ; fnop }					// BOTTOM
	{ rpt $m2, 0 ; fnop }				// THIRD
	{ add $m1, $m1, 2 ; fnop }			// LONG
	{ rpt $m2, 1 ; fnop }				// FOURTH
	{ add $m1, $m1, 1 ; fnop }			// LAST
	{ nop ; fnop }
	br $lr						// RETURN
end loops

// Returns 7.
function seven
	zero $m0
	rpt 7, 0
	{ add $m0, $m0, 1 ; fnop }
	br $lr
end seven
