//===-- SimulatorDriver.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatorDriver.h"
#include "ipu/sim/pod/HostPipes.h"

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

/// A tile that waits for the host stays held, so that the host's pace changes
/// no timing.
bool SimulatorDriver::proceed() {
  if (!State.hasReason())
    Exceptions.serveWaiting();
  trapLoopEnds();
  if (!State.waitingContexts())
    makeSteps();
  if (State.hasReason())
    return false;
  if (State.waitingContexts())
    return true;

  trapLoopEnds();
  for (unsigned C : contextsIn(State.runningContexts())) {
    if (State.Contexts[C].Live && mustPass(C))
      Sim.pass(Link.Number, C);
    State.Contexts[C].PassAt.reset();
  }
  release();
  return true;
}

/// Host calls come in bulk, so most go without the debug interface.
bool SimulatorDriver::serveWithoutStopping() {
  if (State.waitingContexts())
    return false;
  sim::HostPipes &Pipes = Sim.getHostPipes();
  std::optional<unsigned> C = Pipes.findLoneCaller(Link.Number);
  if (!C || State.Contexts[*C].Examined || !(State.Plan.Run >> *C & 1) ||
      State.Plan.StopAtSystemCalls)
    return LiveDriver::serveWithoutStopping();
  sim::HostPipes::Outcome Outcome = Pipes.serve(Link.Number, *C);
  if (Outcome.Kind == Outcome.Served)
    Pipes.goOn(Link.Number, *C);
  return Outcome.Kind != Outcome.Refused;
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
