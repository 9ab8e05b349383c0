//===-- ipudef.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The scalar and vector types of a tile. The Cpu device has them too.

#ifndef IPU_RUNTIME_INCLUDE_IPUDEF_H
#define IPU_RUNTIME_INCLUDE_IPUDEF_H

#ifndef __ASSEMBLER__

#ifdef __IPU__
typedef __fp16 half;
#else
#include <__ipu/host.h>
#endif

#define __IPU_VECTOR(name, element, lanes)                                     \
  typedef element name##lanes                                                  \
      __attribute__((vector_size(sizeof(element) * lanes)))
#define __IPU_VECTORS(name, element)                                           \
  __IPU_VECTOR(name, element, 2);                                              \
  __IPU_VECTOR(name, element, 4)

__IPU_VECTORS(char, char);
__IPU_VECTORS(uchar, unsigned char);
__IPU_VECTORS(short, short);
__IPU_VECTORS(ushort, unsigned short);
__IPU_VECTORS(int, int);
__IPU_VECTORS(uint, unsigned);
__IPU_VECTORS(long, long);
__IPU_VECTORS(longlong, long long);
__IPU_VECTORS(float, float);
__IPU_VECTORS(half, half);
__IPU_VECTOR(half, half, 8);

#undef __IPU_VECTORS
#undef __IPU_VECTOR

#if defined(__IPU__) && __IPU_ARCH_VERSION__ == 21
#include <__ipu/quarter.h>
#endif

#ifdef __cplusplus
extern "C++" {
#ifndef __STDCPP_FLOAT16_T__
#include <__ipu/half_limits.h>
#endif
#ifdef __IPU__
#include <__ipu/rptsize.h>
#endif

constexpr half operator""_h(long double value) { return half(value); }
constexpr half operator""_h(unsigned long long value) { return half(value); }
}
#endif

#endif // __ASSEMBLER__

#endif // IPU_RUNTIME_INCLUDE_IPUDEF_H
