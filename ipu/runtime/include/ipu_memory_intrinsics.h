//===-- ipu_memory_intrinsics.h ---------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_MEMORY_INTRINSICS_H
#define IPU_RUNTIME_INCLUDE_IPU_MEMORY_INTRINSICS_H

// Loads and stores that also move their pointer, by a signed number of
// elements. For each TYPE below,
//
//   TYPE ipu_TYPE_load_postinc(const TYPE **pointer, int step);
//   void ipu_TYPE_store_postinc(TYPE **pointer, TYPE value, int step);
//
// The compiler provides them, so they have no address.

#include <ipudef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define __IPU_LOAD(name, type)                                                 \
  type ipu_##name##_load_postinc(const type **__pointer, int __step)
#define __IPU_LOAD_AND_STORE(name, type)                                       \
  __IPU_LOAD(name, type);                                                      \
  void ipu_##name##_store_postinc(type **__pointer, type __value, int __step)

// No instruction stores less than a word.
__IPU_LOAD(char, char);
__IPU_LOAD(uchar, unsigned char);
__IPU_LOAD(short, short);
__IPU_LOAD(ushort, unsigned short);
__IPU_LOAD(half, half);

__IPU_LOAD_AND_STORE(int, int);
__IPU_LOAD_AND_STORE(uint, unsigned);
__IPU_LOAD_AND_STORE(int2, int2);
__IPU_LOAD_AND_STORE(uint2, uint2);
__IPU_LOAD_AND_STORE(short2, short2);
__IPU_LOAD_AND_STORE(ushort2, ushort2);
__IPU_LOAD_AND_STORE(short4, short4);
__IPU_LOAD_AND_STORE(ushort4, ushort4);
__IPU_LOAD_AND_STORE(float, float);
__IPU_LOAD_AND_STORE(float2, float2);
__IPU_LOAD_AND_STORE(half2, half2);
__IPU_LOAD_AND_STORE(half4, half4);

#undef __IPU_LOAD_AND_STORE
#undef __IPU_LOAD

#ifdef __cplusplus
}
#endif

#endif // IPU_RUNTIME_INCLUDE_IPU_MEMORY_INTRINSICS_H
