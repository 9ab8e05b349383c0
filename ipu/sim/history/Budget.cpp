//===-- Budget.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of DeviceHistory that keeps it within its budget.
//
// Measuring history takes a look at every page, so it is done seldom. Between
// two measurements, tiles report all that could have made it grow.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

uint64_t DeviceHistory::getJournalBytes() const {
  uint64_t Bytes = 0;
  for (const std::unique_ptr<Track> &OfTile : Tracks)
    Bytes += OfTile ? OfTile->Log.getBytes() : 0;
  return Bytes;
}

uint64_t DeviceHistory::getBytes() const {
  uint64_t Bytes = Rounds.getBytes(Tiles) + getJournalBytes();
  for (const std::unique_ptr<Track> &OfTile : Tracks)
    Bytes += OfTile && !OfTile->Near.empty() ? OfTile->NearBytes : 0;
  return Bytes;
}

void DeviceHistory::trimJournals() {
  Peeked = nullptr;
  for (auto [Number, OfTile] : enumerate(Tracks)) {
    if (!OfTile)
      continue;
    OfTile->Log.dropBefore(sim::getPosition(Rounds.getFirst(Number)).Offset);
    OfTile->Near.clear();
  }
}

void DeviceHistory::keepBudget(bool MayMoveStart) {
  const uint64_t Spare = Budget / 8;
  uint64_t Bytes = getBytes();
  if (Bytes > Budget - Spare) {
    for (const std::unique_ptr<Track> &OfTile : Tracks)
      if (OfTile)
        OfTile->Near.clear();
    Bytes = getBytes();
  }
  auto IsStartCostly = [&] {
    return getJournalBytes() + Rounds.getDataOfFirst(Tiles) > Budget / 2;
  };
  // A tile in the past may be before any snapshot but the first.
  const bool IsInPast = isAnyInHistory();
  for (; Bytes > Budget - Spare && Rounds.size() > 1; Bytes = getBytes()) {
    if (!MayMoveStart || IsInPast || !IsStartCostly()) {
      Rounds.thin();
      continue;
    }
    Rounds.dropFirst();
    HasStartMoved = true;
    trimJournals();
  }
  // The tiles that run on beside it have then filled the budget. Where all now
  // stand is the one later place that none has to come back to.
  auto HasRunOn = [&](unsigned Number) {
    const Tile *T = Tiles[Number].get();
    return T && T->History.Log &&
           sim::getPosition(Rounds.getFirst(Number)) < T->getPosition();
  };
  if (MayMoveStart && IsInPast && !Lag && Bytes > Budget - Spare &&
      IsStartCostly() && any_of(seq<unsigned>(Tiles.size()), HasRunOn)) {
    Rounds.restart(Tiles, Time);
    HasStartMoved = true;
    trimJournals();
    Bytes = getBytes();
  }
  // A quarter at most, so that the start has a recent snapshot to move on to.
  // With a budget that is far too small, measuring must not take all the time.
  constexpr uint64_t LeastForTile = 64;
  Room = std::clamp(Budget - std::min(Bytes, Budget), Spare, 2 * Spare);
  Room = std::max<uint64_t>(Room, LeastForTile * Tracks.size());
  Growth = 0;
}

void DeviceHistory::noteGrowth(unsigned Number) {
  if (!Budget || !Tracks[Number])
    return;
  Tile &T = *Tiles[Number];
  if (uint64_t Bytes = T.Mem.takeCopiedBytes() + T.Exchange.Sent.takeGrowth() +
                       T.Exchange.SentUpper.takeGrowth() +
                       Tracks[Number]->Log.takeGrowth())
    Growth += Bytes;
}

void DeviceHistory::makeRoom() {
  if (isFull())
    takeSnapshots();
}

void DeviceHistory::shareOutReplays(size_t Count,
                                    function_ref<void(size_t)> Work) {
  std::vector<char> IsDone(Count);
  do {
    Device.shareOut(Count, [&](size_t Index) {
      if (!isFull() && !std::exchange(IsDone[Index], true))
        Work(Index);
    });
    if (isFull())
      keepBudget(/*MayMoveStart=*/false);
  } while (is_contained(IsDone, false));
}
