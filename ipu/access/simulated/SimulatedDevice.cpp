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

using namespace ipu;
using namespace llvm;

/// An epoch ends early once conditions have let this many hits pass. A whole
/// chip in a short loop makes a million in an epoch, which would take seconds.
static constexpr unsigned FalseHitsPerEpoch = 4096;

Expected<std::unique_ptr<LocalDevice>>
SimulatedDevice::open(const DeviceSpec &Spec) {
  Expected<std::unique_ptr<Simulator>> Sim = Simulator::create(
      {Spec.Arch, Spec.IPUs, Spec.TilesPerIPU, Spec.Threads,
       Spec.IsModel ? Simulator::Engine::IpuModel : Simulator::Engine::Sim,
       Spec.Jit, /*MovesRuns=*/true, Spec.TakesSamples});
  if (!Sim)
    return Sim.takeError();
  return std::make_unique<SimulatedDevice>(Spec, std::move(*Sim));
}

Error SimulatedDevice::load(const TileSet &Tiles,
                            std::shared_ptr<const Image> Program,
                            std::vector<std::string> Arguments) {
  if (Error E = spec().checkLoads(Tiles, Program->getArchitecture()))
    return E;
  if (Error E = unload(Tiles))
    return E;
  auto Lock = lock();
  if (!Tiles.empty())
    Logger(LogLevel::Info, "loading {0} on {1}",
           Program->getFile().getBufferIdentifier(), Tiles.describe());
  auto Shared =
      std::make_shared<const std::vector<std::string>>(std::move(Arguments));
  for (unsigned Tile : Tiles) {
    if (Error E = Sim->load(Tile, Program))
      return E;
    if (Error E = addControl(std::make_unique<SimulatedTile>(
            makeLink(Tile, Program, Shared), *Sim)))
      return E;
    applyChecks(Tile);
  }
  return Error::success();
}

Error SimulatedDevice::unload(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  auto Lock = lock();
  if (MayHaveFuture && !Tiles.empty())
    willChange(/*Warn=*/false);
  for (unsigned Tile : Tiles)
    if (Controls[Tile])
      Sim->unload(Tile);
  erase_if(Unserved, [&](unsigned Tile) { return Tiles.contains(Tile); });
  dropControls(Tiles);
  return Error::success();
}

/// Whether every tile that the barrier of \p Tile lacks is still running.
bool SimulatedDevice::mayOpen(unsigned Tile) const {
  return all_of(Sim->getMissingTiles(Tile),
                [&](unsigned Other) { return Controls[Other]->isRunning(); });
}

Expected<bool> SimulatedDevice::handleStalls() {
  if (Awaited.empty())
    return Sim->canProgress();
  const sim::HostPipes &Pipes = Sim->getHostPipes();
  bool HostMayHelp = any_of(tiles(), [&](unsigned Tile) {
    return Pipes.isWaiting(Tile) && Controls[Tile]->isRunning();
  });
  const TileSet Before = Awaited;
  for (unsigned Tile : Before)
    if (!Sim->canProgress(Tile) &&
        !(Pipes.isWaiting(Tile) && Controls[Tile]->isRunning()))
      if (Error E = act(*Controls[Tile], [&](TileControl &T) {
            T.handleStall((HostMayHelp || Sim->canProgress()) && mayOpen(Tile));
          }))
        return E;
  // An awaited tile that cannot progress has yet to be told so.
  return Sim->canProgress() ||
         (!Awaited.empty() && (!HostMayHelp || !(Awaited == Before)));
}

/// Translated code gets through a short epoch before the tile's data is in the
/// host's cache. So epochs grow with the time that nothing has happened.
uint64_t SimulatedDevice::planEpoch(bool IsOpenEnded) {
  // Of all the tiles together, since other calls wait for an epoch to end.
  constexpr uint64_t MostCycles = 1 << 27, MostPerTile = 1 << 20;
  if (!IsOpenEnded)
    QuietCycles = 0;
  uint64_t Cycles = std::max(
      spec().EpochCycles,
      bit_floor(std::min(
          {QuietCycles / 16, MostCycles / spec().tileCount(), MostPerTile})));
  QuietCycles += Cycles;
  return Cycles;
}

