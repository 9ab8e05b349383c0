//===-- ipudef.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The scalar and vector types of a tile.

#ifndef IPU_RUNTIME_INCLUDE_IPUDEF_H
#define IPU_RUNTIME_INCLUDE_IPUDEF_H

typedef __fp16 half;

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

#if __IPU_ARCH_VERSION__ == 21
/// An 8-bit float. Its format and scale are kept apart from it.
typedef struct quarter {
  unsigned char data;
} quarter;
#endif

#ifdef __cplusplus
/// As wide as the counter of `rpt`.
typedef unsigned _BitInt(__IPU_REPEAT_COUNT_SIZE__) rptsize_t;

constexpr half operator""_h(long double value) { return half(value); }
constexpr half operator""_h(unsigned long long value) { return half(value); }
#endif

#endif // IPU_RUNTIME_INCLUDE_IPUDEF_H
