//===-- transfer.S --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An exchange with a source that is chosen at run time. A word carries no
// address and nothing marks its arrival, so each tile listens for as long as the
// farthest source could need. All leave the barrier in the same cycle, and run
// the same instructions. The timing is inferred, and has not met a chip.

#include "Assembly.inc"

#define SYNC_IPU 3
#define SYNC_DEVICE 4
#define EAST_AND_WEST 3
// A receiver must have been listening up to 78 cycles before a word is sent,
// and stores it at most 164 cycles after.
#define LEAD_CYCLES 80
#define TRAIL_CYCLES 170

// Sends from $m2 while at least 2^\order of the $m3 words are left.
.macro SEND_CHUNKS order
  shr $m5, $m3, \order
  and $m3, $m3, (1 << \order) - 1
  bri 2f
1:
  put $OUTGOING_BASE, $m2
  send (1 << \order) - 1, 0, EAST_AND_WEST
  add $m2, $m2, 4 << \order
2:
  brnzdec $m5, 1b
.endm

  .macro TRANSFER name, zone
FUNCTION \name
  // The value that listens to nothing varies by CPU.
  get $m4, $INCOMING_MUX
  put $INCOMING_MUX, $m1
  put $INCOMING_BASE, $m0
  put $INCOMING_SINIT, $mzero
  sync \zone

  delay LEAD_CYCLES - 1
  SEND_CHUNKS 6
  SEND_CHUNKS 3
  SEND_CHUNKS 0
  delay TRAIL_CYCLES - 1

  get $m0, $INCOMING_DELTA
  put $INCOMING_MUX, $m4
  br $lr
END \name
.endm

  .supervisor
  TRANSFER __ipu_transfer, SYNC_IPU
  TRANSFER __ipu_global_transfer, SYNC_DEVICE
