//===-- StopCause.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_STOPCAUSE_H
#define IPU_ACCESS_STOPCAUSE_H

// Why a context has stopped. Code decides by these types, and words are made
// only for the user.

#include "ipu/access/Findings.h"
#include "ipu/arch/Machine.h"

namespace ipu {

/// How a context's stop is to be treated.
enum class StopReason {
  None,
  Step,
  Breakpoint,
  Watchpoint,
  /// Any other stop that can be resumed, such as the program's own `trap`.
  /// Resuming passes it.
  Trap,
  /// A fault or an abort, which cannot be resumed.
  Fault,
  /// What was resumed cannot go on: it ended, or waits for something stopped.
  Stall,
  /// A checker has found something. WatchId is its index among the tile's.
  Finding,
};

/// What has happened, where the reason does not say it all. Each belongs to one
/// reason.
enum class CauseKind : uint8_t {
  None,

  // Of StopReason::Fault. A simulator gives its account in Detail.
  /// The context's exception says which.
  Exception,
  /// An exchange has used the memory element that the supervisor runs from.
  FetchClash,
  /// A guard, or the program's own check, has found it.
  StackOverflow,
  LostStore,
  WrongMode,
  /// Detail is the program's message.
  Abort,
  /// Number is $m0.
  UnknownSystemCall,

  // Of StopReason::Trap.
  ProgramTrap,
  /// Number is $m0.
  SystemCall,
  /// A break that was set up through the debug registers.
  DebugException,

  // Of StopReason::Stall.
  /// Number is the context that was being stepped.
  WorkerEnded,
  ResumedWorkersEnded,
  SuspendedWorkers,
  OtherTiles,
  Barrier,
  CallNeedsWorkers,
  CallNeedsOtherTiles,

  /// Of StopReason::Finding. Detail is the problem that Checker has found.
  Finding,

  // Of StopReason::Trap. These come from a debugger, and never from a tile.
  /// See Hits.
  ChipBreakpoint,
  /// A command has taken it where it was to go. Detail names that.
  Arrival,
  // These are for a tile in which no context has a reason of its own.
  Attached,
  Interrupted,
  StoppedWithOthers,
  OutOfTime,
  RunningWhenSaved,
  Saved,

  /// Of StopReason::Fault: a host call cannot be served. Detail says why.
  NoHost,
};

/// The word for scripts, such as `stack-overflow`.
llvm::StringRef getName(CauseKind Kind);
StopReason getReason(CauseKind Kind);

struct StopCause {
  /// An `ipu break` or `ipu watch` that counts.
  struct Hit {
    bool IsWatch = false;
    unsigned Id = 0;
    /// Why its condition could not be judged.
    std::string Trouble = {};

    bool operator==(const Hit &Other) const;
  };

  CauseKind Kind = CauseKind::None;
  CheckKind Checker = {};
  uint32_t Number = 0;
  /// Printable text, which is only ever shown. A core file keeps LLDB's words
  /// for a step or a hit here, such as `breakpoint 1.1`.
  std::string Detail = {};
  std::vector<Hit> Hits = {};

  StopCause(CauseKind Kind = CauseKind::None) : Kind(Kind) {}
  StopCause(CauseKind Kind, uint32_t Number) : Kind(Kind), Number(Number) {}
  StopCause(CauseKind Kind, std::string Detail)
      : Kind(Kind), Detail(std::move(Detail)) {}

  explicit operator bool() const { return Kind != CauseKind::None; }
  bool operator==(const StopCause &Other) const;

  /// The start of describe(), such as `INVALID_ADDR`, `abort` or `race`.
  /// \p Type is the context's exception.
  std::string getHeadline(Exception Type) const;
  std::string describe(Exception Type) const;
};

/// Such as `system call Write`.
std::string describeSystemCall(uint32_t Number);

} // namespace ipu

#endif // IPU_ACCESS_STOPCAUSE_H
