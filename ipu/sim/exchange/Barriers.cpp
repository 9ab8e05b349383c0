//===-- Barriers.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Barriers.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Barriers::Barriers(unsigned IPUs, unsigned TilesPerIPU)
    : TilesPerIPU(TilesPerIPU), Stances(IPUs * TilesPerIPU, NoProgram),
      HasProgram(Stances.size()), InIPU(IPUs) {
  for (Counts &Tiles : InIPU)
    Tiles[NoProgram] = TilesPerIPU;
  InDevice[NoProgram] = Stances.size();
}

Barriers::Stance Barriers::getStance(const Tile &T) {
  if (!T.hasProgram())
    return NoProgram;
  if (T.Debug.BeforeCall)
    return Busy;
  SyncZone Zone = T.Syncing.value_or(SyncZone::LOCAL);
  if (T.Csr[scsr::ANS_DCOUNT])
    return Zone == SyncZone::LOCAL ? Answering : AnsweringAndWaiting;
  return isBarrier(Zone) && !T.Live ? getJoined(Zone) : Busy;
}

void Barriers::update(unsigned Number, const Tile &T) {
  Stance New = getStance(T), Old = std::exchange(Stances[Number], New);
  if (New == Old)
    return;
  for (Counts *Tiles : {&InIPU[Number / TilesPerIPU], &InDevice}) {
    --(*Tiles)[Old];
    ++(*Tiles)[New];
  }
  HasProgram[Number] = New != NoProgram;
  HasChanged = true;
}

/// Whether some tile is in the stance \p Waiting, and none holds it up.
bool Barriers::isComplete(const Counts &Tiles, Stance Waiting) {
  if (!Tiles[Waiting] || Tiles[Busy])
    return false;
  for (unsigned Zone = getJoined(SyncZone::INTERNAL); Zone != NoProgram; ++Zone)
    if (Zone != Waiting && Tiles[Zone])
      return false;
  return true;
}

std::vector<unsigned> Barriers::getMembers(unsigned Begin, unsigned End) const {
  std::vector<unsigned> Members;
  for (int N = HasProgram.find_first_in(Begin, End); N >= 0;
       N = HasProgram.find_first_in(N + 1, End))
    Members.push_back(N);
  return Members;
}

std::vector<unsigned> Barriers::findComplete() {
  if (!HasChanged)
    return {};
  for (auto [IPU, Tiles] : enumerate(InIPU))
    if (isComplete(Tiles, getJoined(SyncZone::INTERNAL)))
      return getMembers(IPU * TilesPerIPU, (IPU + 1) * TilesPerIPU);
  // A barrier that all tiles answer and none joins has no zone to go by.
  for (Stance Waiting : {getJoined(SyncZone::GS1), getJoined(SyncZone::GS1H),
                         getJoined(SyncZone::GS2), getJoined(SyncZone::GS2H),
                         AnsweringAndWaiting})
    if (isComplete(InDevice, Waiting))
      return getMembers(0, Stances.size());
  HasChanged = false;
  return {};
}

std::vector<unsigned> Barriers::getMissing(unsigned Number,
                                           SyncZone Zone) const {
  unsigned First = Number - Number % TilesPerIPU;
  std::vector<unsigned> Tiles = Zone == SyncZone::INTERNAL
                                    ? getMembers(First, First + TilesPerIPU)
                                    : getMembers(0, Stances.size());
  erase_if(Tiles, [&](unsigned N) {
    // `sync 1` waits for a barrier of any zone.
    if (Zone == SyncZone::ANS)
      return Stances[N] != Busy;
    return Stances[N] == getJoined(Zone) || Stances[N] == Answering ||
           Stances[N] == AnsweringAndWaiting;
  });
  return Tiles;
}
