// In each IPU, tile 0 sends three words to tile 53, to a schedule that works on
// a real chip. The others answer the barrier without taking part.
// RUN: %assemble %s -o %t
// RUN: for engine in Sim21 IpuModel21; do for threads in 1 3; do \
// RUN:   ipu-run --device $engine:ipus=2,tiles=64 --threads $threads %t \
// RUN:     | FileCheck %s --match-full-lines --implicit-check-not='[' || exit; \
// RUN: done; done
// CHECK: [53] hello, tile
// CHECK: [117] hello, tile

#include "tile.inc"

	.data
	.p2align 2
outbox:	.ascii "hello, tile\n"
words inbox, 3

	.supervisor
function _start
	get $m0, $TILE_ID
	brz $m0, sender
	cmpeq $m0, $m0, 53
	brnz $m0, receiver
	sans 0
	sync 1
done:	sync 4
	setzi $m1, 0
	exit

sender:	setzi $m0, outbox
	put $OUTGOING_BASE, $m0
	sync 3
	delay 134
	send 2, 0, 1
	bri done

receiver:
	setzi $m2, inbox
	put $INCOMING_BASE, $m2
	sync 3
	delayxpic 112, 0, 0
	delayxpic 2, 0, 0x640
	delaypic 48, 0, 0
	delay 7
	setzi $m0, 1
	setzi $m1, 1
	setzi $m3, 12
	trap 1
	bri done
end _start
