//===-- TileExceptions.cpp ------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of TileControl that finds out why each held context has stopped.

#include "ipu/access/control/TileControl.h"
#include "ipu/arch/GuardStops.h"
#include "ipu/arch/Registers.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/pod/Simulator.h"
#include "ipu/support/Printable.h"

using namespace ipu;
using namespace llvm;

uint32_t TileControl::readControl(unsigned C, unsigned Index) {
  return Link.Debug.readRegister(C, {RegisterId::Control, uint16_t(Index)});
}

Exception TileControl::readExceptionType(unsigned C) {
  static_assert(scsr::SSR == unsigned(wcsr::WSR) &&
                scsr::SSR_ETYPE.mask() == wcsr::WSR_ETYPE.mask());
  return Exception(scsr::SSR_ETYPE.get(readControl(C, scsr::SSR)));
}

void TileControl::examineAll() {
  ChangedWatches.clear();
  // The supervisor comes last: a worker that is ended here may set it going.
  for (unsigned C : {1, 2, 3, 4, 5, 6, 0})
    examine(C, Link.Debug.state(C));
}

void TileControl::reportEnd(unsigned C) {
  Context &Supervisor = Contexts[SupervisorContext];
  Supervisor.Reason = StopReason::Stall;
  Supervisor.Description = (getContextName(C) + " has ended").str();
}

void TileControl::examine(unsigned C, ContextState State) {
  Context &X = Contexts[C];
  if (C != SupervisorContext && State == ContextState::Inactive) {
    if (X.Live && (Plan.Step >> C & 1))
      reportEnd(C);
    X.end();
    Loops.leave(C);
    return;
  }
  if (X.Examined && X.State == State)
    return;

  X.Live = true;
  X.State = State;
  X.PC = readControl(C, scsr::PC);
  X.Type = readExceptionType(C);
  X.Examined = isExcepted(State);
  X.LoopAtAccess = Loops.position(C);
  bool AtEnd = State == ContextState::ExceptedDebug && Loops.isAtEnd(C, X.PC);
  if (Link.Sim) {
    if (AtEnd && (Plan.Step >> C & 1) && Link.Sim->isHeld(Link.Number, C))
      X.Type = Exception::RBRK;
    readLoop(C);
  } else if (AtEnd) {
    // Whatever stopped it here has yet to be reached, or will stop it again.
    X.PC = endIteration(C);
    X.Type = Exception::RBRK;
  }
  if (State == ContextState::ExceptedFault)
    explainFault(C);
  else if (X.Type == Exception::RBRK)
    retired(C);
  else if (X.Type == Exception::PBRK1)
    explainSystemCall(C);
  else if (X.Examined)
    explainBreak(C);
  if (Link.Sim && Link.Sim->takePass(Link.Number, C))
    X.PassAt = X.PC;
}

void TileControl::explainFault(unsigned C) {
  Context &X = Contexts[C];
  std::string Cause = Link.Sim ? Link.Sim->getFaultCause(Link.Number, C) : "";
  findIterationOfFault(C);
  X.Reason = StopReason::Fault;
  // A guard's stop is no exception of a chip's, and has the program's names.
  if (isGuardStop(Cause))
    X.Description = printable(Cause);
  else
    X.Description = formatv("{0}: {1}", getName(X.Type),
                            Cause.empty() ? getDescription(X.Type) : Cause);
}

/// \p C has finished an instruction, and is before the next.
void TileControl::retired(unsigned C) {
  Context &X = Contexts[C];
  X.PassAt.reset();
  if ((Plan.Step & ~runningContexts()) >> C & 1) {
    // A step that arrives at a breakpoint has hit it.
    bool Hit = Breaks.hasBreakpoint(X.PC);
    X.Reason = Hit ? StopReason::Breakpoint : StopReason::Step;
    if (Hit)
      X.PassAt = X.PC;
  }
  if (std::optional<Watch> W = Breaks.takeSimulatedHit(C)) {
    X.LoopAtAccess = Link.Sim->getLoopAtWatchHit(Link.Number, C);
    reportWatch(C, *W, /*SawAccess=*/true);
  }
  reportFinding(C);
}

