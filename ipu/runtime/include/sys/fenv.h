//===-- fenv.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_SYS_FENV_H
#define IPU_RUNTIME_INCLUDE_SYS_FENV_H

// A tile rounds to nearest. Its software arithmetic keeps no exception flags.

#define FE_TONEAREST 0
#define FE_ALL_EXCEPT 0

typedef int fenv_t;
typedef int fexcept_t;

#define FE_DFL_ENV ((const fenv_t *)-1)

#endif // IPU_RUNTIME_INCLUDE_SYS_FENV_H
