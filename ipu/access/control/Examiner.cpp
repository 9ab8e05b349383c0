//===-- Examiner.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/Examiner.h"
#include "ipu/access/control/SystemCalls.h"
#include "ipu/arch/Registers.h"

using namespace ipu;
using namespace llvm;

void Examiner::examineAll() {
  ChangedWatches.clear();
  // The supervisor comes last: a worker that is ended here may set it going.
  for (unsigned C : {1, 2, 3, 4, 5, 6, 0})
    examine(C);
}

void Examiner::serveWaiting() {
  for (unsigned C : contextsIn(State.waitingContexts())) {
    ChangedWatches.clear();
    explainSystemCall(C);
  }
}

void Examiner::examine(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  ContextState Now = Link.Debug.state(C);
  if (C != SupervisorContext && Now == ContextState::Inactive) {
    if (X.Live && (State.Plan.Step >> C & 1))
      reportEnd(C);
    X.end();
    State.Loops.leave(C);
    return;
  }
  if (X.Examined && X.State == Now)
    return;

  X.Live = true;
  X.State = Now;
  X.PC = Link.Debug.readControl(C, scsr::PC);
  X.Type = Link.Debug.readExceptionType(C);
  X.Examined = isExcepted(Now);
  X.LoopAtAccess = State.Loops.position(C);
  updateLoop(C);
  explain(C);
}

void Examiner::explain(unsigned C) {
  const TrackedContext &X = State.Contexts[C];
  if (X.State == ContextState::ExceptedFault)
    reportFault(C);
  else if (X.Type == Exception::RBRK)
    didRetire(C);
  else if (X.Type == Exception::PBRK1)
    explainSystemCall(C);
  else if (X.Examined)
    explainBreak(C);
}

void Examiner::didRetire(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  X.PassAt.reset();
  if (!((State.Plan.Step & ~State.runningContexts()) >> C & 1))
    return;
  // A step that arrives at a breakpoint has hit it.
  bool Hit = Breaks.hasBreakpoint(X.PC);
  X.Reason = Hit ? StopReason::Breakpoint : StopReason::Step;
  if (Hit)
    X.PassAt = X.PC;
}

void Examiner::explainBreak(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  bool IsOurs = isAtOurBreak(C);
  if (IsOurs || (X.Type == Exception::BOS && State.Plan.IsCall)) {
    if (IsOurs && X.PassAt != X.PC && Breaks.hasBreakpoint(X.PC))
      X.Reason = StopReason::Breakpoint;
  } else if (X.Type == Exception::PBRK0 && X.TrapReportedAt == X.PC) {
    skipTrap(C, X.PC);
    return didRetire(C);
  } else {
    reportTrap(C);
  }
  X.PassAt = X.PC;
}

void Examiner::explainSystemCall(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  X.WaitsAt.reset();
  // A debugger's call could not be undone once it had ended the program.
  bool Stops = State.Plan.StopAtSystemCalls ||
               (State.Plan.IsCall && PendingSystemCall(Link, C).number() ==
                                         uint32_t(SystemCall::Exit));
  if (Stops && X.TrapReportedAt != X.PC)
    return reportTrap(C);

  PendingSystemCall::Outcome Outcome = PendingSystemCall(Link, C).serve();
  if (Outcome.Kind == PendingSystemCall::Outcome::Return) {
    skipTrap(C, X.PC);
    didRetire(C);
  } else if (Outcome.Kind == PendingSystemCall::Outcome::Wait) {
    X.WaitsAt = X.PC;
  } else if (Outcome.Kind == PendingSystemCall::Outcome::Fatal) {
    X.setCause(std::move(Outcome.Cause));
  } else if (C == SupervisorContext) {
    State.ExitStatus = Outcome.Status;
  } else {
    endWorker(C, Outcome.Status);
  }
}

void Examiner::skipTrap(unsigned C, uint32_t PC) {
  TrackedContext &X = State.Contexts[C];
  uint32_t Word = Link.Debug.readWord(C, PC);
  if (startsBundle(Word))
    Link.Debug.inject(C, Link.Debug.readWord(C, PC + 4) & ~BundleBit);
  X.PC = PC + getIssueSize(Word);
  X.Type = Exception::RBRK;
  X.TrapReportedAt.reset();
  Link.Debug.writeControl(C, scsr::PC, X.PC);
}

/// An exit cannot be injected, so the worker is stepped over one.
void Examiner::endWorker(unsigned C, int Status) {
  Opcode Exit = Status ? Opcode::EXITNZ_m : Opcode::EXITZ_m;
  Breaks.whileReplaced(State.Contexts[C].PC, encode(Exit, {mreg::Zero}),
                       [&] { Link.Debug.step(C); });
  examine(C);
}

void Examiner::reportFault(unsigned C) {
  State.Contexts[C].setCause(CauseKind::Exception);
}

void Examiner::reportTrap(unsigned C) {
  TrackedContext &X = State.Contexts[C];
  if (X.Type == Exception::PBRK0)
    X.setCause(CauseKind::ProgramTrap);
  else if (X.Type == Exception::PBRK1)
    X.setCause({CauseKind::SystemCall, PendingSystemCall(Link, C).number()});
  else
    X.setCause(CauseKind::DebugException);
  X.PassAt = X.TrapReportedAt = X.PC;
}

void Examiner::reportWatch(unsigned C, const Watch &W) {
  TrackedContext &X = State.Contexts[C];
  // Workers in lock step all store before any of them is examined.
  if (Breaks.hasChanged(W))
    ChangedWatches.push_back(W.Id);
  bool Counts = is_contained(ChangedWatches, W.Id) || W.OnLoads ||
                W.OnStores == Watch::AllStores;
  if (!Counts || X.Reason == StopReason::Fault)
    return;
  // A breakpoint here has yet to be reported.
  X.PassAt.reset();
  X.Reason = StopReason::Watchpoint;
  X.WatchId = W.Id;
}

void Examiner::reportEnd(unsigned C) {
  State.supervisor().setCause({CauseKind::WorkerEnded, C});
}
