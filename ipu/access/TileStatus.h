//===-- TileStatus.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_TILESTATUS_H
#define IPU_ACCESS_TILESTATUS_H

#include "ipu/access/StopCause.h"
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
  StopCause Cause;
  LoopPosition Loop = {};
  /// Where the access that a watchpoint reports was made. One that ends an
  /// iteration leaves the worker in the next.
  LoopPosition LoopAtAccess = {};

  /// The iteration to show with its reason.
  LoopPosition loopAtStop() const { return LoopAtAccess ? LoopAtAccess : Loop; }

  /// Sets the reason too. With no cause, the context has no reason.
  void setCause(StopCause New) {
    Reason = getReason(New.Kind);
    Cause = std::move(New);
  }
  bool hasCause(CauseKind Kind) const {
    return Cause.Kind == Kind && Reason == getReason(Kind);
  }
};

/// A context's reason in words, or nothing if it has none.
std::string describeReason(const ContextStatus &Status);

struct TileStatus {
  TileState State = TileState::Idle;
  /// Whether the contexts are held, so that they can be inspected.
  bool Held = false;
  bool Killed = false;
  /// It is at a receive, for bytes that the host has yet to send.
  bool AwaitsHost = false;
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
