//===-- StopCause.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/StopCause.h"
#include "ipu/arch/HostCalls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

// In the order of CauseKind.
static constexpr struct {
  StringLiteral Name;
  StopReason Reason;
  /// Empty if it depends on more than the kind.
  StringLiteral Headline;
} Kinds[] = {
    {"none", StopReason::None, ""},
    {"exception", StopReason::Fault, ""},
    {"fetch-clash", StopReason::Fault, ""},
    {"stack-overflow", StopReason::Fault, "stack overflow"},
    {"lost-store", StopReason::Fault, "lost store"},
    {"wrong-mode", StopReason::Fault, "wrong mode"},
    {"abort", StopReason::Fault, "abort"},
    {"unknown-system-call", StopReason::Fault, ""},
    {"trap", StopReason::Trap, ""},
    {"system-call", StopReason::Trap, ""},
    {"debug-exception", StopReason::Trap, ""},
    {"worker-ended", StopReason::Stall, ""},
    {"resumed-workers-ended", StopReason::Stall,
     "the workers that were resumed have ended"},
    {"suspended-workers", StopReason::Stall, "waiting for suspended workers"},
    {"other-tiles", StopReason::Stall, "waiting for other tiles"},
    {"barrier", StopReason::Stall, "waiting at a barrier"},
    {"call-needs-workers", StopReason::Stall,
     "it would use workers while the program's are stopped"},
    {"call-needs-other-tiles", StopReason::Stall,
     "it would take part in a barrier or an exchange"},
    {"finding", StopReason::Finding, ""},
    {"chip-breakpoint", StopReason::Trap, ""},
    {"arrival", StopReason::Trap, ""},
    {"attached", StopReason::Trap, "attached"},
    {"interrupted", StopReason::Trap, "interrupted"},
    {"stopped-with-others", StopReason::Trap, "stopped with the other tiles"},
    {"out-of-time", StopReason::Trap, "out of time"},
    {"running-when-saved", StopReason::Trap,
     "running when the core file was saved"},
    {"saved", StopReason::Trap, "saved in the core file"},
    {"no-host", StopReason::Fault, "no host"},
};
static_assert(std::size(Kinds) == size_t(CauseKind::NoHost) + 1);

StringRef ipu::getName(CauseKind Kind) { return Kinds[size_t(Kind)].Name; }

StopReason ipu::getReason(CauseKind Kind) { return Kinds[size_t(Kind)].Reason; }

std::string ipu::describeSystemCall(uint32_t Number) {
  static constexpr const char *Names[] = {
      "Exit",    "Write", "GetArgs",  "StackOverflow",
      "GetTile", "Abort", "HostSend", "HostReceive"};
  return "system call " +
         (Number < std::size(Names) ? Names[Number] : utostr(Number));
}

bool StopCause::Hit::operator==(const Hit &Other) const {
  return IsWatch == Other.IsWatch && Id == Other.Id && Trouble == Other.Trouble;
}

bool StopCause::operator==(const StopCause &Other) const {
  return Kind == Other.Kind && Checker == Other.Checker &&
         Number == Other.Number && Detail == Other.Detail && Hits == Other.Hits;
}

static std::string describeHit(const StopCause::Hit &Hit) {
  std::string Text =
      formatv("ipu {0} {1}", Hit.IsWatch ? "watch" : "break", Hit.Id);
  if (!Hit.Trouble.empty())
    Text += " (its condition failed: " + Hit.Trouble + ")";
  return Text;
}

std::string StopCause::getHeadline(Exception Type) const {
  switch (Kind) {
  case CauseKind::Exception:
  case CauseKind::FetchClash:
  case CauseKind::UnknownSystemCall:
  case CauseKind::ProgramTrap:
  case CauseKind::SystemCall:
  case CauseKind::DebugException:
    return getName(Type).str();
  case CauseKind::WorkerEnded:
    return (getContextName(Number) + " has ended").str();
  case CauseKind::Finding:
    return getName(Checker).str();
  case CauseKind::ChipBreakpoint:
    return join(map_range(Hits, describeHit), ", ");
  case CauseKind::None:
  case CauseKind::Arrival:
    return Detail;
  default:
    return Kinds[size_t(Kind)].Headline.str();
  }
}

/// What follows the headline.
static std::string explain(const StopCause &Cause, Exception Type) {
  switch (Cause.Kind) {
  case CauseKind::Exception:
  case CauseKind::DebugException:
    return Cause.Detail.empty() ? getDescription(Type).str() : Cause.Detail;
  case CauseKind::UnknownSystemCall:
    if (!Cause.Detail.empty())
      return Cause.Detail;
    return formatv("unknown {0}: $m0 must be from 0 to {1}",
                   describeSystemCall(Cause.Number), uint32_t(HostReceiveCall));
  case CauseKind::ProgramTrap:
    return "the program executed a trap";
  case CauseKind::SystemCall:
    return describeSystemCall(Cause.Number);
  case CauseKind::None:
  case CauseKind::Arrival:
    return "";
  default:
    return Cause.Detail;
  }
}

std::string StopCause::describe(Exception Type) const {
  std::string Rest = explain(*this, Type);
  return getHeadline(Type) + (Rest.empty() ? "" : ": " + Rest);
}
