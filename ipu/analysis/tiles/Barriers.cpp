//===-- Barriers.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/tiles/Barriers.h"

using namespace ipu;
using namespace llvm;

std::string ipu::describeWait(Device &Dev, const Simulation::Barrier &Barrier) {
  std::string Text = formatv("at a barrier (sync {0})", unsigned(Barrier.Zone));
  const char *Joint = " for ";
  for (TileState State :
       {TileState::Exited, TileState::Faulted, TileState::Stopped,
        TileState::Running, TileState::Waiting}) {
    TileSet Tiles = Barrier.Missing & Dev.tilesIn(State);
    if (!Tiles.empty())
      Text += formatv("{0}{1} ({2})", std::exchange(Joint, " and "),
                      Tiles.describe(),
                      State == TileState::Waiting ? "at another barrier"
                                                  : tileStateName(State));
  }
  return Text;
}

std::string ipu::describeBarrier(Device &Dev, unsigned Tile) {
  if (Simulation *Sim = Dev.simulation())
    if (std::vector<Simulation::Barrier> Found = Sim->barriers(Tile);
        !Found.empty())
      return "waiting " + describeWait(Dev, Found.front());
  return StopCause(CauseKind::Barrier).describe(Exception::NONE);
}
