// Each worker fills its eight words of `table` with 1 to 8 in a rpt loop. The
// supervisor exits with the sum of all of them, 216.
#include "tile.inc"

words table, 48

	.supervisor
function _start
	setzi $m0, kernel
	setzi $m1, table
	runall $m0, $m1, 8
	sync 2
	zero $m1
	setzi $m2, table
	setzi $m4, 47
1:	ld32step $m3, $mzero, $m2+=, 1
	add $m1, $m1, $m3
	brnzdec $m4, 1b
	exit
end _start

	.worker
function kernel
	mov $m0, $mvertex_base
	zero $m1
	{ rpt 8, 1 ; fnop }				// REPEAT
	{ add $m1, $m1, 1 ; fnop }			// FIRST
	{ st32step $m1, $mzero, $m0+=, 1 ; fnop }	// SECOND
	exitz $mzero					// AFTER
end kernel
