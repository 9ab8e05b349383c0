//===-- TileControl.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILECONTROL_H
#define IPU_ACCESS_CONTROL_TILECONTROL_H

#include "ipu/access/control/FunctionCalls.h"
#include "ipu/access/control/TileDriver.h"
#include "ipu/access/control/TileRegisters.h"

namespace ipu {

/// Decides when the program on one tile runs and when it stops. A subclass for
/// each kind of device owns the parts that do the work.
///
/// A stop holds every context, so that no other can slip past a trap while one
/// is stepped over it. Many stops are the device's own business, such as a loop
/// guard or a store of the same value, and the tile goes on from them unseen.
class TileControl {
public:
  virtual ~TileControl() = default;

  TileLink &link() { return *Link; }
  virtual BreakTable &breaks() = 0;
  virtual TileRegisters &registers() = 0;
  virtual FunctionCalls &calls() = 0;

  bool isRunning() const { return Running; }
  const RunPlan &plan() const { return State.Plan; }
  TileState state();
  TileStatus status();

  virtual void resume(RunPlan Wanted);
  void interrupt();
  void kill();

  /// Deals with an exception that some context of the running tile has taken.
  /// Returns whether it was a hit that a condition has let pass.
  bool service();

  /// Lets spare workers run for a supervisor that waits for them, or else stops
  /// the tile, unless \p BarrierMayOpen and it waits at one.
  void handleStall(bool BarrierMayOpen);

  /// Whether a barrier has let this stopped tile through since it was last
  /// examined.
  bool noticeRelease();

  /// Holds the contexts of even a running tile while \p Edit changes breaks.
  void editBreaks(llvm::function_ref<void(BreakTable &)> Edit);
  /// The same while \p Read reads it. The status is that of the held tile.
  void whileHeld(llvm::function_ref<void(const TileStatus &)> Read);

  /// Undoes every break and call, and lets the program run on if it \p MayRun.
  void letGo(bool MayRun);
  /// Undoes every break and call. Only a tile that runs freely goes on.
  void abandon();

protected:
  /// \p Unattended is how the tile runs when it has no debugger.
  TileControl(std::unique_ptr<TileLink> Link, RunPlan Unattended);

  virtual TileDriver &driver() = 0;
  /// Readies a stopped tile with no breaks to run with no debugger.
  virtual void willLetGo() {}

  /// Goes on with the plan, or else stops. Every context must be held.
  void proceed();
  void finishStop();

  const std::unique_ptr<TileLink> Link;
  RunState State;
  bool Killed = false;

private:
  bool dismissFalseHits();

  const RunPlan Unattended;
  bool Running = false;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILECONTROL_H
