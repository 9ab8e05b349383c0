//===-- Accumulate.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_ISA_ACCUMULATE_H
#define IPU_SIM_ISA_ACCUMULATE_H

// What the accumulating instructions share with the matrix instructions.

#include "ipu/sim/isa/FloatUnit.h"

namespace ipu::sim {

/// The even or the odd accumulators of one set of units.
struct Chain {
  static constexpr unsigned Length = AccumulatorFile::UnitsPerSet;
  static constexpr Ints<4> LowUnits = {0, 1, 2, 3}, HighUnits = {4, 5, 6, 7};

  Singles<4> Low, High;

  /// Takes the first \p Units links from \p Other.
  void take(const Chain &Other, int Units) {
    Low = LowUnits < Units ? Other.Low : Low;
    High = HighUnits < Units ? Other.High : High;
  }

  /// Moves the first \p Units links down by a pair, with \p In entering at the
  /// top, and returns the pair that leaves.
  Singles<2> shift(Singles<2> In, int Units = Length) {
    Singles<2> Out = Low.lo;
    Chain Moved = {In.xyxy, In.xyxy};
    Moved.take({__builtin_shufflevector(Low, High, 2, 3, 4, 5), High.zwzw},
               Units - 2);
    take(Moved, Units);
    return Out;
  }
};

/// An AccumulatorFile as vectors, by set.
struct Chains {
  Chain Even[2], Odd[2];

  static Chains read(const FloatUnit &F) {
    auto All = llvm::bit_cast<Chains>(F.C.Banks[F.C.Float.Bank]);
    All.Even[0].Low = F.getFirstAccumulators();
    return All;
  }
  void write(FloatUnit &F) const {
    F.setAccumulators(__builtin_bit_cast(AccumulatorFile, *this));
  }
};

} // namespace ipu::sim

#endif // IPU_SIM_ISA_ACCUMULATE_H
