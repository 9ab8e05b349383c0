// Every tile meets at a barrier and exits with 0, except that tile 2 first does
// what the macro ODD says.
#include "tile.inc"

	.supervisor
function _start
	get_tile
	cmpeq $m0, $m0, 2
	brz $m0, 1f
	call $lr, odd
1:	sync 3				// BARRIER
	print "through\n"
	zero $m1
	exit
end _start

#define RETURN 0
#define EXIT 1
#define FAULT 2
#define SPIN 3
#define OTHER_ZONE 4

function odd
#if ODD == EXIT
	setzi $m1, 3
	exit
#elif ODD == FAULT
	setzi $m1, 0x12
	ld32 $m0, $m1, 0
#elif ODD == SPIN
	print "spinning\n"
1:	bri 1b
#elif ODD == OTHER_ZONE
	sync 4
#endif
	br $lr
end odd
