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

Error ipu::dismissStops(Device &Dev, const TileSet &Tiles) {
  if (Error E = Dev.resume(Tiles, {/*Run=*/0}))
    return E;
  return Dev.interrupt(Tiles);
}

Expected<TileSet> ChipRun::reviewStops() {
  TileSet Stops = takeStops() & Running;
  TileSet Dismissed;
  if (Stops.empty())
    return Dismissed;
  Running -= Stops;
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Stops);
  if (!Statuses)
    return Statuses.takeError();
  for (auto [Tile, Status] : zip(Stops, *Statuses)) {
    if (Status.State == TileState::Exited || !Status.cause())
      continue;
    unsigned Arrived = 0;
    if (Destination)
      if (Error E = Destination->review(Tile, Status).moveInto(Arrived))
        return E;
    if (Status.cause() && wantsStop(Tile, Status))
      Outcome.Causes.insert(Tile);
    else if (Arrived)
      Outcome.Arrivals[Tile] = Arrived;
    else
      Dismissed.insert(Tile);
  }
  return Dismissed;
}

Error ChipRun::resume(const TileSet &Tiles, RunPlan Plan) {
  if (!Destination)
    return Dev.resume(Tiles, Plan);
  std::map<std::tuple<unsigned, unsigned, unsigned>, TileSet> ByPlan;
  for (unsigned Tile : Tiles) {
    RunPlan Own = Destination->plan(Tile, Plan);
    ByPlan[{Own.Run, Own.Step, Own.WholeLoops}].insert(Tile);
  }
  for (const auto &[Masks, Alike] : ByPlan) {
    std::tie(Plan.Run, Plan.Step, Plan.WholeLoops) = Masks;
    if (Error E = Dev.resume(Alike, Plan))
      return E;
  }
  return Error::success();
}

Error ChipRun::runToStop(TileSet Due, RunPlan Plan, uint64_t SettleCycles) {
  const TileSet &Causes = Outcome.Causes;
  for (uint64_t Settled = 0; !Due.empty() || !Running.empty();) {
    willAdvance();
    if (Error E = resume(Due, Plan))
      return E;
    Running |= Due;
    Expected<bool> More =
        Dev.advanceAhead(Causes.empty() ? UINT64_MAX
                                        : divideCeil(SettleCycles - Settled,
                                                     Dev.spec().EpochCycles));
    if (!More)
      return More.takeError();
    if (!Causes.empty())
      Settled += Dev.spec().EpochCycles;
    if (Error E = reviewStops().moveInto(Due))
      return E;
    if (cancelled())
      Outcome.Kind = Result::Cancelled;
    if (Outcome.Kind == Result::Cancelled || (!*More && Due.empty()) ||
        (!Causes.empty() && Settled >= SettleCycles))
      break;
  }

  // A context can reach a breakpoint in the act of stopping.
  if (Error E = Dev.interrupt(Running))
    return E;
  Expected<TileSet> Dismissed = reviewStops();
  if (!Dismissed)
    return Dismissed.takeError();
  if (Error E = dismissStops(Dev, Due | *Dismissed))
    return E;
  takeStops();
  return Error::success();
}

Expected<ChipRun::Result> ChipRun::run(const TileSet &Tiles, RunPlan Plan,
                                       uint64_t SettleCycles, Goal *Wanted) {
  auto Unfinished = [&] {
    return Tiles - Dev.tilesIn(TileState::Idle) -
           Dev.tilesIn(TileState::Exited);
  };
  TileSet Due = Unfinished() - Dev.tilesIn(TileState::Faulted);
  Destination = Wanted;
  Running = {};
  Outcome = {Result::Stalled, {}, {}};
  Error E = Wanted ? Wanted->start(Due) : Error::success();
  if (!E)
    E = runToStop(Due, Plan, SettleCycles);
  if (Wanted)
    E = joinErrors(std::move(E), Wanted->finish());
  if (E)
    return E;

  if (!Outcome.Causes.empty() ||
      (!Outcome.Arrivals.empty() && Outcome.Kind != Result::Cancelled))
    Outcome.Kind = Result::Stopped;
  else if (Unfinished().empty())
    Outcome.Kind = Result::Ended;
  return Outcome;
}
