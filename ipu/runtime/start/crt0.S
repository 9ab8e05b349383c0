//===-- crt0.S ------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Where a program starts, on the supervisor. The loader has zeroed .bss, and the
// linker has laid the stacks out and decided where main runs.

#include "Assembly.inc"
#include "SystemCalls.h"

// Poplar's library assembly uses this much above each worker's base.
#define WORKER_SCRATCH 48
#define SYNC_WORKERS 2

  .supervisor
FUNCTION _start
  .cfi_undefined 10
  setzi $sp, __supervisor_base

  // Workers cannot read the tile's number, so ask for it once.
  setzi $m0, SYSCALL_GET_TILE
  call $lr, _doSyscall
  setzi $m3, __ipu_tile
  st32 $m0, $m3, $mzero, 0
  st32 $m1, $m3, $mzero, 1
  st32 $m2, $m3, $mzero, 2

  setzi $m0, __worker_stacks - WORKER_SCRATCH
  setzi $m1, __worker_stack_stride
  setzi $m2, __main_on_supervisor
  add $m0, $m0, $m1
  put $WORKER0_BASE, $m0
  brz $m2, 1f
  .irp base, $WORKER1_BASE, $WORKER2_BASE, $WORKER3_BASE, $WORKER4_BASE, $WORKER5_BASE
  add $m0, $m0, $m1
  put \base, $m0
  .endr
  call $lr, __ipu_run_main

1:
  setzi $m0, __ipu_start_main
  run $m0, $mzero, 0
  sync SYNC_WORKERS
  setzi $m1, __ipu_exit_status
  ld32 $m1, $m1, $mzero, 0
  setzi $m0, SYSCALL_EXIT
  call $lr, _doSyscall
  // Keeps the return address within this function.
  trap 0
END _start

  .worker
FUNCTION __ipu_start_main
  .cfi_undefined 10
  mov $sp, $mworker_base
  call $lr, __ipu_run_main
  trap 0
END __ipu_start_main

  .section .bss.__ipu_tile, "aw", @nobits
  .globl __ipu_tile
  .type __ipu_tile, @object
  .p2align 2
__ipu_tile:
  .zero 12
  .size __ipu_tile, 12
