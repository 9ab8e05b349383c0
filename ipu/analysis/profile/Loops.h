//===-- Loops.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_LOOPS_H
#define IPU_ANALYSIS_PROFILE_LOOPS_H

#include "ipu/analysis/profile/ProgramCosts.h"

namespace ipu {

/// A loop that has run. Its instructions are taken to lie in a row.
struct HotLoop {
  uint32_t Begin, End;
  /// Its `rpt`, or the branch that ends it.
  uint32_t Control;
  bool IsRepeat;
  uint64_t Turns;
  /// With those of its callees.
  double Cycles = 0;
  double Flops = 0;
  bool IsInnermost = true;
  /// In the user's code, or null.
  const SourceLocation *Place = nullptr;

  bool contains(uint32_t Address) const {
    return Address >= Begin && Address < End;
  }
};

/// By their first address. The program's instructions must have been counted.
std::vector<HotLoop> findHotLoops(const ProgramCosts &Costs);

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_LOOPS_H
