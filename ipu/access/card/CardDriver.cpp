//===-- CardDriver.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/CardDriver.h"

using namespace ipu;
using namespace llvm;

void CardDriver::hold() {
  Link.Debug.stopAll();
  Breaks.replant();
  Exceptions.examineAll();
  completeStores();
}

bool CardDriver::proceed() {
  completeStores();
  trapLoopEnds();
  makeSteps();
  handBack(State.runningContexts(), LoopTakeover::FewestToHandBack);
  if (State.hasReason())
    return false;

  trapLoopEnds();
  for (unsigned C : contextsIn(State.runningContexts())) {
    // Only a supervisor with no slot has yet to pass its break.
    TrackedContext &X = State.Contexts[C];
    if (X.State != ContextState::Inactive || !Breaks.hasBreakpoint(X.PC))
      X.PassAt.reset();
  }
  release();
  return true;
}

void CardDriver::stepAlone(unsigned C) {
  const TrackedContext &X = State.Contexts[C];
  std::optional<RepeatLoop> Loop;
  if (C != SupervisorContext && (mustPass(C) || !Breaks.hasBreakpoint(X.PC)))
    Loop = getLoopAt(*Link.Program, X.PC);
  if (!Loop || !Takeover.takeOver(C, *Loop)) {
    bool IsUsersDataBreak = X.Type == Exception::DBRK && !Breaks.dataBreak();
    step(C, /*AllowStores=*/Loop || IsUsersDataBreak);
    Breaks.replant();
  }
  completeStores();
}

/// The data break comes before its store, and a watch reports after it.
void CardDriver::completeStores() {
  for (unsigned C = 0; C != NumContexts; ++C) {
    TrackedContext &X = State.Contexts[C];
    if (!X.BeforeStore || !X.Ran || !Breaks.dataBreak() || State.ExitStatus ||
        State.hasReason(StopReason::Watchpoint))
      continue;
    X.willMove();
    Breaks.whileLifted(X.PC, /*AllowStores=*/true, [&] {
      Link.Debug.step(C);
      Exceptions.examineAll();
    });
    Exceptions.reportWatch(C, *Breaks.dataBreak());
  }
}

void CardDriver::trapLoopEnds() {
  Breaks.setIterationTraps(State.Loops.ends(AllContexts));
}

void CardDriver::handBack(unsigned Mask, uint32_t Fewest) {
  Takeover.handBack(Mask, Fewest, [this](unsigned Behind) {
    stepEach(Behind, /*EvenIfFree=*/true);
  });
}

void CardDriver::finishLoops() { handBack(AllContexts, /*Fewest=*/1); }
