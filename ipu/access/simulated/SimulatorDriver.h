//===-- SimulatorDriver.h ---------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATORDRIVER_H
#define IPU_ACCESS_SIMULATED_SIMULATORDRIVER_H

#include "ipu/access/control/LiveDriver.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

/// Drives a simulated tile that is not in its history. All contexts are held in
/// one cycle and let go together, so a stop changes no timing.
class SimulatorDriver final : public LiveDriver {
public:
  SimulatorDriver(TileLink &Link, RunState &State, BreakTable &Breaks,
                  Examiner &Exceptions, FunctionCalls &Calls, Simulator &Sim)
      : LiveDriver(Link, State, Breaks, Exceptions, Calls), Breaks(Breaks),
        Sim(Sim) {}

  void hold() override;
  bool proceed() override;
  bool serveWithoutStopping() override;

private:
  bool needsStep(unsigned C) const override;
  void stepAlone(unsigned C) override;
  void trapLoopEnds();

  BreakTable &Breaks;
  Simulator &Sim;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATORDRIVER_H