Expected<bool> SimulatedDevice::runEpoch(bool MayPause) {
  using Clock = Simulator::Clock;
  constexpr std::chrono::milliseconds Slice(50);
  constexpr size_t MostOutput = 4 << 20;
  const Clock::time_point Deadline = Clock::now() + Slice;
  sim::HostPipes &Pipes = Sim->getHostPipes();
  for (size_t OutputBytes = 0;;) {
    // A round that has paused must not be cut short.
    if (Unserved.empty() && !Sim->isPaused()) {
      Unserved = Pipes.takeWoken();
      sort(Unserved, std::greater());
    }
    // Only between rounds, which are the same wherever the epoch pauses.
    if (Unserved.empty() && FalseHits >= FalseHitsPerEpoch) {
      QuietCycles = 0;
      return true;
    }
    if (Unserved.empty()) {
      Unserved = Sim->advance(MayPause ? Deadline : Clock::time_point::max());
      std::reverse(Unserved.begin(), Unserved.end());
    }
    if (Unserved.empty())
      return !Sim->isPaused();
    TileControl *Control = Controls[Unserved.back()].get();
    Unserved.pop_back();
    if (!Control || !Control->isRunning())
      continue;
    size_t Writes = Events.Output.size();
    if (Error E =
            act(*Control, [&](TileControl &T) { FalseHits += T.service(); }))
      return E;
    for (const TileOutput &Output : drop_begin(Events.Output, Writes))
      OutputBytes += Output.Bytes.size();
    if (!Control->isRunning())
      QuietCycles = 0;
    HoldsStops |=
        !Control->isRunning() && Control->state() != TileState::Exited;
    if (MayPause && (OutputBytes + Pipes.countSentBytes() > MostOutput ||
                     Clock::now() >= Deadline))
      return false;
  }
}

Expected<bool> SimulatedDevice::runTiles(uint64_t Epochs) {
  auto Epoch = stopTime();
  giveWay();
  auto Lock = lock();
  if (!std::exchange(IsInEpoch, true)) {
    Sim->beginEpoch(planEpoch(Epochs == UINT64_MAX));
    FalseHits = 0;
  }
  Expected<bool> HasEnded = runEpoch(/*MayPause=*/Epochs == UINT64_MAX);
  HoldsStops &= HasEnded && !*HasEnded;
  if (!HasEnded)
    return HasEnded.takeError();
  if (!*HasEnded)
    return true;
  IsInEpoch = false;
  Expected<bool> More = handleStalls();
  for (const std::string &Warning : Sim->takeWarnings())
    Logger(LogLevel::Warning, "{0}", Warning);
  return More;
}

Expected<bool> SimulatedDevice::advanceAhead(uint64_t Epochs) {
  std::lock_guard Turn(Serving);
  Expected<bool> More = runTiles(Epochs);
  auto Lock = lock();
  std::shared_ptr<Host> Callee = TheHost;
  if (!More || !Callee || (MayHaveFuture && Sim->getHistory().isAnyInHistory()))
    return More;
  std::vector<HostMessage> Sent = Sim->getHostPipes().takeSent();
  Lock.unlock();

  Expected<Host::Reply> Reply = Callee->serve(std::move(Sent), !*More);
  if (!Reply)
    return Reply.takeError();
  bool GoesOn = *More || Reply->HasMore || !Reply->ToTiles.empty();
  if (Error E = deliver(std::move(Reply->ToTiles)))
    return E;
  return GoesOn;
}

Error SimulatedDevice::interrupt(const TileSet &Tiles) {
  Error E = LocalDevice::interrupt(Tiles);
  auto Lock = lock();
  HoldsStops = false;
  return E;
}

DeviceEvents SimulatedDevice::takeEvents() {
  auto Lock = lock();
  if (mayHaveReleased())
    noticeReleases();
  DeviceEvents Taken = std::exchange(Events, {});
  if (HoldsStops)
    std::swap(Events.Stopped, Taken.Stopped);
  return Taken;
}

void SimulatedDevice::setHost(std::shared_ptr<Host> New) {
  // The old one is destroyed without the lock.
  auto Lock = lock();
  TheHost.swap(New);
  Sim->getHostPipes().setConnected(bool(TheHost));
}

Error SimulatedDevice::deliver(std::vector<HostMessage> Messages) {
  for (const HostMessage &Message : Messages)
    if (Error E = spec().checkHas(Message.Tile))
      return E;
  auto Lock = lock();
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
  return Sim->getDivergences(to_vector(Tiles), to_vector(Others));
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
