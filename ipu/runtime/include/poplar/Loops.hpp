//===-- Loops.hpp -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_LOOPS_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_LOOPS_HPP

// `rptsize_t`, under the name that Poplar codelets include.

#include <ipudef.h>

#endif // IPU_RUNTIME_INCLUDE_POPLAR_LOOPS_HPP
