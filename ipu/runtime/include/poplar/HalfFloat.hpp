//===-- HalfFloat.hpp -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_HALFFLOAT_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_HALFFLOAT_HPP

// `half` and its vectors, under the name that Poplar codelets include.

#include <ipudef.h>

// PopLibs gives halves to such functions, which are exact for them, under
// -Werror=double-promotion. Clang does not warn of a system macro's call.
#define ceilf(...) ceilf(__VA_ARGS__)
#define fabsf(...) fabsf(__VA_ARGS__)
#define floorf(...) floorf(__VA_ARGS__)
#define fmaxf(...) fmaxf(__VA_ARGS__)
#define fminf(...) fminf(__VA_ARGS__)
#define roundf(...) roundf(__VA_ARGS__)
#define truncf(...) truncf(__VA_ARGS__)

#endif // IPU_RUNTIME_INCLUDE_POPLAR_HALFFLOAT_HPP
