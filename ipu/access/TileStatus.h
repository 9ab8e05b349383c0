//===-- TileStatus.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_TILESTATUS_H
#define IPU_ACCESS_TILESTATUS_H

#include "ipu/arch/LoopPosition.h"
#include "ipu/arch/Machine.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <optional>
#include <string>

namespace ipu {

enum class TileState {
  Idle, ///< It has no program.
  Running,
  Stopped,
  Waiting, ///< At a barrier, whether or not it has been stopped there.
  Faulted,
  Exited,
};

/// The word that commands read and print, such as `running`.
llvm::StringRef tileStateName(TileState State);

/// Why a context made its tile stop.
enum class StopReason {
  None,
  Step,
  Breakpoint,
  Watchpoint,
  /// The program's own `trap`, a system call that was to stop, or a break that
  /// was set up through the registers. Resuming passes it.
  Trap,
  /// A fault or an abort, which cannot be resumed.
  Fault,
  /// What was resumed cannot go on: it ended, or waits for something stopped.
  Stall,
  /// A checker has found something. WatchId is its index among the tile's.
  Finding,
};

struct ContextStatus {
  /// False for a worker that has no thread.
  bool Live = false;
  /// Whether the last resume let it run, as was asked or because it had to.
  bool Ran = false;
  ContextState State = ContextState::Inactive;
  Exception Type = Exception::NONE;
  uint32_t PC = 0;
  StopReason Reason = StopReason::None;
  unsigned WatchId = 0;
  /// What the reason's name does not say.
  std::string Description;
  LoopPosition Loop = {};
  /// Where the access that a watchpoint reports was made. One that ends an
  /// iteration leaves the worker in the next.
  LoopPosition LoopAtAccess = {};

  /// The iteration to show with its reason.
  LoopPosition loopAtStop() const { return LoopAtAccess ? LoopAtAccess : Loop; }
};

struct TileStatus {
  TileState State = TileState::Idle;
  /// Whether the contexts are held, so that they can be inspected.
  bool Held = false;
  bool Killed = false;
  int ExitStatus = 0;
  /// Valid if Held.
  std::array<ContextStatus, NumContexts> Contexts;

  /// The context that best explains the stop, if any has a reason.
  std::optional<unsigned> cause() const;

  /// The cause, or else the first context that is not merely waiting.
  unsigned focus() const;

  /// Fails, with the reason, if \p Tile has exited or faulted.
  llvm::Error checkCanResume(unsigned Tile) const;
};

} // namespace ipu

#endif // IPU_ACCESS_TILESTATUS_H
