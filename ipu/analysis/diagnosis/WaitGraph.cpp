//===-- WaitGraph.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/diagnosis/WaitGraph.h"
#include "ipu/arch/Instructions.h"
#include "llvm/Support/Endian.h"

using namespace ipu;
using namespace ipu::diagnosis;
using namespace llvm;

std::optional<SyncZone> diagnosis::getSyncZone(ChipState &Chip, unsigned Tile) {
  uint8_t Word[4];
  Chip.Dev.program(Tile)->read(Chip.status(Tile).Contexts[SupervisorContext].PC,
                               Word);
  std::optional<Instruction> I = decode(support::endian::read32le(Word));
  if (!I || I->opcode() != Opcode::SYNC_z || !isSyncZone(I->Operands[0]))
    return std::nullopt;
  return SyncZone(I->Operands[0] % 8);
}

/// Whether \p Some are few enough beside \p Rest to be the odd ones out.
static bool areFew(const TileSet &Some, const TileSet &Rest) {
  return !Some.empty() && 3 * Some.size() <= Rest.size();
}

TileSet WaitGraph::joined() const {
  TileSet All;
  for (const auto &[Zone, Tiles] : Joined)
    All |= Tiles;
  return All;
}

Error WaitGraph::sortTiles(ChipState &Chip) {
  TileSet Held;
  for (unsigned Tile : Chip.Dev.tiles() - Chip.Dev.tilesIn(TileState::Idle))
    // A core file holds even the tiles that ran.
    (Chip.status(Tile).Held && Chip.status(Tile).State != TileState::Running
         ? Held
         : Running)
        .insert(Tile);
  Expected<std::vector<uint32_t>> Counts = Chip.Dev.readRegister(
      Held, SupervisorContext, {RegisterId::Control, scsr::ANS_DCOUNT});
  if (!Counts)
    return Counts.takeError();

  for (auto [Tile, Count] : zip(Held, *Counts)) {
    if (Count)
      Answers[Tile] = Count;
    const TileStatus &Status = Chip.status(Tile);
    if (Status.State == TileState::Exited)
      Exited.insert(Tile);
    else if (Status.State == TileState::Faulted)
      Faulted.insert(Tile);
    else if (Status.AwaitsHost)
      AwaitingHost.insert(Tile);
    else if (Status.State != TileState::Waiting)
      (Status.cause() ? Paused : Interrupted).insert(Tile);
    else if (auto Zone = getSyncZone(Chip, Tile); Zone && Count)
      SittingOut.insert(Tile);
    else if (Zone && isBarrier(*Zone))
      Joined[*Zone].insert(Tile);
    else
      Receiving.insert(Tile);
  }
  return Error::success();
}

void WaitGraph::findMissing(ChipState &Chip) {
  TileSet Needed = Chip.Dev.tiles() - Chip.Dev.tilesIn(TileState::Idle);
  for (auto [Tile, Count] : Answers)
    Needed.erase(Tile);
  // Tiles that nobody holds may have joined, too.
  Needed -= Running & Chip.Dev.tilesIn(TileState::Waiting);
  unsigned Size = Chip.Dev.spec().TilesPerIPU;
  for (const auto &[Zone, Tiles] : Joined) {
    for (unsigned First = 0; First != Chip.Dev.spec().tileCount();
         First += Size) {
      TileSet IPU = TileSet::range(First, First + Size);
      if (Zone != SyncZone::INTERNAL || !(IPU & Tiles).empty())
        Missing[Zone] |= (IPU & Needed) - Tiles;
    }
  }
}

/// One IPU may be at a barrier of its own while others wait for it, but within
/// an IPU, and among the zones that span IPUs, only one zone can be right.
void WaitGraph::findStrays(unsigned TilesPerIPU) {
  auto Vote = [&](const TileSet &Voters) {
    TileSet Winners;
    std::pair<unsigned, unsigned> Best;
    for (const auto &[Zone, Tiles] : Joined) {
      TileSet Here = Tiles & Voters;
      if (std::pair Votes(Here.size(), Tiles.size()); Votes > Best)
        std::tie(Best, Winners) = std::pair(Votes, Here);
    }
    Strays |= Voters - Winners;
  };
  TileSet Waiting = joined();
  for (TileSet Left = Waiting; !Left.empty();) {
    unsigned First = alignDown(Left.front(), TilesPerIPU);
    TileSet IPU = TileSet::range(First, First + TilesPerIPU);
    Vote(Left & IPU);
    Left -= IPU;
  }
  if (auto Internal = Joined.find(SyncZone::INTERNAL); Internal != Joined.end())
    Waiting -= Internal->second;
  Vote(Waiting - Strays);
}

void WaitGraph::judgeEnded(ChipState &Chip) {
  TileSet Waiting = joined();
  for (const auto &[Zone, Tiles] : Missing)
    Deserters |= Tiles & Exited;
  IsHopeless = !Deserters.empty() || !Strays.empty();
  Majority = Waiting - Strays;

  // When nearly all have finished well, the few that wait are the odd ones out.
  if (areFew(Waiting, Deserters) && all_of(Deserters, [&](unsigned Tile) {
        return Chip.status(Tile).ExitStatus == 0;
      })) {
    LeftBehind = Waiting;
    Majority = std::exchange(Deserters, {});
    Strays = {};
  }
  if (!SittingOut.empty() &&
      (Waiting | Running | Faulted | Paused | Interrupted | AwaitingHost)
          .empty()) {
    IsHopeless = true;
    LeftBehind = SittingOut;
    Majority = Exited;
  }
}

void WaitGraph::judgeStopped(ChipState &Chip) {
  // Well over the time that tiles get to settle after another has stopped.
  constexpr uint64_t LeastLead = 250000;
  TileSet Waiting = joined(), Done = Waiting | SittingOut | Exited;
  bool IsLate = false, IsBehind = false, IsInStep = false;
  if (Simulation *Sim = Chip.Dev.simulation();
      Sim && !Interrupted.empty() && !Done.empty()) {
    uint64_t Own = Sim->counts(Interrupted).Cycles;
    uint64_t Others = Sim->counts(Done).Cycles;
    IsBehind = Own < Others;
    Lead = IsBehind ? 0 : Own - Others;
    IsLate = Lead >= std::max(LeastLead, Others / 4);
    // Time runs out at any moment, and most often between two barriers.
    IsInStep = Exited.empty() && Lead < std::min(LeastLead, Others / 100);
  } else {
    IsLate = areFew(Interrupted, Done) && (Paused | Faulted).empty();
  }
  if (IsLate || (Chip.Request.OutOfTime && !IsInStep &&
                 (Done.empty() || Interrupted.size() <= Done.size())))
    Overdue = Interrupted;

  if (Chip.Request.OutOfTime && IsInStep)
    return;
  TileSet Held = IsBehind ? Paused | (Interrupted - Overdue) : Paused;
  if (Held.size() <= Waiting.size())
    for (const auto &[Zone, Tiles] : Missing)
      Detained |= Tiles & Held;
}

Expected<WaitGraph> WaitGraph::survey(ChipState &Chip) {
  WaitGraph Waits;
  if (Error E = Waits.sortTiles(Chip))
    return E;
  Waits.findMissing(Chip);
  Waits.findStrays(Chip.Dev.spec().TilesPerIPU);
  Waits.judgeEnded(Chip);
  Waits.judgeStopped(Chip);
  return Waits;
}
