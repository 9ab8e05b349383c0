//===-- CardTile.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/card/CardTile.h"

using namespace ipu;
using namespace llvm;

/// What a card's program asks for may be its own host's to serve.
static RunPlan leaveSystemCalls(unsigned Run) {
  RunPlan Plan{Run};
  Plan.StopAtSystemCalls = true;
  return Plan;
}

CardTile::CardTile(const TileLink &Link)
    : TileControl(std::make_unique<TileLink>(Link),
                  leaveSystemCalls(AllContexts)) {
  link().Debug.stopAll();
  Exceptions.examineAll();
}

void CardTile::willLetGo() {
  // With no debugger, nothing would count the iterations.
  if (State.Loops.contexts() && !State.ExitStatus &&
      !State.hasReason(StopReason::Fault)) {
    resume(leaveSystemCalls(/*Run=*/0));
    Driver.finishLoops();
    interrupt();
    Driver.trapLoopEnds();
  }
  // A system call is made again, for that host.
  for (TrackedContext &X : State.Contexts)
    if (X.Type == Exception::PBRK1)
      X.PassAt.reset();
}
