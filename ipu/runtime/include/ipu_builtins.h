//===-- ipu_builtins.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_BUILTINS_H
#define IPU_RUNTIME_INCLUDE_IPU_BUILTINS_H

// Overloaded names for the builtins, such as __builtin_ipu_max, in C and C++.

#include <arch/gc_tile_defines.h>
#include <ipudef.h>

#ifdef __cplusplus
// PopLibs includes this inside a namespace, where the overloads would hide it.
using ::__builtin_ipu_uput;
#endif

#define __IPU_NAME(name) __builtin_ipu_##name
#define __IPU_KEYWORD(name, spelling) __builtin_ipu_##name
#include <__ipu/overloads.def>

#endif // IPU_RUNTIME_INCLUDE_IPU_BUILTINS_H
