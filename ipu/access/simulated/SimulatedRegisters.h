//===-- SimulatedRegisters.h ------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDREGISTERS_H
#define IPU_ACCESS_SIMULATED_SIMULATEDREGISTERS_H

#include "ipu/access/control/TileRegisters.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

/// A simulator also shows its weights, counts its own loops, and tells its
/// checkers what the debugger writes.
class SimulatedRegisters final : public TileRegisters {
public:
  SimulatedRegisters(TileLink &Link, RunState &State, Simulator &Sim)
      : TileRegisters(Link, State), Sim(Sim) {}

  uint32_t read(unsigned Context, RegisterId Reg) override;
  void write(unsigned Context, RegisterId Reg, uint32_t Value) override;

private:
  void setLoopPosition(unsigned C, LoopPosition Where) override;

  Simulator &Sim;
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDREGISTERS_H
