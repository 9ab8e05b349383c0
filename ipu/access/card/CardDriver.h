//===-- CardDriver.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CARD_CARDDRIVER_H
#define IPU_ACCESS_CARD_CARDDRIVER_H

#include "ipu/access/card/LoopTakeover.h"
#include "ipu/access/control/LiveDriver.h"

namespace ipu {

/// Drives a tile with only the means of its debug interface.
class CardDriver final : public LiveDriver {
public:
  CardDriver(TileLink &Link, RunState &State, CardBreaks &Breaks,
             CardExaminer &Exceptions, FunctionCalls &Calls)
      : LiveDriver(Link, State, Breaks, Exceptions, Calls), Breaks(Breaks),
        Exceptions(Exceptions), Takeover(Link, State, Breaks, Exceptions) {}

  void hold() override;
  bool proceed() override;

  /// Has the chip run the rest of every loop that has been taken over.
  void finishLoops();
  /// Must follow a change in which loops have been taken over.
  void trapLoopEnds();

private:
  void stepAlone(unsigned C) override;
  bool continueFromTrap(unsigned C) override {
    return Takeover.repeatWithoutStopping(C);
  }
  void completeStores();
  void handBack(unsigned Mask, uint32_t Fewest);

  CardBreaks &Breaks;
  CardExaminer &Exceptions;
  LoopTakeover Takeover;
};

} // namespace ipu

#endif // IPU_ACCESS_CARD_CARDDRIVER_H
