//===-- SimulatedTime.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of SimulatedDevice that makes time pass.
//
// An epoch is a series of waves. In each, tiles run until none can, and then
// their exceptions are served, lowest tile first. Ranks take each wave
// together, so the waves are those of one process.

#include "ipu/access/simulated/SimulatedDevice.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/pod/HostPipes.h"

using namespace ipu;
using namespace llvm;

/// An epoch ends early once conditions have let this many hits pass. A whole
/// chip in a short loop makes a million in an epoch, which would take seconds.
static constexpr unsigned FalseHitsPerEpoch = 4096;

/// Tells each of \p Tiles, which wait for others, whether to go on waiting.
Error SimulatedDevice::handleWaits(const TileSet &Tiles, bool MayAnyRun) {
  TileSet Held;
  for (unsigned Tile : Own)
    if (!Controls[Tile] || !Controls[Tile]->isRunning())
      Held.insert(Tile);
  for (const std::string &Theirs : Team.gather(Held.str()))
    if (!Theirs.empty())
      Held |= cantFail(TileSet::parse(Theirs, spec().tileCount()));
  Sim->shareStances();

  return actOnEach(Tiles, [&](TileControl &T) {
    T.handleStall(MayAnyRun && none_of(Sim->getMissingTiles(T.link().Number),
                                       [&](unsigned Other) {
                                         return Held.contains(Other);
                                       }));
  });
}

Expected<bool> SimulatedDevice::handleStalls() {
  auto [MayRun, Awaits, HasWoken] =
      Team.anyOfEach(Sim->canProgress(), !Awaited.empty(), wakeHeldTiles());
  if (HasWoken) {
    settle();
    return handleStalls();
  }
  if (!Awaits)
    return MayRun;
  auto WaitsForHost = [&](unsigned Tile) {
    return Sim->getHostPipes().isWaiting(Tile) && Controls[Tile]->isRunning();
  };
  const bool HasWaiter = any_of(Own, WaitsForHost);
  const TileSet Before = Awaited;
  TileSet Stuck, Waiting;
  for (unsigned Tile : Before)
    if (!Sim->canProgress(Tile) && !WaitsForHost(Tile))
      (Controls[Tile]->state() == TileState::Waiting ? Waiting : Stuck)
          .insert(Tile);

  // These go first, since one that lets its workers go may yet open a barrier.
  Error E = actOnEach(Stuck, [](TileControl &T) { T.handleStall(false); });
  auto [MayRunNow, HostMayHelp, Waits] =
      Team.anyOfEach(Sim->canProgress(), HasWaiter, !Waiting.empty());
  if (Waits)
    E = joinErrors(std::move(E),
                   handleWaits(Waiting, HostMayHelp || MayRunNow));
  didChange();
  if (Error Failure = Team.agree(std::move(E)))
    return Failure;

  // An awaited tile that cannot progress has yet to be told so.
  auto [GoesOn, StillAwaits, HasChanged] = Team.anyOfEach(
      Sim->canProgress(), !Awaited.empty(), !(Awaited == Before));
  return GoesOn || (StillAwaits && (!HostMayHelp || HasChanged));
}

/// Translated code gets through a short epoch before the tile's data is in the
/// host's cache. So epochs grow with the time that nothing has happened.
uint64_t SimulatedDevice::planEpoch(bool IsOpenEnded) {
  // Of all the tiles together, since a stop waits for its epoch to end.
  constexpr uint64_t MostCycles = 1 << 29, MostPerTile = 1 << 20;
  if (!IsOpenEnded)
    QuietCycles = 0;
  uint64_t Cycles = std::max(
      spec().EpochCycles,
      bit_floor(std::min(
          {QuietCycles / 16, MostCycles / spec().tileCount(), MostPerTile})));
  QuietCycles += Cycles;
  return Cycles;
}

void SimulatedDevice::stampOutput() {
  for (TileOutput &Output : reverse(Events.Output)) {
    if (Output.Turn)
      return;
    Output.Turn = Turn;
  }
}

void SimulatedDevice::endTurn() {
  stampOutput();
  ++Turn;
  HoldsOutput = false;
}

void SimulatedDevice::didChange(bool IsEdit) {
  endTurn();
  if (!IsEdit)
    settle();
}

/// A held tile that has waited for words finishes its instruction once it has
/// them. Returns whether any may have, and so let others go in turn.
bool SimulatedDevice::wakeHeldTiles() {
  if (spec().IPUs == 1 || !Sim->takeReleases())
    return false;
  bool HasWaiter = any_of(Own, [&](unsigned Tile) {
    return Controls[Tile] && !Controls[Tile]->isRunning() &&
           Controls[Tile]->state() == TileState::Waiting;
  });
  noticeReleases();
  return HasWaiter;
}

/// Lets the effects of a change run their course among the IPUs.
void SimulatedDevice::settle() {
  do
    Sim->settle();
  while (Team.any(wakeHeldTiles()));
}

