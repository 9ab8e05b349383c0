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

/// A simulator runs a call outside of time, and knows what it has changed.
class SimulatedCalls final : public FunctionCalls {
public:
  SimulatedCalls(TileLink &Link, RunState &State, BreakTable &Breaks,
                 Simulator &Sim)
      : FunctionCalls(Link, State, Breaks), Sim(Sim) {}

private:
  void stopClock() override { Sim.beginCall(Link.Number); }
  void startClock(std::vector<OldWord> &Overwritten) override {
    for (auto [Address, Word] : Sim.endCall(Link.Number))
      Overwritten.push_back({Address, Word});
  }

  Simulator &Sim;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDCALLS_H
