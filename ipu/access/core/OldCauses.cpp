//===-- OldCauses.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The strings here are those of stored files. They stay as they are when the
// product's words change.

#include "ipu/access/core/OldCauses.h"
#include "llvm/ADT/StringSwitch.h"

using namespace ipu;
using namespace llvm;

static StopCause recoverFault(Exception Type, StringRef Words) {
  auto [Headline, Rest] = Words.split(": ");
  if (Type != Exception::PBRK1)
    return {CauseKind::Exception, Rest.str()};
  if (Headline == "stack overflow")
    return CauseKind::StackOverflow;
  // Its words name the calls that there were then.
  StopCause Unknown(CauseKind::UnknownSystemCall, Rest.str());
  if (Headline == "PBRK1" && Rest.consume_front("unknown system call ") &&
      !Rest.consumeInteger(10, Unknown.Number))
    return Unknown;
  return {CauseKind::Abort, Rest.str()};
}

static uint32_t recoverSystemCall(StringRef Name) {
  static constexpr StringLiteral Names[] = {
      "Exit", "Write", "GetArgs", "StackOverflow", "GetTile", "Abort"};
  if (uint32_t Number; !Name.getAsInteger(10, Number))
    return Number;
  return find(Names, Name) - Names;
}

/// Reads such as `ipu break 1, ipu watch 2 (its condition failed: ...)`.
static std::vector<StopCause::Hit> recoverHits(StringRef Words) {
  std::vector<StopCause::Hit> Hits;
  while (!Words.empty()) {
    StringRef One = Words.substr(0, Words.find(", ipu "));
    Words = Words.substr(One.size() + 2);
    StopCause::Hit &Hit = Hits.emplace_back();
    Hit.IsWatch = One.consume_front("ipu watch ");
    if ((!Hit.IsWatch && !One.consume_front("ipu break ")) ||
        One.consumeInteger(10, Hit.Id))
      return {};
    if (One.consume_front(" (its condition failed: ") && One.consume_back(")"))
      Hit.Trouble = One;
  }
  return Hits;
}

static StopCause recoverTrap(Exception Type, StringRef Words) {
  if (Words == "PBRK0: the program executed a trap")
    return CauseKind::ProgramTrap;
  if (Words.consume_front("PBRK1: system call "))
    return {CauseKind::SystemCall, recoverSystemCall(Words)};
  if (Words.split(": ").first == getName(Type))
    return CauseKind::DebugException;
  StopCause Cause(CauseKind::ChipBreakpoint);
  Cause.Hits = recoverHits(Words);
  return Cause.Hits.empty() ? StopCause(CauseKind::Arrival, Words.str())
                            : Cause;
}

static StopCause recoverStall(StringRef Words) {
  for (unsigned C = 0; C != NumContexts; ++C)
    if (Words == (getContextName(C) + " has ended").str())
      return {CauseKind::WorkerEnded, C};
  return StringSwitch<CauseKind>(Words)
      .Case("the workers that were resumed have ended",
            CauseKind::ResumedWorkersEnded)
      .Case("waiting for suspended workers", CauseKind::SuspendedWorkers)
      .Default(CauseKind::OtherTiles);
}

static StopCause recoverFinding(StringRef Words) {
  auto [Name, Problem] = Words.split(": ");
  StopCause Cause(CauseKind::Finding, Problem.str());
  for (CheckKind Checker : CheckKinds)
    if (Name == getName(Checker))
      Cause.Checker = Checker;
  return Cause;
}

StopCause core::recoverCause(const ContextStatus &Status, StringRef Words) {
  switch (Status.Reason) {
  case StopReason::None:
    return {};
  case StopReason::Step:
  case StopReason::Breakpoint:
  case StopReason::Watchpoint:
    return {CauseKind::None, Words.str()};
  case StopReason::Trap:
    return recoverTrap(Status.Type, Words);
  case StopReason::Fault:
    return recoverFault(Status.Type, Words);
  case StopReason::Stall:
    return recoverStall(Words);
  case StopReason::Finding:
    return recoverFinding(Words);
  }
  llvm_unreachable("unknown reason");
}

CauseKind core::recoverPause(StringRef Words) {
  return StringSwitch<CauseKind>(Words)
      .Case("attached", CauseKind::Attached)
      .Case("interrupted", CauseKind::Interrupted)
      .Case("stopped with the other tiles", CauseKind::StoppedWithOthers)
      .Case("out of time", CauseKind::OutOfTime)
      .Case("running when the core file was saved", CauseKind::RunningWhenSaved)
      .Default(CauseKind::Saved);
}
