//===-- LiveDriver.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/control/LiveDriver.h"
#include "ipu/access/control/SystemCalls.h"
#include "ipu/arch/Registers.h"

using namespace ipu;
using namespace llvm;

void LiveDriver::makeSteps() {
  Calls.checkNextInstruction();
  unsigned Live = State.liveContexts();
  if (!State.hasReason())
    stepEach(State.Plan.Step & ~State.runningContexts() & Live,
             /*EvenIfFree=*/true);
  // What runs beside a step moves on by a step too.
  if (!State.hasReason() || State.hasReason(StopReason::Step))
    stepEach(State.runningContexts() & Live, /*EvenIfFree=*/State.hasReason());
}

void LiveDriver::stepEach(unsigned Mask, bool EvenIfFree) {
  for (unsigned C : contextsIn(Mask)) {
    // One store a stop, so that each shows its own old and new value.
    if (State.ExitStatus || State.hasReason(StopReason::Watchpoint))
      return;
    const TrackedContext &X = State.Contexts[C];
    if (X.State == ContextState::ExceptedDebug &&
        X.Reason == StopReason::None && X.WaitsAt != X.PC &&
        (EvenIfFree || needsStep(C)))
      stepAlone(C);
  }
}

bool LiveDriver::mustPass(unsigned C) const {
  const TrackedContext &X = State.Contexts[C];
  if (Breaks.hasBreakpoint(X.PC))
    return X.PassAt == X.PC;
  return Breaks.hasHiddenTrap(X.PC) ||
         (X.PassAt == X.PC && X.Type != Exception::RBRK && !X.BeforeStore);
}

void LiveDriver::step(unsigned C, bool AllowStores) {
  TrackedContext &X = State.Contexts[C];
  bool HadSlot = C != SupervisorContext || State.liveContexts() != AllContexts;
  auto Step = [&] {
    X.willMove();
    Link.Debug.step(C);
    Exceptions.examineAll();
  };
  if (mustPass(C))
    Breaks.whileLifted(X.PC, AllowStores, Step);
  else
    Step();
  // A `sync` that blocks has been issued, and is not fetched again.
  if (X.State == ContextState::Inactive && HadSlot)
    X.PassAt.reset();
}

void LiveDriver::release() {
  unsigned Released = State.runningContexts();
  for (unsigned C : contextsIn(Released))
    State.Contexts[C].willMove();
  Link.Debug.release(Released);
}

/// Most exceptions are system calls that return, or the ends of iterations.
LiveDriver::Service LiveDriver::serveOnce() {
  Service Outcome = Service::NotNeeded;
  uint32_t Status = Link.Debug.read(tdi::CTXT_STS);
  for (unsigned C = 0; C != NumContexts; ++C) {
    if (!isExcepted(getContextState(Status, C)) || State.Contexts[C].Examined)
      continue;
    if (!(State.runningContexts() >> C & 1))
      return Service::NeedsStop;
    Exception Type = Link.Debug.readExceptionType(C);
    if (Type == Exception::PBRK0 && continueFromTrap(C)) {
      Outcome = Service::Given;
      continue;
    }
    if (Type != Exception::PBRK1 || State.Plan.StopAtSystemCalls)
      return Service::NeedsStop;
    PendingSystemCall Call(Link, C);
    if (!Call.returns())
      return Service::NeedsStop;
    Call.serve();
    Exceptions.skipTrap(C, Link.Debug.readControl(C, scsr::PC));
    Link.Debug.release(1u << C);
  }
  return Outcome;
}

bool LiveDriver::serveWithoutStopping() {
  // A card is through its next iteration long before it is next polled.
  Service Outcome = serveOnce();
  for (unsigned Rounds = 100; Outcome == Service::Given && Rounds; --Rounds)
    Outcome = serveOnce();
  return Outcome != Service::NeedsStop;
}
