//===-- half_limits.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_RUNTIME_INCLUDE_IPU_HALF_LIMITS_H
#define IPU_RUNTIME_INCLUDE_IPU_HALF_LIMITS_H

// Part of <ipudef.h>, for C++. The values are those of Graphcore's compiler.

#include <limits>

template <> class std::numeric_limits<half> {
public:
  static constexpr bool is_specialized = true, is_signed = true;
  static constexpr bool is_integer = false, is_exact = false;
  static constexpr bool is_bounded = true, is_modulo = false;
  static constexpr bool is_iec559 = false;
  static constexpr bool traps = false, tinyness_before = false;

  static constexpr int radix = 2, digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int min_exponent = -13, min_exponent10 = -4;
  static constexpr int max_exponent = 16, max_exponent10 = 4;
  /// Zero, where the standard would have the least normal number.
  static constexpr half min() noexcept { return 0.0f; }
  static constexpr half max() noexcept { return 65504.0f; }
  static constexpr half lowest() noexcept { return -65504.0f; }
  static constexpr half epsilon() noexcept { return 1.0f / (1 << 10); }

  /// $FP_CTL may ask for stochastic rounding.
  static constexpr float_round_style round_style = round_indeterminate;
  static constexpr half round_error() noexcept { return 1.0f; }

  static constexpr float_denorm_style has_denorm = denorm_present;
  static constexpr bool has_denorm_loss = false;
  static constexpr half denorm_min() noexcept { return 1.0f / (1 << 24); }

  /// Arithmetic never gives an infinity or a signalling NaN.
  static constexpr bool has_infinity = false, has_signaling_NaN = false;
  static constexpr bool has_quiet_NaN = true;
  static constexpr half infinity() noexcept { return __builtin_inff(); }
  static constexpr half quiet_NaN() noexcept { return __builtin_nanf(""); }
  static constexpr half signaling_NaN() noexcept { return quiet_NaN(); }
};

#endif // IPU_RUNTIME_INCLUDE_IPU_HALF_LIMITS_H
