//===-- divide.S ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Integer division stops the tile if the divisor is zero, and otherwise goes on
// to compiler-rt's routine, which the build names __unchecked_NAME. Those are
// built in `both` mode, and so serve the supervisor too.

#include "Assembly.inc"
#include "SystemCalls.h"

  .irp name, divsi3, udivsi3, modsi3, umodsi3
FUNCTION __\name
  brnz $m1, __unchecked_\name
  bri __ipu_divide_by_zero
END __\name
ALIAS __supervisor_\name, __\name
  .endr

  .irp name, divdi3, udivdi3, moddi3, umoddi3
FUNCTION __\name
  or $m4, $m2, $m3
  brnz $m4, __unchecked_\name
  bri __ipu_divide_by_zero
END __\name
  .endr

FUNCTION __ipu_divide_by_zero
  setzi $m0, SYSCALL_ABORT
  setzi $m1, .Lmessage
  bri _doSyscall
END __ipu_divide_by_zero

  .section .rodata.__ipu_divide_by_zero, "a"
.Lmessage:
  .asciz "integer division by zero"
