//===-- TileControl.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_TILECONTROL_H
#define IPU_ACCESS_CONTROL_TILECONTROL_H

#include "ipu/access/HistoryEvents.h"
#include "ipu/access/control/BreakTable.h"
#include "ipu/access/control/LoopTakeover.h"
#include "ipu/access/control/SystemCalls.h"
#include "ipu/sim/pod/Simulator.h"

namespace ipu {

/// Runs and stops the program on one tile.
///
/// A stop holds every context, so that no other can slip past a trap while one
/// is stepped over it. Many stops are the device's own business, such as a loop
/// guard or a store of the same value, and the tile goes on from them unseen.
///
/// A simulator holds all contexts in one cycle and lets them go together, so a
/// stop changes no timing. A card has only the means of its TDI.
class TileControl {
public:
  TileControl(TileLink Link, Host &TheHost,
              std::shared_ptr<const std::vector<std::string>> Arguments);

  TileLink &link() { return Link; }
  bool isRunning() const { return Running; }
  const RunPlan &plan() const { return Plan; }
  TileState state();
  TileStatus status();

  void resume(const RunPlan &Wanted);
  void interrupt();
  void kill();

  /// Deals with an exception that some context of the running tile has taken.
  void service();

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
  BreakTable &breaks() { return Breaks; }

  /// Catches up with a stopped tile that has been moved in time.
  void arrive(llvm::ArrayRef<HistoryEvent> Hits);
  /// Catches up with a tile whose past has become the present.
  void loseFuture();

  /// Takes the workers of a stopped tile with no breaks out of the loops that
  /// have been taken over, so that they can run with no debugger.
  void finishLoops();
  /// Removes every break, and lets the program run on if it \p MayRun.
  void letGo(bool MayRun);
  /// Removes every break. Only a tile that runs freely goes on.
  void abandon();

  /// A register as the program would have it.
  uint32_t readRegister(unsigned Context, RegisterId Reg);
  llvm::Error checkWrite(unsigned Context, RegisterId Reg, uint32_t Value);
  void writeRegister(unsigned Context, RegisterId Reg, uint32_t Value);

private:
  struct Context : ContextStatus {
    /// Its present exception has been dealt with.
    bool Examined = false;
    /// It is held before a store that the data break has caught.
    bool BeforeStore = false;
    /// Where it may pass a break without reporting it.
    std::optional<uint32_t> PassAt;
    /// Where it has reported a `trap` of the program's, and not yet passed it.
    std::optional<uint32_t> TrapReportedAt;
    /// In a replay, since the tile was resumed.
    bool HasIssued = false;

    /// A worker that has ended stays in the plan, since it may be launched.
    void end() {
      bool WasInPlan = Ran;
      *this = {};
      Ran = WasInPlan;
    }
  };

  /// A context's PC was changed by the debugger.
  struct Jump {
    unsigned Context;
    uint32_t From;
  };
  /// A function that runs for the debugger, over one or more resumes.
  struct Call {
    Jump Start;
    /// The other contexts that were live at its start. They stay held.
    unsigned Bystanders;
    std::vector<Simulator::OldWord> Overwritten;
  };

  // TileControl.cpp: letting go.
  enum class Service { NotNeeded, Given, NeedsStop };
  Service serveWithoutStopping();
  void holdAll();
  void proceed();
  void stepEach(unsigned Mask, bool EvenIfFree);
  bool mustPass(unsigned C);
  void stepAlone(unsigned C);
  void completeStore();
  void finishStop();
  bool hasReason() const;
  bool hasReason(StopReason Reason) const;
  unsigned liveContexts() const;
  bool isAtBarrier() const;

  // TileCalls.cpp: running a function for the debugger.
  void noteJump(unsigned C, uint32_t To);
  void resumeCall();
  void checkCall();
  void pauseCall();

  // TileLoops.cpp: stopping inside `rpt` loops.
  void readLoop(unsigned C);
  void trapLoopEnds();
  std::optional<RepeatLoop> findLoopOf(unsigned C) const;
  /// Handing a loop back costs the program a slot, so fewer bundles than this
  /// stay with the debugger, and take exactly the cycles that they would have.
  static constexpr uint32_t FewestToHandBack = 256;
  bool takeOver(unsigned C, const RepeatLoop &Loop);
  void findIterationOfFault(unsigned C);
  uint32_t endIteration(unsigned C);
  bool repeatWithoutStopping(unsigned C);
  uint32_t countQuietIterations(unsigned C, const RepeatLoop &Loop,
                                uint32_t Count);
  void repeatOnChip(unsigned Mask, uint32_t Count);
  void handBack(unsigned Mask, uint32_t Fewest);
  llvm::Error checkPosition(unsigned C, LoopPosition Where) const;
  void setPosition(unsigned C, LoopPosition Where);
  void movePC(unsigned C, uint32_t PC);
  /// Those that the plan lets run, if only to the end of a loop.
  unsigned runningContexts() const;

  // TileReplay.cpp: running a tile that is in the past.
  void readContexts();
  void follow();
  bool hear(const HistoryEvent &Event);
  bool hasStepped(unsigned C, uint32_t PC) const;
  bool breaksOnSyncAt(unsigned C, uint32_t PC) const;
  void explainHeard(const HistoryEvent &Event);
  void holdInHistory();

  // TileExceptions.cpp: finding out why.
  void examineAll();
  void examine(unsigned C, ContextState State);
  void explainFault(unsigned C);
  void explainBreak(unsigned C);
  void explainSystemCall(unsigned C);
  void retired(unsigned C);
  void reportWatch(unsigned C, const Watch &W, bool SawAccess);
  void reportFinding(unsigned C);
  void reportTrap(unsigned C);
  void reportEnd(unsigned C);
  void skipTrap(unsigned C, uint32_t PC);
  void endWorker(unsigned C, int Status);
  uint32_t readControl(unsigned C, unsigned Index);
  Exception readExceptionType(unsigned C);

  TileLink Link;
  Host &TheHost;
  const std::shared_ptr<const std::vector<std::string>> Arguments;
  BreakTable Breaks;
  LoopTakeover Loops;
  std::array<Context, NumContexts> Contexts;
  /// The watches found changed since the contexts last moved.
  llvm::SmallVector<unsigned, 2> ChangedWatches;
  RunPlan Plan;
  /// Since the last resume.
  std::optional<Jump> LastJump;
  std::optional<Call> Calling;
  /// DBG_ECSR as it was before a call was resumed.
  uint32_t ControlBeforeCall = 0;
  bool Running = false;
  bool Killed = false;
  bool InHistory = false;
  /// Whether the replay stands in for the chip's break on `sync`.
  bool BreaksOnSync = false;
  /// What has stopped a replay, and has yet to be explained.
  std::optional<HistoryEvent> Heard;
  std::optional<int> ExitStatus;
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_TILECONTROL_H
