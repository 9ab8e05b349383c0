//===-- LoopTakeover.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_LOOPTAKEOVER_H
#define IPU_ACCESS_CARD_LOOPTAKEOVER_H

#include "ipu/access/card/CardExaminer.h"

namespace ipu {

/// A card cannot resume from inside a `rpt` loop, so the debugger counts the
/// iterations of any in which a context may have to stop:
///
///          { rpt $m2, 1 ; aux }    runs as `{ rpt 0, 1 ; aux }`
///   First: { ... }                 the PC is moved here, $m2 times
///          { ... }
///   End:   ...                     holds a trap meanwhile
///
/// Iterations in which nothing can stop are handed back to a real `rpt`, which
/// is put just before the body for one step.
class LoopTakeover {
public:
  /// Handing a loop back costs the program a slot, so fewer bundles than this
  /// stay with the debugger, and take exactly the cycles that they would have.
  static constexpr uint32_t FewestToHandBack = 256;

  LoopTakeover(TileLink &Link, RunState &State, BreakTable &Breaks,
               CardExaminer &Exceptions)
      : Link(Link), State(State), Breaks(Breaks), Exceptions(Exceptions) {}

  /// Steps \p C over the `rpt` of \p Loop and into its body, if anything asks
  /// for that. Returns false, having done nothing, if the chip is to run it.
  bool takeOver(unsigned C, const RepeatLoop &Loop);

  /// Sends a running worker round its loop again, if that is all it stopped
  /// for.
  bool repeatWithoutStopping(unsigned C);

  /// Hands back to the chip each quiet stretch of at least \p Fewest bundles
  /// that lies before a worker in \p Mask. Workers in one loop go together;
  /// \p StepEach steps a mask of those that are not at its top.
  void handBack(unsigned Mask, uint32_t Fewest,
                llvm::function_ref<void(unsigned)> StepEach);

private:
  uint32_t countQuietIterations(unsigned C, const RepeatLoop &Loop,
                                uint32_t Count);
  void repeatOnChip(unsigned Mask, uint32_t Count);

  TileLink &Link;
  RunState &State;
  BreakTable &Breaks;
  CardExaminer &Exceptions;
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_LOOPTAKEOVER_H
