//===-- Profiles.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of DeviceHistory that counts instructions. Counting would slow every
// run, so it is left to a replay, for those who ask.

#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/history/Replay.h"
#include <numeric>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

bool DeviceHistory::resetProfile(unsigned Number) {
  if (!Budget || !Tracks[Number])
    return false;
  Tracks[Number]->ProfileStart = getPosition(Number);
  return true;
}

/// Whether replaying all of them would take only a moment.
static bool isShort(ArrayRef<std::unique_ptr<Tile>> Tiles, Ranks &Team) {
  constexpr uint64_t MostCycles = 1 << 24;
  uint64_t Cycles = 0;
  for (const std::unique_ptr<Tile> &T : Tiles)
    Cycles += T ? T->Profile.getBusyCycles(T->Cycle) : 0;
  SmallVector<uint64_t, 1> All = Team.gather(Cycles);
  return std::accumulate(All.begin(), All.end(), uint64_t(0)) <= MostCycles;
}

void DeviceHistory::countProfiles(
    ArrayRef<unsigned> Numbers, bool Exact,
    function_ref<void(size_t, const Tile &)> Take) {
  if (!Budget)
    return;
  prepare();
  const bool IsShort = isShort(Tiles, Team);
  Device.shareOut(Numbers.size(), [&](size_t Index) {
    const unsigned Number = Numbers[Index];
    if (!Tracks[Number])
      return;
    const Snapshot &First = Rounds.getFirst(Number);
    const std::optional<Position> &Start = Tracks[Number]->ProfileStart;
    const bool IsReset = Start && !(Tiles[Number]->getPosition() < *Start);
    const bool IsCheap = IsShort && !sim::getPosition(First).Cycle;
    if (!IsReset && (Tiles[Number]->Profile.Counts || !(Exact || IsCheap)))
      return;

    seal(Number);
    // It counts up to the reset too, and so learns the stacks.
    std::unique_ptr<Tile> T = restore(Number, First);
    T->Profile.count(T->Cycle);
    if (IsReset && T->getPosition() < *Start) {
      Replay(*T, Tracks[Number]->Log).runTo(*Start);
      T->Profile.count(T->Cycle);
    }
    Replay(*T, Tracks[Number]->Log).runTo(Tiles[Number]->getPosition());
    Take(Index, *T);
  });
}
