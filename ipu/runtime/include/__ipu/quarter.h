//===-- quarter.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_QUARTER_H
#define IPU_RUNTIME_INCLUDE_IPU_QUARTER_H

// Part of <ipudef.h> on ipu21, and of <poplar/QuarterFloat.hpp> on every CPU.

#include <ipudef.h>

/// An 8-bit float. Its format and scale are kept apart from it.
typedef struct quarter {
  unsigned char value;
} quarter;

/// A quarter q stands for q * 2^scale. The formats are named by their bits of
/// sign, exponent and fraction.
typedef struct quarter_metadata {
  enum format { f152, f143 } fmt;
  signed char scale;
} quarter_metadata;

#if __IPU_ARCH_VERSION__ == 21
#define __IPU_CONVERSION                                                       \
  static __inline__                                                            \
      __attribute__((__always_inline__, __nodebug__, __target__("worker")))

/// Sets $FP_NFMT and $FP_SCL, which the conversion instructions read.
__IPU_CONVERSION void setQuarterConfig(quarter_metadata __metadata) {
  __builtin_ipu_uput(__metadata.fmt ? ~0u : 0u, 9);
  __builtin_ipu_uput((unsigned)__metadata.scale, 10);
}

__IPU_CONVERSION half quarterToHalf(const quarter *__input,
                                    quarter_metadata __metadata) {
  half2 __lanes = __builtin_bit_cast(half2, (unsigned)__input->value);
  setQuarterConfig(__metadata);
  __asm__ __volatile__("f8v2tof16 %0, %0" : "+r"(__lanes));
  return __lanes[0];
}

__IPU_CONVERSION quarter halfToQuarter(const half *__input,
                                       quarter_metadata __metadata) {
  half2 __lanes = {*__input, *__input};
  // The instruction multiplies by the scale, in this direction too.
  __metadata.scale = (signed char)-__metadata.scale;
  // $FP_SCL ends at 31. Doubling is exact, unless the quarter overflows anyway.
  if (__metadata.scale == 32) {
    __metadata.scale = 31;
    __lanes += __lanes;
  }
  setQuarterConfig(__metadata);
  __asm__ __volatile__("f16v2tof8 %0, %0" : "+r"(__lanes));
  quarter __result = {(unsigned char)__builtin_bit_cast(unsigned, __lanes)};
  return __result;
}

__IPU_CONVERSION quarter quarterToQuarter(const quarter *__input,
                                          quarter_metadata __from,
                                          quarter_metadata __to) {
  // Only the ratio of the scales matters, and a half holds any unscaled
  // quarter. So the first step takes only the part of it that the second
  // cannot. If that loses anything, the result is zero or overflows anyway.
  int __shift = __from.scale - __to.scale;
  int __second = __shift < -31 ? -31 : __shift > 31 ? 31 : __shift;
  int __first = __shift - __second;
  __from.scale = (signed char)(__first > 31 ? 31 : __first);
  __to.scale = (signed char)-__second;
  half __between = quarterToHalf(__input, __from);
  return halfToQuarter(&__between, __to);
}

#undef __IPU_CONVERSION
#endif

#endif // IPU_RUNTIME_INCLUDE_IPU_QUARTER_H
