// Says that it has started, and then counts for ever. Once `leave` is set, it
// exits with that status.
#include "tile.inc"

words count, 1
words leave, 1

	.supervisor
function _start
	print "started\n"
1:	call $lr, tick
	setzi $m2, leave
	ld32 $m1, $m2, 0
	brz $m1, 1b
	exit
end _start

function tick
	setzi $m2, count
	ld32 $m0, $m2, 0
	add $m0, $m0, 1
	st32 $m0, $m2, 0
	br $lr
end tick
