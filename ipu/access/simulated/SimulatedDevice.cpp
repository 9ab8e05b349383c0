//===-- SimulatedDevice.cpp -----------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/simulated/SimulatedDevice.h"
#include "ipu/access/Findings.h"
#include "ipu/access/simulated/SimulatedTile.h"
#include "ipu/sim/check/Checks.h"
#include "ipu/sim/pod/HostPipes.h"
#include "ipu/support/Errors.h"
#include "llvm/ADT/ScopeExit.h"

using namespace ipu;
using namespace llvm;

Expected<std::unique_ptr<LocalDevice>>
SimulatedDevice::open(const DeviceSpec &Spec, Ranks &Team) {
  Expected<std::unique_ptr<Simulator>> Sim = Simulator::create(
      {Spec.Arch, Spec.IPUs, Spec.TilesPerIPU, Spec.Threads,
       Spec.IsModel ? Simulator::Engine::IpuModel : Simulator::Engine::Sim,
       Spec.Jit, /*MovesRuns=*/true, Spec.TakesSamples, &Team});
  if (!Sim)
    return Sim.takeError();
  return std::make_unique<SimulatedDevice>(Spec, std::move(*Sim), Team);
}

Error SimulatedDevice::load(const TileSet &Tiles,
                            std::shared_ptr<const Image> Program,
                            std::vector<std::string> Arguments) {
  // A rank that has none of the tiles is not sent their program.
  if (Error E = Team.agree(
          Program ? spec().checkLoads(Tiles, Program->getArchitecture())
                  : Error::success()))
    return E;
  auto Lock = lock();
  clear(Tiles);
  auto Settle = make_scope_exit([&] { didChange(); });
  if (!Tiles.empty() && Own.contains(Tiles.front()))
    Logger(LogLevel::Info, "loading {0} on {1}",
           Program->getFile().getBufferIdentifier(), Tiles.describe());
  auto Shared =
      std::make_shared<const std::vector<std::string>>(std::move(Arguments));
  for (unsigned Tile : Own &Tiles) {
    if (Error E = Sim->load(Tile, Program))
      return E;
    if (Error E = addControl(std::make_unique<SimulatedTile>(
            makeLink(Tile, Program, Shared), *Sim)))
      return E;
    applyChecks(Tile);
  }
  return Error::success();
}

void SimulatedDevice::clear(const TileSet &Tiles) {
  if (MayHaveFuture && !Tiles.empty())
    willChange(/*Warn=*/false);
  Sim->willReplaceTiles();
  for (unsigned Tile : Tiles)
    if (Controls[Tile])
      Sim->unload(Tile);
  erase_if(Unserved, [&](unsigned Tile) { return Tiles.contains(Tile); });
  dropControls(Tiles);
}

Error SimulatedDevice::unload(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  auto Lock = lock();
  clear(Tiles);
  didChange();
  return Error::success();
}

void SimulatedDevice::setHost(std::shared_ptr<Host> New) {
  // The old one is destroyed without the lock.
  auto Lock = lock();
  TheHost.swap(New);
  Sim->getHostPipes().setConnected(bool(TheHost));
  MayHaveWoken = true;
}

Error SimulatedDevice::deliver(std::vector<HostMessage> Messages) {
  auto Beyond = find_if(Messages, [&](const HostMessage &Message) {
    return Message.Tile >= spec().tileCount();
  });
  if (Error E = Team.agree(
          Beyond == Messages.end()
              ? Error::success()
              : makeError("there is no tile {0}: this device has {1}",
                          Beyond->Tile, tiles().describe())))
    return E;
  auto Lock = lock();
  MayHaveWoken = true;
  for (HostMessage &Message : Messages)
    Sim->getHostPipes().deliver(std::move(Message));
  return Error::success();
}

Simulation::Counts SimulatedDevice::counts(const TileSet &Tiles) {
  auto Lock = lock();
  Counts Total;
  for (unsigned Tile : Tiles &tiles()) {
    Simulator::Counters One = Sim->getCounters(Tile);
    Total.Instructions += One.Instructions;
    Total.Cycles = std::max(Total.Cycles, One.Cycles);
  }
  return Total;
}

std::vector<Simulation::Barrier>
SimulatedDevice::barriers(const TileSet &Tiles) {
  auto Lock = lock();
  Sim->shareStances();
  std::vector<Barrier> Found;
  // Only zone INTERNAL is a barrier of each IPU's own.
  std::map<std::pair<SyncZone, unsigned>, size_t> Places;
  for (unsigned Tile : Tiles &tiles()) {
    std::optional<SyncZone> Zone = Sim->getWaitingZone(Tile);
    if (!Zone || !Controls[Tile] ||
        Controls[Tile]->state() != TileState::Waiting)
      continue;
    unsigned Ipu = Zone == SyncZone::INTERNAL ? Tile / spec().TilesPerIPU : 0;
    auto [Place, IsNew] = Places.try_emplace({*Zone, Ipu}, Found.size());
    if (IsNew) {
      Found.push_back({*Zone, {}, {}});
      for (unsigned Missing : Sim->getMissingTiles(Tile))
        Found.back().Missing.insert(Missing);
    }
    Found[Place->second].Waiting.insert(Tile);
  }
  return Found;
}

Expected<std::vector<TileProfile>>
SimulatedDevice::profiles(const TileSet &Tiles, ProfileRequest Request) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles))
    return E;
  return Sim->getProfiles(to_vector(Tiles), Request);
}

Error SimulatedDevice::resetProfiles(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles))
    return E;
  for (unsigned Tile : Tiles)
    Sim->resetProfile(Tile);
  return Error::success();
}

Expected<std::vector<std::vector<BranchOutcome>>>
SimulatedDevice::divergences(const TileSet &Tiles, const TileSet &Others) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles | Others))
    return E;
  return Sim->getDivergences(to_vector(Tiles), to_vector(Own & Others));
}

void SimulatedDevice::applyChecks(unsigned Tile) {
  if (!Controls[Tile])
    return;
  Sim->enableChecks(Tile, WantedChecks[Tile].Enable);
  Sim->getChecks(Tile).setStopping(WantedChecks[Tile].Stops);
}

Error SimulatedDevice::changeChecks(const TileSet &Tiles, CheckChange Change) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles))
    return E;
  for (unsigned Tile : Tiles) {
    CheckChange &Wanted = WantedChecks[Tile];
    Wanted.Enable = (Wanted.Enable | Change.Enable) & ~Change.Disable;
    Wanted.Stops = Change.Stops;
    applyChecks(Tile);
  }
  return Error::success();
}

Expected<std::vector<TileChecks>>
SimulatedDevice::checks(const TileSet &Tiles) {
  auto Lock = lock();
  if (Error E = spec().checkHas(Tiles))
    return E;
  std::vector<TileChecks> All;
  for (unsigned Tile : Tiles) {
    All.push_back(Controls[Tile] ? Sim->getChecks(Tile).describe()
                                 : TileChecks());
    All.back().Enabled = WantedChecks[Tile].Enable;
  }
  return All;
}

void SimulatedDevice::letGo(const TileSet &Tiles) {
  consumeError(changeChecks(Tiles, {/*Enable=*/0, /*Disable=*/AllChecks}));
  LocalDevice::letGo(Tiles);
}

void SimulatedDevice::abandon(const TileSet &Tiles) {
  consumeError(changeChecks(Tiles, {/*Enable=*/0, /*Disable=*/AllChecks}));
  LocalDevice::abandon(Tiles);
}
