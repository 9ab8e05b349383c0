//===-- setjmp.S ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The supervisor, whose $mworker_base reads 0, has no $a registers to keep.

#include "Assembly.inc"

  .worker

.macro KEPT_REGISTERS access
  \access $m7, $m0, $mzero, 0
  \access $m8, $m0, $mzero, 1
  \access $m9, $m0, $mzero, 2
  brz $mworker_base, 1f
  \access $a6, $m0, $mzero, 3
  \access $a7, $m0, $mzero, 4
1:
.endm

FUNCTION setjmp
  KEPT_REGISTERS st32
  st32 $lr, $m0, $mzero, 5
  st32 $sp, $m0, $mzero, 6
  zero $m0
  br $lr
END setjmp

FUNCTION longjmp
  KEPT_REGISTERS ld32
  ld32 $m2, $m0, $mzero, 5
  ld32 $m3, $m0, $mzero, 6
  cmpeq $m0, $m1, 0
  or $m0, $m0, $m1
  mov $sp, $m3
  // With the old stack in place, the caller is that of setjmp.
  .cfi_register 10, 2
  br $m2
END longjmp
