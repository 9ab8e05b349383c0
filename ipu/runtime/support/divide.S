//===-- divide.S ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The supervisor's names for 32-bit division. compiler-rt's routines are built
// in `both` mode, and so serve it too.

#include "Assembly.inc"

  .irp name, divsi3, udivsi3, modsi3, umodsi3
FUNCTION __supervisor_\name
  bri __\name
END __supervisor_\name
  .endr
