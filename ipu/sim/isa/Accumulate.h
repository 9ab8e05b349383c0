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

/// A sum of products, which is rounded to a single only at the end.
class Sum {
public:
  /// Starts from -0, since adding that changes nothing.
  explicit Sum(FloatUnit &F, float Start = -0.0f) : F(F) { add(flush(Start)); }

  /// No product or sum of singles overflows a double.
  Sum &add(float S, float T = 1) {
    Total += double(S) * T;
    if (LLVM_UNLIKELY(std::isnan(Total))) {
      F.checkSignalling(S, T);
      HasNaNOperand |= std::isunordered(S, T);
    }
    return *this;
  }

  float round() const {
    float Result = Total;
    if (LLVM_LIKELY(std::isfinite(Result)))
      return flush(Result);
    if (std::isnan(Total))
      return HasNaNOperand ? FloatUnit::NaN : F.makeNaN(0);
    if (std::isfinite(Total))
      F.raise(FloatUnit::Overflow);
    return Result;
  }

private:
  FloatUnit &F;
  double Total = -0.0;
  bool HasNaNOperand = false;
};

/// Moves the first \p Length links of \p Chain down by a pair, with \p In
/// entering at the top, and returns the pair that leaves.
inline Vec<float, 2> shift(float *Chain, unsigned Length, Vec<float, 2> In) {
  Vec<float, 2> Out = {Chain[0], Chain[1]};
  for (unsigned U = 2; U != Length; ++U)
    Chain[U - 2] = Chain[U];
  Chain[Length - 2] = In[0];
  Chain[Length - 1] = In[1];
  return Out;
}

} // namespace ipu::sim

#endif // IPU_SIM_ISA_ACCUMULATE_H
