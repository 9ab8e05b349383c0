//===-- syscall.S ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Asks the host for the service in $m0. Any context may call it.

#include "Assembly.inc"

FUNCTION _doSyscall
  trap 1
  br $lr
END _doSyscall