void TileControl::reportFinding(unsigned C) {
  Context &X = Contexts[C];
  // The finding keeps until the context is resumed.
  if (!Link.Sim || X.Reason == StopReason::Watchpoint)
    return;
  std::optional<sim::Checks::Stop> Found =
      Link.Sim->getChecks(Link.Number).takeStop(C);
  if (!Found)
    return;
  // It has passed any breakpoint at the instruction that is at fault.
  X.PassAt = Found->IsBefore ? std::optional(X.PC) : std::nullopt;
  X.Reason = StopReason::Finding;
  X.WatchId = Found->Index;
  X.Description = std::move(Found->Description);
}

void TileControl::reportWatch(unsigned C, const Watch &W, bool SawAccess) {
  Context &X = Contexts[C];
  // Workers in lock step all store before any of them is examined.
  if (Breaks.hasChanged(W))
    ChangedWatches.push_back(W.Id);
  bool Counts = is_contained(ChangedWatches, W.Id) ||
                (SawAccess && (W.OnLoads || W.OnStores == Watch::AllStores));
  if (!Counts || X.Reason == StopReason::Fault)
    return;
  // A breakpoint here has yet to be reported.
  X.PassAt.reset();
  X.Reason = StopReason::Watchpoint;
  X.WatchId = W.Id;
}

void TileControl::explainBreak(unsigned C) {
  Context &X = Contexts[C];
  if (X.Type == Exception::DBRK && Breaks.dataBreak()) {
    X.BeforeStore = true;
    return;
  }
  bool IsOurs = Link.Sim ? Link.Sim->isHeld(Link.Number, C)
                : X.Type == Exception::PBRK0
                    ? Breaks.isPlanted(X.PC)
                    : X.Type == Exception::IBRK && Breaks.hasBreakpoint(X.PC);
  if (IsOurs || (X.Type == Exception::BOS && Plan.IsCall)) {
    if (IsOurs && X.PassAt != X.PC && Breaks.hasBreakpoint(X.PC))
      X.Reason = StopReason::Breakpoint;
  } else if (X.Type == Exception::PBRK0 && X.TrapReportedAt == X.PC) {
    skipTrap(C, X.PC);
    return retired(C);
  } else {
    reportTrap(C);
  }
  X.PassAt = X.PC;
}

void TileControl::reportTrap(unsigned C) {
  Context &X = Contexts[C];
  std::string Why = getDescription(X.Type).str();
  if (X.Type == Exception::PBRK0)
    Why = "the program executed a trap";
  if (X.Type == Exception::PBRK1)
    Why = PendingCall(Link, C).describe();
  X.Reason = StopReason::Trap;
  X.Description = formatv("{0}: {1}", getName(X.Type), Why);
  X.PassAt = X.TrapReportedAt = X.PC;
}

void TileControl::explainSystemCall(unsigned C) {
  Context &X = Contexts[C];
  if (Plan.StopAtSystemCalls && X.TrapReportedAt != X.PC)
    return reportTrap(C);

  PendingCall::Outcome Outcome =
      PendingCall(Link, C).serve(TheHost, *Arguments);
  if (Outcome.Kind == PendingCall::Outcome::Return) {
    skipTrap(C, X.PC);
    retired(C);
  } else if (Outcome.Kind == PendingCall::Outcome::Fatal) {
    X.Reason = StopReason::Fault;
    X.Description = Outcome.Message;
  } else if (C == SupervisorContext) {
    ExitStatus = Outcome.Status;
  } else {
    endWorker(C, Outcome.Status);
  }
}

/// Moves \p C past its `trap`, doing the other half of a bundle on the way.
void TileControl::skipTrap(unsigned C, uint32_t PC) {
  Context &X = Contexts[C];
  uint32_t Word = Link.Debug.readWord(C, PC);
  if (startsBundle(Word))
    Link.Debug.inject(C, Link.Debug.readWord(C, PC + 4) & ~BundleBit);
  X.PC = PC + getIssueSize(Word);
  X.Type = Exception::RBRK;
  X.TrapReportedAt.reset();
  movePC(C, X.PC);
}

/// An exit cannot be injected, so the worker is stepped over one.
void TileControl::endWorker(unsigned C, int Status) {
  uint32_t PC = Contexts[C].PC;
  Opcode Exit = Status ? Opcode::EXITNZ_m : Opcode::EXITZ_m;
  Breaks.whileReplaced(PC, encode(Exit, {mreg::Zero}),
                       [&] { Link.Debug.step(C); });
  examine(C, Link.Debug.state(C));
}
