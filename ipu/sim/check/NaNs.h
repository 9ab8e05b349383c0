//===-- NaNs.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_CHECK_NANS_H
#define IPU_SIM_CHECK_NANS_H

// Finds the operation that first makes a number which is not ordinary.

#include "ipu/sim/check/Operations.h"
#include "ipu/sim/check/ProgramMap.h"

namespace ipu::sim {

/// A NaN, an infinity or a saturated half that came from ordinary operands.
struct BadNumber {
  llvm::StringRef Problem;
  /// Such as `f32div makes inf in lane 0 from 1 and 0`.
  std::string How;
  bool IsSaturated;
};

/// What \p I is about to make in \p C. \p TrustsLargest says whether the
/// largest half is an ordinary operand, as it is until one has saturated.
std::optional<BadNumber> findBadNumber(Tile &T, const Context &C,
                                       const Operation &O, const Op &I,
                                       bool TrustsLargest);

/// What a call of \p R with \p Arguments has just returned to \p C.
std::optional<BadNumber> findBadNumber(const Context &C, const Routine &R,
                                       llvm::ArrayRef<uint32_t> Arguments);

} // namespace ipu::sim

#endif // IPU_SIM_CHECK_NANS_H
