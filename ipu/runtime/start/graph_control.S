//===-- graph_control.S ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What graph.c needs of the supervisor's own instructions.

#include "Assembly.inc"

#define SYNC_WORKERS 2
#define SYNC_IPU 3
#define SYNC_DEVICE 4
// A worker that reports false clears this bit.
#define SSR_LC 1
#define CR_LC_SET 2

  .supervisor

FUNCTION __poplar_barrier
  brnz $m0, 1f
  sync SYNC_IPU
  br $lr
1:
  sync SYNC_DEVICE
  br $lr
END __poplar_barrier

// Every tile reaches its own code in the same cycle, and that returns for it.
FUNCTION __poplar_exchange
  brz $m1, __poplar_barrier
  put $INCOMING_BASE, $mzero
  put $OUTGOING_BASE, $mzero
  get $m3, $INCOMING_MUX
  sort4x16lo $m3, $m3, $m2
  put $INCOMING_MUX, $m3
  brnz $m0, 1f
  sync SYNC_IPU
  br $m1
1:
  sync SYNC_DEVICE
  br $m1
END __poplar_exchange

FUNCTION __poplar_begin_run
  br $lr
END __poplar_begin_run

FUNCTION __poplar_begin_vertices
  setzi $m0, CR_LC_SET
  put $CR, $m0
  br $lr
END __poplar_begin_vertices

FUNCTION __poplar_run_on_workers
  bri 2f
1:
  ld32 $m3, $m1, $mzero, 0
  add $m1, $m1, 4
  run $m0, $m3, 0
2:
  brnzdec $m2, 1b
  br $lr
END __poplar_run_on_workers

FUNCTION __poplar_run_on_all_workers
  sync SYNC_WORKERS
  runall $m0, $m1, 0
  br $lr
END __poplar_run_on_all_workers

FUNCTION __poplar_end_vertices
  sync SYNC_WORKERS
  get $m0, $SSR
  and $m0, $m0, SSR_LC
  br $lr
END __poplar_end_vertices

FUNCTION __poplar_change_float_bits
  get $m2, $FP_ICTL
  andc $m2, $m2, $m0
  or $m2, $m2, $m1
  put $FP_ICTL, $m2
  br $lr
END __poplar_change_float_bits

  .worker

FUNCTION __poplar_seed_worker
  .cfi_undefined 10
  get $m0, $WSR
  and $m0, $m0, 7
  ld32 $a0, $mvertex_base, $mzero, $m0
  uput $PRNG_SEED, $a0
  exitz $mzero
END __poplar_seed_worker
