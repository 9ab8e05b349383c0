//===-- Weights.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/isa/Weights.h"
#include "ipu/sim/isa/Vectors.h"

using namespace ipu::sim;

/// \p Widen takes four \p Lanes to singles.
template <typename Lanes, typename Function>
static void decodeAll(const WeightFile::Registers &Bits,
                      WeightFile::Numbers &Into, Function Widen) {
  constexpr unsigned PerUnit =
      sizeof Bits / sizeof(Lanes) / WeightFile::NumUnits;
  auto All =
      llvm::bit_cast<std::array<Lanes, PerUnit * WeightFile::NumUnits>>(Bits);
  for (unsigned N = 0; N != All.size(); ++N) {
    Singles<4> Four = Widen(All[N]);
    for (unsigned Lane = 0; Lane != 4; ++Lane)
      Into.At[N % PerUnit * 4 + Lane][N / PerUnit] = Four[Lane];
  }
}

void WeightFile::decode(Encoding As) {
  if (!Decoded)
    Decoded = std::make_unique<Numbers>();
  if (As == Single)
    decodeAll<Singles<4>>(Bits, *Decoded,
                          [](Singles<4> W) { return flush(W); });
  else if (As == Half)
    decodeAll<Halves<4>>(Bits, *Decoded, [](Halves<4> W) { return widen(W); });
  else
    decodeAll<Quarters<4>>(Bits, *Decoded, [=](Quarters<4> W) {
      return widen(W, Quarter::getLayout(As == F143));
    });
  DecodedAs = As;
}
