//===-- contexts.S --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The runtime's dealings with the contexts.

#include "Assembly.inc"

#define SYNC_WORKERS 2
#define SYNC_DEVICE 4
// A worker that reports false clears this bit.
#define SSR_LC 1
#define CR_LC_SET 2

// Any context may run the functions from here on.
  .worker

FUNCTION __ipu_context
  zero $m0
  brz $mworker_base, 1f
  get $m0, $WSR
  and $m0, $m0, 7
  add $m0, $m0, 1
1:
  br $lr
END __ipu_context

// The supervisor's $SCOUNT_L and $SCOUNT_U have the same numbers.
FUNCTION ipu_cycles
1:
  get $m1, $COUNT_U
  get $m0, $COUNT_L
  get $m2, $COUNT_U
  cmpne $m2, $m2, $m1
  brnz $m2, 1b
  br $lr
END ipu_cycles

// Only workers run these two.

FUNCTION __ipu_end_worker
  exitz $mzero
END __ipu_end_worker

// The vertex state is a struct Launch.
FUNCTION __ipu_start_kernel
  .cfi_undefined 10
  mov $sp, $mworker_base
  ld32 $m1, $mvertex_base, $mzero, 0
  ld32 $m0, $mvertex_base, $mzero, 1
  setzi $lr, 1f
  br $m1
1:
  exitz $mzero
END __ipu_start_kernel

  .supervisor

FUNCTION __ipu_launch
  setzi $m1, __ipu_start_kernel
  runall $m1, $m0, 0
  sync SYNC_WORKERS
  br $lr
END __ipu_launch

FUNCTION __ipu_launch_vertex
  setzi $m3, CR_LC_SET
  put $CR, $m3
  brz $m2, 1f
  runall $m0, $m1, 0
  bri 2f
1:
  run $m0, $m1, 0
2:
  sync SYNC_WORKERS
  get $m0, $SSR
  and $m0, $m0, SSR_LC
  br $lr
END __ipu_launch_vertex

FUNCTION __ipu_wait_for_workers
  sync SYNC_WORKERS
  br $lr
END __ipu_wait_for_workers

FUNCTION __ipu_barrier
  sync SYNC_DEVICE
  br $lr
END __ipu_barrier
