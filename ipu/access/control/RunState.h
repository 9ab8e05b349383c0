//===-- RunState.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CONTROL_RUNSTATE_H
#define IPU_ACCESS_CONTROL_RUNSTATE_H

#include "ipu/access/Device.h"
#include "ipu/access/control/LoopTable.h"
#include "llvm/ADT/Sequence.h"

namespace ipu {

constexpr unsigned SupervisorBit = 1u << SupervisorContext;
constexpr unsigned WorkerBits = AllContexts & ~SupervisorBit;

/// The contexts that have a bit in \p Mask.
inline auto contextsIn(unsigned Mask) {
  return llvm::make_filter_range(llvm::seq(NumContexts),
                                 [Mask](unsigned C) { return Mask >> C & 1; });
}

/// What the debugger knows of one context.
struct TrackedContext : ContextStatus {
  /// Its present exception has been dealt with.
  bool Examined = false;
  /// It is held before a store that a card's data break has caught.
  bool BeforeStore = false;
  /// Where it may pass a break without reporting it.
  std::optional<uint32_t> PassAt;
  /// Where it has reported a `trap` of the program's, and not yet passed it.
  std::optional<uint32_t> TrapReportedAt;
  /// Where its system call has to be served again.
  std::optional<uint32_t> WaitsAt;
  /// In a replay, since the tile was resumed.
  bool HasIssued = false;

  /// Must precede letting it go.
  void willMove() {
    Examined = BeforeStore = false;
    WaitsAt.reset();
  }

  /// A worker that has ended stays in the plan, since it may be launched.
  void end() {
    bool WasInPlan = Ran;
    *this = {};
    Ran = WasInPlan;
  }
};

/// What has been asked of a tile's contexts, and what is known of them. The
/// parts that control a tile share this plain value.
struct RunState {
  RunPlan Plan;
  std::array<TrackedContext, NumContexts> Contexts;
  LoopTable Loops;
  std::optional<int> ExitStatus;

  TrackedContext &supervisor() { return Contexts[SupervisorContext]; }

  unsigned liveContexts() const {
    unsigned Mask = 0;
    for (unsigned C = 0; C != NumContexts; ++C)
      Mask |= Contexts[C].Live << C;
    return Mask;
  }

  /// Those that the plan lets run, if only to the end of a loop.
  unsigned runningContexts() const {
    return Plan.Run | (Plan.Step & Plan.WholeLoops & Loops.contexts());
  }

  /// Those that would run or step, but for a system call that has to wait.
  unsigned waitingContexts() const {
    unsigned Mask = 0;
    for (unsigned C = 0; C != NumContexts; ++C)
      Mask |= (Contexts[C].WaitsAt == Contexts[C].PC) << C;
    return Mask & (Plan.Run | Plan.Step);
  }

  bool hasReason(StopReason Reason) const {
    return llvm::any_of(
        Contexts, [&](const ContextStatus &X) { return X.Reason == Reason; });
  }

  /// Whether anything is to be reported.
  bool hasReason() const {
    return ExitStatus || llvm::any_of(Contexts, [](const ContextStatus &X) {
             return X.Reason != StopReason::None;
           });
  }

  /// With no worker to wait for, only other tiles can block a supervisor.
  bool isAtBarrier() const {
    return liveContexts() == SupervisorBit &&
           Contexts[SupervisorContext].State == ContextState::Inactive;
  }
};

} // namespace ipu

#endif // IPU_ACCESS_CONTROL_RUNSTATE_H
