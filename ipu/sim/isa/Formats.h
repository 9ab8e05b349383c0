//===-- Formats.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_FORMATS_H
#define IPU_SIM_ISA_FORMATS_H

// The number formats that the host lacks. APFloat has them all, but is some
// fifty times slower and cannot round stochastically; the tests compare to it.

#include "llvm/ADT/bit.h"
#include "llvm/Support/Compiler.h"
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace ipu::sim {

/// How the bits below the sign of a small format, its code, give a magnitude.
struct Format {
  int FractionBits;
  int Bias;
  /// The code of the largest finite number.
  uint32_t Largest;

  float decode(uint32_t Code) const {
    if (Code >> FractionBits == 0)
      return Code * powerOfTwo(1 - Bias - FractionBits);
    return llvm::bit_cast<float>((Code << (23 - FractionBits)) +
                                 ((127 - Bias) << 23));
  }

  /// The code for the magnitude of the finite \p X, which may exceed Largest.
  /// It rounds to nearest, or stochastically if there is \p Noise.
  uint32_t encode(double X, std::optional<uint64_t> Noise = {}) const {
    uint64_t Bits = llvm::bit_cast<uint64_t>(X);
    int Exponent = int(Bits >> 52 & 0x7ff) - 1023 + Bias;
    uint64_t Significand = (Bits << 11 | 1ull << 63) >> 11;
    if (LLVM_UNLIKELY(Exponent < 1)) {
      // The lowest bit remembers whether any that were shifted out were set.
      int Shift = std::min(1 - Exponent, 63);
      Significand = Significand >> Shift | (Significand << (64 - Shift) != 0);
      Exponent = 1;
    }
    int Dropped = 52 - FractionBits;
    Significand +=
        Noise ? *Noise >> (64 - Dropped)
              : (1ull << (Dropped - 1)) - 1 + (Significand >> Dropped & 1);
    return ((Exponent - 1) << FractionBits) + (Significand >> Dropped);
  }

  static float powerOfTwo(int N) {
    return llvm::bit_cast<float>((127 + N) << 23);
  }
};

struct Half {
  static constexpr Format Layout = {10, 15, 0x7bff};
  static constexpr uint16_t Sign = 0x8000, One = 0x3c00, Infinity = 0x7c00,
                            NaN = 0x7ece;

  /// Exact, and keeps a NaN signalling.
  float value() const {
    uint32_t Code = Bits & ~Sign;
    float Magnitude = Code > Layout.Largest
                          ? llvm::bit_cast<float>(Code << 13 | 0x7f800000)
                          : Layout.decode(Code);
    return llvm::bit_cast<float>(llvm::bit_cast<uint32_t>(Magnitude) |
                                 uint32_t(Bits & Sign) << 16);
  }
  bool isFinite() const { return (Bits & ~Sign) <= Layout.Largest; }
  bool isDenormal() const { return (Bits & ~Sign) && !(Bits & Infinity); }

  uint16_t Bits;
};

/// Its format is in a control register. It has no infinity and no -0.
struct Quarter {
  static constexpr uint8_t Sign = 0x80, NaN = 0x80;

  static Format getLayout(bool IsF143) {
    return IsF143 ? Format{3, 8, 0x7f} : Format{2, 16, 0x7f};
  }

  float value(const Format &Layout) const {
    if (Bits == NaN)
      return NAN;
    float Magnitude = Layout.decode(Bits & ~Sign);
    return Bits & Sign ? -Magnitude : Magnitude;
  }

  uint8_t Bits;
};

/// What the control registers say of some quarters.
struct QuarterMode {
  bool IsF143;
  /// A power of two, by which a half or a quarter is scaled exactly.
  float Scale;

  Format getLayout() const { return Quarter::getLayout(IsF143); }
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_FORMATS_H
