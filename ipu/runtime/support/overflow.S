//===-- overflow.S --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A prologue calls this through $m6, since it has not yet saved $lr. It needs a
// file of its own, as an object's .debug_frame has only one return column.

#include "Assembly.inc"
#include "SystemCalls.h"

FUNCTION _stackoverflow
  .cfi_return_column 6
1:
  setzi $m0, SYSCALL_STACK_OVERFLOW
  trap 1
  bri 1b
END _stackoverflow
