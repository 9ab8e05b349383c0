//===-- CardExaminer.h ------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_CARDEXAMINER_H
#define IPU_ACCESS_CARD_CARDEXAMINER_H

#include "ipu/access/card/CardBreaks.h"
#include "ipu/access/control/Examiner.h"

namespace ipu {

/// A card tells only the type of an exception. The rest follows from its traps,
/// and from the loops that have been taken over.
class CardExaminer final : public Examiner {
public:
  CardExaminer(TileLink &Link, RunState &State, CardBreaks &Breaks)
      : Examiner(Link, State, Breaks), Breaks(Breaks) {}

  /// \p C is at the end of the body of a loop that has been taken over. Sends
  /// it round again if any iterations are left, and returns where it now is.
  uint32_t endIteration(unsigned C);

private:
  void updateLoop(unsigned C) override;
  void explain(unsigned C) override;
  bool isAtOurBreak(unsigned C) const override;
  void findIterationOfFault(unsigned C);

  CardBreaks &Breaks;
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_CARDEXAMINER_H
