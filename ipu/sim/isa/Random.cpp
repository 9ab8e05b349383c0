//===-- Random.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Random numbers. Their distributions are known; which bits of which draw make
// each result is chosen.

#include "ipu/sim/isa/FloatUnit.h"

using namespace ipu;
using namespace ipu::sim;

using Word = uint32_t;

/// The sum of twelve 5-bit fields, which is nearly Gaussian.
static float gaussian(FloatUnit &F) {
  int Total = 0;
  uint64_t Bits = F.random();
  for (unsigned I = 0; I != 12; ++I)
    Total += Bits >> 5 * I & 31;
  return (Total - 186) / 32.0f;
}

/// Keeps each lane with a chance of \p Keep in 65536.
template <typename Lane, size_t N>
static Vec<Lane, N> mask(FloatUnit &F, Vec<Lane, N> S, Word Keep) {
  uint64_t Bits = F.random();
  for (size_t I = 0; I != N; ++I)
    if ((Bits >> 16 * I & 0xffff) >= (Keep & 0x1ffff))
      S[I] = 0;
  return S;
}

namespace {
struct Random : Undefined {
  static Word URAND32(FloatUnit &F) { return F.random(); }
  static uint64_t URAND64(FloatUnit &F) { return F.random(); }

  static Singles<2> F32V2GRAND(FloatUnit &F) {
    return {gaussian(F), gaussian(F)};
  }
  static Halves<2> F16V2GRAND(FloatUnit &F) { return narrow(F32V2GRAND(F)); }

  static constexpr auto F32V2RMASK = mask<Word, 2>;
  static constexpr auto F16V4RMASK = mask<uint16_t, 4>;
};
} // namespace

void sim::defineRandom(Definitions &Table) { define<Random>(Table); }
