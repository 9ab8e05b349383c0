//===-- SimulatedCalls.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDCALLS_H
#define IPU_ACCESS_SIMULATED_SIMULATEDCALLS_H

#include "ipu/access/control/FunctionCalls.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

/// A simulator runs a call outside of time, and can take all of it back.
class SimulatedCalls final : public FunctionCalls {
public:
  SimulatedCalls(TileLink &Link, RunState &State, BreakTable &Breaks,
                 TileRegisters &Registers, Simulator &Sim)
      : FunctionCalls(Link, State, Breaks, Registers), Sim(Sim) {}

private:
  Rollback prepareRollback(unsigned Caller) override {
    return [this, Start = Sim.getCallStart(Link.Number, Caller)] {
      Sim.undoCall(Link.Number, *Start);
    };
  }
  void stopClock() override { Sim.beginCall(Link.Number); }
  std::vector<OldWord> startClock() override {
    std::vector<OldWord> Changed;
    for (auto [Address, Word] : Sim.endCall(Link.Number))
      Changed.push_back({Address, Word});
    return Changed;
  }

  Simulator &Sim;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDCALLS_H
