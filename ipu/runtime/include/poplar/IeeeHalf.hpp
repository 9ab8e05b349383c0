//===-- IeeeHalf.hpp --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_POPLAR_IEEEHALF_HPP
#define IPU_RUNTIME_INCLUDE_POPLAR_IEEEHALF_HPP

#include <__ipu/rounding.h>
#include <ipudef.h>
#include <stdint.h>

namespace poplar {

/// An IEEE binary16 number. Unlike `half`, it overflows to infinity, and no
/// control register changes how it rounds. Arithmetic on it is done in float.
class IeeeHalf {
public:
  IeeeHalf() = default;
  IeeeHalf(float __value) : __bits(__narrow(__value)) {}

  static IeeeHalf fromBits(uint16_t __bits) {
    IeeeHalf __result;
    __result.__bits = __bits;
    return __result;
  }
  uint16_t bit16() const { return __bits; }
  operator float() const { return float(__builtin_bit_cast(half, __bits)); }

private:
  static uint16_t __narrow(float __value) {
    uint32_t __word = __builtin_bit_cast(uint32_t, __value);
    uint32_t __sign = __word >> 16 & 0x8000;
    if ((__word & 0x7fffffff) > 0x7f800000)
      return uint16_t(__sign | 0x7e00);
    uint32_t __code = __ipu_round_magnitude(__word, 10, 15);
    return uint16_t(__sign | (__code < 0x7c00 ? __code : 0x7c00));
  }

  uint16_t __bits;
};

} // namespace poplar

#endif // IPU_RUNTIME_INCLUDE_POPLAR_IEEEHALF_HPP
