//===-- SimulatorDriver.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatorDriver.h"

using namespace ipu;
using namespace llvm;

void SimulatorDriver::hold() {
  Sim.hold(Link.Number);
  Link.Debug.stopAll();
  reexamine();
  // Time matters no more, and workers in lock step are about to fault too.
  if (State.hasReason(StopReason::Fault))
    stepEach(State.runningContexts(), /*EvenIfFree=*/true);
}

bool SimulatorDriver::proceed() {
  trapLoopEnds();
  makeSteps();
  if (State.hasReason())
    return false;

  trapLoopEnds();
  for (unsigned C : contextsIn(State.runningContexts())) {
    if (State.Contexts[C].Live && mustPass(C))
      Sim.pass(Link.Number, C);
    State.Contexts[C].PassAt.reset();
  }
  release();
  return true;
}

/// The simulator passes any other break by itself. The user may have set the
/// data break up by hand.
bool SimulatorDriver::needsStep(unsigned C) const {
  return State.Contexts[C].Type == Exception::DBRK && mustPass(C);
}

void SimulatorDriver::stepAlone(unsigned C) {
  step(C, /*AllowStores=*/State.Contexts[C].Type == Exception::DBRK);
}

/// It needs a trap only to end a step over a whole loop.
void SimulatorDriver::trapLoopEnds() {
  Breaks.setIterationTraps(
      State.Loops.ends(State.Plan.Step & State.Plan.WholeLoops));
}
