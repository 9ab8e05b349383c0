//===-- SimulatedHistory.cpp ----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The half of SimulatedDevice that serves its history.

#include "ipu/access/simulated/SimulatedDevice.h"
#include "ipu/access/simulated/SimulatedTile.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/HostPipes.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

SimulatedTile &SimulatedDevice::getTile(unsigned Tile) {
  return static_cast<SimulatedTile &>(*Controls[Tile]);
}

void SimulatedDevice::noteMoves(ArrayRef<unsigned> Tiles) {
  for (unsigned Tile : Tiles) {
    getTile(Tile).arrive({});
    Events.Moved.insert(Tile);
  }
}

void SimulatedDevice::willResume() {
  IsRewinding = IsInEpoch = HoldsStops = false;
  QuietCycles = 0;
  noteMoves(Sim->getHistory().catchUp());
  Sim->getHistory().beginPhase();
}

void SimulatedDevice::willChange(bool Warn) {
  willResume();
  if (!std::exchange(MayHaveFuture, false))
    return;
  // Loading or killing a tile is never refused.
  for (unsigned Tile : Sim->getHistory().findTrafficAhead())
    Sim->getHostPipes().cut(Tile);
  std::vector<unsigned> Dropped = Sim->getHistory().dropFuture();
  for (unsigned Tile : Dropped) {
    applyChecks(Tile);
    getTile(Tile).dropFuture();
  }
  if (Warn && Team.any(!Dropped.empty()) && Team.index() == 0)
    Logger(LogLevel::Warning, "this changes the past, so the recorded future "
                              "is dropped: the program runs afresh from here");
}

Error SimulatedDevice::checkMayChange() {
  if (!MayHaveFuture)
    return Error::success();
  noteMoves(Sim->getHistory().catchUp());
  std::vector<unsigned> Tiles = Sim->getHistory().findTrafficAhead();
  return Team.agree(
      Tiles.empty()
          ? Error::success()
          : makeError(
                "the past cannot be changed here: tile {0} has since traded "
                "data with the host program, which cannot go back",
                Tiles.front()));
}

Error SimulatedDevice::setHistoryBudget(uint64_t Bytes) {
  auto Lock = lock();
  if (!Bytes) {
    if (Error E = checkMayChange())
      return E;
    willChange(/*Warn=*/true);
  }
  // Each rank has the part of the budget that goes with its IPUs.
  Sim->getHistory().setBudget(Team.count() == 1
                                  ? Bytes
                                  : divideCeil(Bytes, spec().IPUs) *
                                        (Own.size() / spec().TilesPerIPU));
  return Error::success();
}

Error SimulatedDevice::checkHasHistory(const TileSet &Tiles) {
  if (!Sim->getHistory().isRecording())
    return makeError("no history is being recorded, since its budget is 0");
  if (Error E = spec().checkHas(Tiles))
    return E;
  for (unsigned Tile : Own &Tiles)
    if (!Controls[Tile])
      return makeError("tile {0} has no program", Tile);
  return Error::success();
}

Expected<std::vector<Position>>
SimulatedDevice::positions(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = checkHasHistory(Tiles))
    return E;
  std::vector<Position> All;
  for (unsigned Tile : Tiles)
    All.push_back(Sim->getHistory().getPosition(Tile));
  return All;
}

Error SimulatedDevice::search(MutableArrayRef<HistorySearch> Searches,
                              const std::optional<Probe> &Wanted) {
  auto Lock = lock();
  Sim->getHistory().agree();
  TileSet Tiles;
  std::vector<Probe> Probes;
  for (const HistorySearch &Search : Searches) {
    if (Error E = checkHasHistory(Search.Tile))
      return E;
    if (Tiles.contains(Search.Tile))
      return makeError("tile {0} is to be searched twice", Search.Tile);
    Tiles.insert(Search.Tile);
    Probes.push_back(Wanted ? *Wanted
                            : getTile(Search.Tile).breaks().getProbe());
  }
  Sim->getHistory().search(Searches, Probes);
  return Error::success();
}

Expected<History::Registers>
SimulatedDevice::readRegistersAt(unsigned Tile, const Position &When,
                                 unsigned Context) {
  auto Lock = lock();
  if (Error E = checkHasHistory(Tile))
    return E;
  if (Error E = spec().checkRegister(Context, {RegisterId::Main, 0}, false))
    return E;
  Registers Values;
  Sim->getHistory().peekRegisters(Tile, When, Context, Values);
  return Values;
}

Expected<std::vector<uint8_t>>
SimulatedDevice::readMemoryAt(unsigned Tile, const Position &When,
                              uint64_t Address, uint64_t Size) {
  auto Lock = lock();
  if (Error E = checkHasHistory(Tile))
    return E;
  if (Error E = spec().checkMemory(Address, Size))
    return E;
  std::vector<uint8_t> Bytes(Size);
  Sim->getHistory().peekMemory(Tile, When, Address, Bytes);
  return Bytes;
}

Error SimulatedDevice::checkMayRewind(unsigned Tile) {
  if (Error E = checkHasHistory(Tile))
    return E;
  // None can have started since the last time, if that is still unfinished.
  if (!IsRewinding)
    for (unsigned Other : Own)
      if (Controls[Other] && Controls[Other]->isRunning())
        return makeError("tile {0} is running", Other);
  return Error::success();
}

Error SimulatedDevice::rewind(unsigned Tile, const Position &Where,
                              ArrayRef<HistoryEvent> Hits, bool Together) {
  auto Lock = lock();
  if (Error E = Team.agree(checkMayRewind(Tile)))
    return E;
  IsRewinding = MayHaveFuture = true;

  sim::DeviceHistory &Hist = Sim->getHistory();
  Hist.moveTo(Tile, Where);
  if (Own.contains(Tile)) {
    getTile(Tile).arrive(Hits);
    Events.Moved.insert(Tile);
  }
  if (Together)
    noteMoves(Hist.catchUp(Tile));
  didChange(/*IsEdit=*/!Together);
  return Error::success();
}