/// Serves the wave's tiles, and returns false if the slice is over.
Expected<bool> SimulatedDevice::serveWave(Slice &Now) {
  constexpr size_t MostOutput = 4 << 20;
  auto IsOver = [&] {
    return Now.MayEnd &&
           (Now.OutputBytes + Sim->getHostPipes().countSentBytes() >
                MostOutput / Team.count() ||
            Simulator::Clock::now() >= Now.Deadline);
  };
  struct Tally {
    unsigned FalseHits = 0;
    bool IsOver = false, IsDone = false, HasFailed = false;
    bool HasStops = false, HasLastingStops = false;
  } Mine;
  Mine.IsOver = HoldsOutput && IsOver();
  std::string Failure;
  while (!Unserved.empty() && !Mine.IsOver && Failure.empty()) {
    TileControl *Control = Controls[Unserved.back()].get();
    Unserved.pop_back();
    if (!Control || !Control->isRunning())
      continue;
    size_t Writes = Events.Output.size();
    Failure = toString(
        act(*Control, [&](TileControl &T) { Mine.FalseHits += T.service(); }));
    for (const TileOutput &Output : drop_begin(Events.Output, Writes))
      Now.OutputBytes += Output.Bytes.size();
    if (!Control->isRunning()) {
      Mine.HasStops = true;
      Mine.HasLastingStops |= Control->state() != TileState::Exited;
    }
    Mine.IsOver = IsOver();
  }
  Mine.IsDone = Unserved.empty();
  Mine.HasFailed = !Failure.empty();

  bool GoesOn = true, HasFailed = false;
  IsInWave = false;
  for (auto [Rank, Theirs] : enumerate(Team.gather(Mine))) {
    if (Rank == Team.index())
      HoldsOutput = IsInWave;
    FalseHits += Theirs.FalseHits;
    QuietCycles = Theirs.HasStops ? 0 : QuietCycles;
    HoldsStops |= Theirs.HasLastingStops;
    IsInWave |= !Theirs.IsDone;
    GoesOn &= !Theirs.IsOver;
    HasFailed |= Theirs.HasFailed;
  }
  if (!IsInWave)
    endTurn();
  if (HasFailed)
    return Team.agree(Failure.empty() ? Error::success()
                                      : createStringError(Failure));
  return GoesOn;
}

Expected<bool> SimulatedDevice::runEpoch(bool MayPause) {
  using Clock = Simulator::Clock;
  Slice Now = {MayPause, Clock::now() + std::chrono::milliseconds(50)};
  if (HoldsOutput)
    for (const TileOutput &Output : Events.Output)
      Now.OutputBytes += Output.Bytes.size();

  for (;;) {
    // A round that has paused must not be cut short.
    if (!IsInWave && !Sim->isPaused() && std::exchange(MayHaveWoken, false)) {
      Unserved = Sim->getHostPipes().takeWoken();
      sort(Unserved, std::greater());
    } else if (!IsInWave && FalseHits >= FalseHitsPerEpoch) {
      // Only between waves, which are the same wherever the epoch pauses.
      QuietCycles = 0;
      settle();
      return true;
    } else if (!IsInWave) {
      Unserved =
          Sim->advance(MayPause ? Now.Deadline : Clock::time_point::max());
      if (Sim->isPaused() || !Sim->hasExceptions())
        return !Sim->isPaused();
      std::reverse(Unserved.begin(), Unserved.end());
    }
    if (Expected<bool> GoesOn = serveWave(Now); !GoesOn || !*GoesOn)
      return GoesOn;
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
  std::lock_guard InOrder(Serving);
  Expected<bool> More = runTiles(Epochs);
  auto Lock = lock();
  std::shared_ptr<Host> Callee = TheHost;
  if (!More || !Callee ||
      (MayHaveFuture && Team.any(Sim->getHistory().isAnyInHistory())))
    return More;
  std::vector<HostMessage> Sent = Sim->getHostPipes().takeSent();
  Lock.unlock();

  Expected<Host::Reply> Reply = Callee->serve(std::move(Sent), !*More);
  if (!Reply)
    return Reply.takeError();
  if (Reply->ToTiles.empty())
    return *More || Reply->HasMore;
  if (Error E = deliver(std::move(Reply->ToTiles)))
    return E;
  return true;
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
  stampOutput();
  DeviceEvents Taken = std::exchange(Events, {});
  if (HoldsStops)
    std::swap(Events.Stopped, Taken.Stopped);
  if (HoldsOutput) {
    auto Held = partition_point(
        Taken.Output, [&](const TileOutput &O) { return O.Turn < Turn; });
    std::move(Held, Taken.Output.end(), std::back_inserter(Events.Output));
    Taken.Output.erase(Held, Taken.Output.end());
  }
  return Taken;
}
