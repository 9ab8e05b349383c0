// The source of version-1.elf. Tile 0 exits, a worker of tile 1 faults, and the
// others wait at a barrier.
#include "tile.inc"

	words number, 1

function _start
	.supervisor
	setzi $m0, 500
0:	brnzdec $m0, 0b
	get_tile
	setzi $m2, number
	add $m3, $m0, 100
	st32 $m3, $m2, $m15, 0
	brnz $m0, 1f
	setzi $m1, 7
	exit
1:	cmpeq $m1, $m0, 1
	brz $m1, 2f
	setzi $m0, kernel
	run $m0, $m2, 0
	sync 1
2:	sync 3
	bri 2b
end _start

function kernel
	.worker
	setzi $a1, 0x1234
	setzi $m1, 0x10
	ld32 $m0, $m1, $m15, 0
	exitz $m15
end kernel
