//===-- ChipRun.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/ChipRun.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

Expected<TileSet> ChipRun::reviewStops() {
  TileSet Stops = takeStops() & Running;
  TileSet Dismissed;
  if (Stops.empty())
    return Dismissed;
  Running -= Stops;
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Stops);
  if (!Statuses)
    return Statuses.takeError();
  const TileStatus *Status = Statuses->data();
  for (unsigned Tile : Stops) {
    if (Status->State != TileState::Exited && Status->cause())
      (wantsStop(Tile) ? Causes : Dismissed).insert(Tile);
    ++Status;
  }
  return Dismissed;
}

Expected<ChipRun::Result> ChipRun::run(const TileSet &Tiles, RunPlan Plan,
                                       uint64_t SettleCycles) {
  Causes = {};
  TileSet Due = Tiles - Dev.tilesIn(TileState::Idle) -
                Dev.tilesIn(TileState::Exited) -
                Dev.tilesIn(TileState::Faulted);
  Running = {};
  bool Cancelled = false;
  for (uint64_t Settled = 0; !Due.empty() || !Running.empty();) {
    if (Error E = Dev.resume(Due, Plan))
      return E;
    Running |= Due;
    Expected<bool> More =
        Dev.advanceAhead(Causes.empty() ? UINT64_MAX
                                        : divideCeil(SettleCycles - Settled,
                                                     Device::EpochCycles));
    if (!More)
      return More.takeError();
    if (!Causes.empty())
      Settled += Device::EpochCycles;
    if (Error E = reviewStops().moveInto(Due))
      return E;
    Cancelled = cancelled();
    if (Cancelled || (!*More && Due.empty()) ||
        (!Causes.empty() && Settled >= SettleCycles))
      break;
  }

  // A context can reach a breakpoint in the act of stopping.
  if (Error E = Dev.interrupt(Running))
    return E;
  Expected<TileSet> Dismissed = reviewStops();
  if (!Dismissed)
    return Dismissed.takeError();
  // Resuming no context makes a tile forget a stop that did not count.
  Due |= *Dismissed;
  if (Error E = Dev.resume(Due, {/*Run=*/0}))
    return E;
  if (Error E = Dev.interrupt(Due))
    return E;
  takeStops();

  if (!Causes.empty())
    return Result{Result::Stopped, Causes};
  if ((Tiles - Dev.tilesIn(TileState::Exited) - Dev.tilesIn(TileState::Idle))
          .empty())
    return Result{Result::Ended, {}};
  return Result{Cancelled ? Result::Cancelled : Result::Stalled, {}};
}
