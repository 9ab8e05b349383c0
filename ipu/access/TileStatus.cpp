//===-- TileStatus.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/TileStatus.h"
#include "ipu/support/Errors.h"

using namespace ipu;

llvm::StringRef ipu::tileStateName(TileState State) {
  static constexpr llvm::StringLiteral Names[] = {
      "idle", "running", "stopped", "waiting", "faulted", "exited"};
  return Names[unsigned(State)];
}

std::string ipu::describeReason(const ContextStatus &Status) {
  switch (Status.Reason) {
  case StopReason::None:
    return "";
  case StopReason::Step:
    return "step";
  case StopReason::Breakpoint:
    return "breakpoint";
  case StopReason::Watchpoint:
    return "watchpoint";
  default:
    return Status.Cause.describe(Status.Type);
  }
}

std::optional<unsigned> TileStatus::cause() const {
  std::optional<unsigned> First;
  for (unsigned C = 0; C != NumContexts; ++C) {
    if (Contexts[C].Reason == StopReason::Fault)
      return C;
    if (Contexts[C].Reason != StopReason::None && !First)
      First = C;
  }
  return First;
}

unsigned TileStatus::focus() const {
  if (std::optional<unsigned> Cause = cause())
    return *Cause;
  for (unsigned C = 0; C != NumContexts; ++C)
    if (Contexts[C].Live && Contexts[C].State != ContextState::Inactive)
      return C;
  return SupervisorContext;
}

llvm::Error TileStatus::checkCanResume(unsigned Tile) const {
  if (State == TileState::Exited)
    return makeError("tile {0} has exited", Tile);
  if (State == TileState::Faulted)
    return makeError(
        "tile {0} cannot go on, since {1} has stopped for good: {2}", Tile,
        getContextName(*cause()), describeReason(Contexts[*cause()]));
  return llvm::Error::success();
}
