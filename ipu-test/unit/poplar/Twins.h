//===-- Twins.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_TEST_UNIT_POPLAR_TWINS_H
#define IPU_TEST_UNIT_POPLAR_TWINS_H

#include <poplar/Tensor.hpp>
#include <random>

namespace poplar::test {

/// A tensor, and the same worked out naively: a number for each element.
struct Twin {
  Tensor Real;
  std::vector<size_t> Shape, Cells;

  /// Of a whole variable, whose cells start at \p First.
  static Twin of(const Tensor &Variable, size_t First);
  Twin flatSlice(size_t Begin, size_t End) const;
};

class Dice {
public:
  explicit Dice(unsigned Seed) : Bits(Seed) {}
  /// From 0 up to \p Bound, which it never gives.
  size_t below(size_t Bound) { return Bits() % Bound; }

  /// Some view of \p From. With \p MayRepeat it can have an element twice.
  Twin view(Twin From, bool MayRepeat);

private:
  Twin change(const Twin &From, bool MayRepeat);

  std::mt19937 Bits;
};

Twin join(const Twin &A, const Twin &B, unsigned Dim);

} // namespace poplar::test

#endif // IPU_TEST_UNIT_POPLAR_TWINS_H
