//===-- Numbers.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_SIM_NUMBERS_H
#define IPU_TEST_UNIT_SIM_NUMBERS_H

#include "ipu-test/unit/sim/Core.h"
#include "llvm/ADT/APFloat.h"
#include <random>

namespace ipu::test {

constexpr uint32_t ESR = 1 << 19, NANOO = 1 << 20;

inline unsigned widthOf(const llvm::fltSemantics &Format) {
  return llvm::APFloat::getSizeInBits(Format);
}

/// What arithmetic makes, as PopLibs gives them.
constexpr uint32_t MadeNaN = 0x7fd9c07e, MadeHalfNaN = 0x7ece;

inline llvm::APFloat makeNaN(const llvm::fltSemantics &Format) {
  unsigned Width = widthOf(Format);
  return {Format, llvm::APInt(Width, Width == 32 ? MadeNaN : MadeHalfNaN)};
}

inline llvm::APFloat flush(const llvm::APFloat &X) {
  bool Flushes =
      &X.getSemantics() == &llvm::APFloat::IEEEsingle() && X.isDenormal();
  return Flushes ? llvm::APFloat::getZero(X.getSemantics(), X.isNegative()) : X;
}

/// Lane \p N of \p Value, as an instruction reads it.
inline llvm::APFloat decode(const llvm::fltSemantics &Format, Bits Value,
                            unsigned N = 0) {
  unsigned Width = widthOf(Format);
  return flush(llvm::APFloat(
      Format, llvm::APInt(32, uint32_t(Value >> N * Width)).trunc(Width)));
}

/// Makes lanes that are mostly ordinary, so that the others come one at a time.
class LaneSource {
public:
  /// One lane in \p Rarity is at or near an end of the format's range.
  Bits draw(const llvm::fltSemantics &Format, unsigned Count, unsigned Rarity) {
    unsigned Width = widthOf(Format);
    unsigned FractionBits = llvm::APFloat::semanticsPrecision(Format) - 1;
    uint32_t Top = llvm::maxUIntN(Width - 1 - FractionBits);
    Bits Lanes = 0;
    for (unsigned N = 0; N != Count; ++N) {
      uint32_t Exponent = Top / 2 - 3 + Random() % 7;
      uint32_t Fraction = Random() & llvm::maxUIntN(FractionBits);
      if (Random() % Rarity == 0) {
        const uint32_t Extremes[] = {
            0, 0, 1, uint32_t(Random() % (Top / 7)), Top - 1, Top};
        Exponent = Extremes[Random() % std::size(Extremes)];
        Fraction = Random() % 2 ? Fraction : 0;
      }
      uint32_t Sign = Random() % 2 << (Width - 1);
      Lanes = Lanes << Width | Sign | Exponent << FractionBits | Fraction;
    }
    return Lanes;
  }

  std::mt19937 Random;
};

} // namespace ipu::test

#endif // IPU_TEST_UNIT_SIM_NUMBERS_H
