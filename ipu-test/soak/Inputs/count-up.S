// count_up(cells, from) stores from + 1 to from + 8, in a rpt loop.
#include "tile.inc"

	.worker
	.globl count_up
function count_up
	{ rpt 8, 1 ; fnop }				// PLACE
	{ add $m1, $m1, 1 ; fnop }			// PLACE
	{ st32step $m1, $mzero, $m0+=, 1 ; fnop }	// PLACE
	br $m10
end count_up
