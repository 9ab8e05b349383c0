//===-- Advice.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_PROFILE_ADVICE_H
#define IPU_ANALYSIS_PROFILE_ADVICE_H

// What to try, judging by the code that has run. The reasons are those of our
// compiler, as docs/programming.md and docs/builtins.md give them.

#include "ipu/analysis/profile/Loops.h"
#include "llvm/Support/JSON.h"

namespace ipu {

struct Advice {
  /// A word for scripts, such as `missed-rpt`.
  llvm::StringRef Kind;
  /// Two lines: what was seen, and what to try.
  std::string Seen, Remedy;
  /// What is at stake, over all the tiles.
  double Cycles = 0;
  TileSet Tiles = {};
  SourceLocation Place = {};
  /// Of the instruction that it is about, if any.
  uint32_t Address = 0;

  void print(llvm::raw_ostream &OS) const;
  llvm::json::Object toJSON() const;
};

/// On the loops and calls of the user's that have cost at least \p LeastCycles.
std::vector<Advice> adviseOnCode(const ProgramCosts &Costs,
                                 llvm::ArrayRef<HotLoop> Loops,
                                 double LeastCycles);

/// Adds up those that say the same, drops those below \p LeastCycles, and puts
/// the costliest first.
void rankAdvice(std::vector<Advice> &All, double LeastCycles);

/// Advice is on what takes at least this share of the cycles.
constexpr double ShareWorthAdvice = 0.05;

} // namespace ipu

#endif // IPU_ANALYSIS_PROFILE_ADVICE_H
