//===-- print.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_PRINT_H
#define IPU_RUNTIME_INCLUDE_PRINT_H

// printf, under the name that Poplar codelets include.

#include <stdio.h>

#endif // IPU_RUNTIME_INCLUDE_PRINT_H
