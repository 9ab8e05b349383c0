//===-- SimulatedExaminer.cpp ---------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatedExaminer.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

void SimulatedExaminer::readLoop(unsigned C) {
  LoopPosition Where = Sim.getHistory().getLoop(Link.Number, C);
  if (!Where)
    return State.Loops.leave(C);
  uint32_t First = Link.Debug.readControl(C, wcsr::REPEAT_FIRST);
  uint32_t End = Link.Debug.readControl(C, wcsr::REPEAT_END);
  State.Loops.enter(C, {First - 4, First, End}, Where);
}

void SimulatedExaminer::updateLoop(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  // The trap at the end of a loop ends a step over all of it.
  if (X.State == ContextState::ExceptedDebug && State.Loops.isAtEnd(C, X.PC) &&
      (State.Plan.Step >> C & 1) && isAtOurBreak(C))
    X.Type = Exception::RBRK;
  readLoop(C);
}

void SimulatedExaminer::explain(unsigned C) {
  Examiner::explain(C);
  if (Sim.takePass(Link.Number, C))
    State.Contexts[C].PassAt = State.Contexts[C].PC;
}

void SimulatedExaminer::didRetire(unsigned C) {
  Examiner::didRetire(C);
  if (const Watch *W = Breaks.takeWatchHit(C)) {
    State.Contexts[C].LoopAtAccess = Sim.getLoopAtWatchHit(Link.Number, C);
    reportWatch(C, *W);
  }
  reportFinding(C);
}

static CauseKind getCauseKind(FaultKind Kind) {
  switch (Kind) {
  case FaultKind::Plain:
    return CauseKind::Exception;
  case FaultKind::FetchClash:
    return CauseKind::FetchClash;
  case FaultKind::StackOverflow:
    return CauseKind::StackOverflow;
  case FaultKind::LostStore:
    return CauseKind::LostStore;
  case FaultKind::WrongMode:
    return CauseKind::WrongMode;
  }
  llvm_unreachable("unknown kind of fault");
}

void SimulatedExaminer::reportFault(unsigned C) {
  // A guard's account has the program's names.
  State.Contexts[C].setCause({getCauseKind(Sim.getFaultKind(Link.Number, C)),
                              printable(Sim.getFaultCause(Link.Number, C))});
}

void SimulatedExaminer::reportFinding(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  // The finding keeps until the context is resumed.
  if (X.Reason == StopReason::Watchpoint)
    return;
  std::optional<sim::Checks::Stop> Found =
      Sim.getChecks(Link.Number).takeStop(C);
  if (!Found)
    return;
  // It has passed any breakpoint at the instruction that is at fault.
  X.PassAt = Found->IsBefore ? std::optional(X.PC) : std::nullopt;
  X.setCause({CauseKind::Finding, std::move(Found->Problem)});
  X.Cause.Checker = Found->Kind;
  X.WatchId = Found->Index;
}
