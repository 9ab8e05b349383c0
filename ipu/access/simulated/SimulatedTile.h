//===-- SimulatedTile.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_SIMULATED_SIMULATEDTILE_H
#define IPU_ACCESS_SIMULATED_SIMULATEDTILE_H

#include "ipu/access/control/TileControl.h"
#include "ipu/access/simulated/ReplayDriver.h"
#include "ipu/access/simulated/SimulatedCalls.h"
#include "ipu/access/simulated/SimulatedRegisters.h"
#include "ipu/access/simulated/SimulatorDriver.h"

namespace ipu {

/// The control of one simulated tile. It has one driver for the present, and
/// another for its history.
class SimulatedTile final : public TileControl {
public:
  /// The tile must have just been loaded.
  SimulatedTile(const TileLink &Link, Simulator &Sim);

  SimulatedBreaks &breaks() override { return Breaks; }
  TileRegisters &registers() override { return Registers; }
  FunctionCalls &calls() override { return Calls; }
  void resume(RunPlan Wanted) override;

  /// Catches up with a stopped tile that has been moved in its history.
  void arrive(llvm::ArrayRef<HistoryEvent> Hits);
  /// Catches up with a tile whose place in history has become the present.
  void dropFuture();

private:
  TileDriver &driver() override;

  Simulator &Sim;
  SimulatedBreaks Breaks{link(), Sim};
  SimulatedRegisters Registers{link(), State, Sim};
  SimulatedCalls Calls{link(), State, Breaks, Registers, Sim};
  SimulatedExaminer Exceptions{link(), State, Breaks, Sim};
  SimulatorDriver Live{link(), State, Breaks, Exceptions, Calls, Sim};
  ReplayDriver Replay{link(), State, Breaks, Exceptions, Sim};
};

} // namespace ipu

#endif // IPU_ACCESS_SIMULATED_SIMULATEDTILE_H
