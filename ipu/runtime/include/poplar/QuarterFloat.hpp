//===-- QuarterFloat.hpp ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_QUARTERFLOAT_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_QUARTERFLOAT_HPP

// `quarter` and its conversions, for every CPU and mode.

#include <__ipu/quarter.h>
#include <__ipu/rounding.h>

namespace poplar {

/// Bit 7 is set for `f143`, and bits 5-0 are the signed scale.
using MetadataType = unsigned char;

inline quarter_metadata unpackMetadata(const MetadataType *__byte) {
  return {*__byte & 0x80 ? quarter_metadata::f143 : quarter_metadata::f152,
          static_cast<signed char>((*__byte & 0x1f) - (*__byte & 0x20))};
}

/// Neither format has an infinity or a negative zero.
struct __quarter_layout {
  static constexpr unsigned __sign = 0x80, __nan = 0x80, __largest = 0x7f;
  int __fraction_bits, __bias;

  explicit __quarter_layout(quarter_metadata __metadata) {
    bool __is143 = __metadata.fmt == quarter_metadata::f143;
    __fraction_bits = __is143 ? 3 : 2;
    __bias = (__is143 ? 8 : 16) - __metadata.scale;
  }
};

/// Exact, and done in software.
inline float toFloat(quarter __input, quarter_metadata __metadata) {
  const __quarter_layout __layout(__metadata);
  if (__input.value == __layout.__nan)
    return __builtin_bit_cast(float, 0x7fc00000);
  int __one = 1 << __layout.__fraction_bits;
  int __exponent = (__input.value & 0x7f) >> __layout.__fraction_bits;
  int __significand = (__input.value & (__one - 1)) + (__exponent ? __one : 0);
  int __power = (__exponent ? __exponent : 1) - __layout.__bias -
                __layout.__fraction_bits;
  return float(__input.value & __layout.__sign ? -__significand
                                               : __significand) *
         __builtin_bit_cast(float, (__power + 127) << 23);
}

/// Rounds to nearest in software. Too large a number gives NaN if \p __nanoo,
/// or else the largest quarter.
inline quarter toQuarter(float __input, quarter_metadata __metadata,
                         bool __nanoo) {
  const __quarter_layout __layout(__metadata);
  unsigned __word = __builtin_bit_cast(unsigned, __input);
  unsigned __code =
      __ipu_round_magnitude(__word, __layout.__fraction_bits, __layout.__bias);
  bool __overflows = __code > __layout.__largest;
  if ((__word >> 23 & 0xff) == 0xff || (__overflows && __nanoo))
    return {__layout.__nan};
  if (__overflows)
    __code = __layout.__largest;
  if (__code && __word >> 31)
    __code |= __layout.__sign;
  return {static_cast<unsigned char>(__code)};
}

inline half toHalf(quarter __input, quarter_metadata __metadata) {
#if __IPU_ARCH_VERSION__ == 21 && !defined(__SUPERVISOR__)
  return quarterToHalf(&__input, __metadata);
#else
  return half(toFloat(__input, __metadata));
#endif
}

/// On a worker, overflow gives NaN if $FP_CTL.NANOO is set.
inline quarter toQuarter(half __input, quarter_metadata __metadata) {
#ifdef __SUPERVISOR__
  return toQuarter(float(__input), __metadata, false);
#elif __IPU_ARCH_VERSION__ == 21
  return halfToQuarter(&__input, __metadata);
#else
  constexpr unsigned __fp_ctl = 2, __nanoo = 1 << 20;
  return toQuarter(float(__input), __metadata,
                   __builtin_ipu_uget(__fp_ctl) & __nanoo);
#endif
}

} // namespace poplar

using poplar::MetadataType;

#endif // IPU_RUNTIME_INCLUDE_POPLAR_QUARTERFLOAT_HPP
