// A lone supervisor has every slot, and a system call takes no cycle.
// RUN: %assemble %s -o %t.elf
// RUN: ipu-run --stats %t.elf 2> %t.one
// RUN: printf 'instructions: 103\ncycles: 103\n' | diff - %t.one
// RUN: ipu-run --stats --device Sim21:ipus=64,tiles=1472 %t.elf 2> %t.all
// RUN: printf 'instructions: %%d\ncycles: 103\n' $((103 * 64 * 1472)) | diff - %t.all

#include "tile.inc"

	.supervisor
function _start
	setzi $m2, 99
1:	brnzdec $m2, 1b
	zero $m1
	exit
end _start
