//===-- Snapshots.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/history/Snapshots.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Snapshot sim::takeSnapshot(Tile &T) {
  T.Mem.revokeWrites();
  if (T.History.Log)
    T.History.Log->endRun();
  auto Copy = std::make_shared<Tile>(T);
  Copy->Checkers = {};
  return Copy;
}

Position sim::getPosition(const Snapshot &S) {
  return S ? S->getPosition() : Position{{}, 0, 0};
}

static uint64_t getStateBytes(const Tile &T) {
  return sizeof(Tile) + T.Profile.getBytes();
}

static uint64_t getDataBytes(const Tile &Copy, const Tile &Other) {
  const ExchangeState &Mine = Copy.Exchange, &Theirs = Other.Exchange;
  uint64_t Bytes = Copy.Mem.getBytesNotIn(Other.Mem) +
                   Mine.Sent.getBytesNotIn(Theirs.Sent) +
                   Mine.SentUpper.getBytesNotIn(Theirs.SentUpper);
  if (Mine.SentAbroad)
    Bytes += Mine.SentAbroad->getBytesNotIn(
        Theirs.SentAbroad ? *Theirs.SentAbroad : Theirs.Sent);
  return Bytes;
}

uint64_t sim::getBytesNotIn(const Tile &Copy, const Tile &Other) {
  return getStateBytes(Copy) + getDataBytes(Copy, Other);
}

uint64_t Snapshots::getDataNotIn(const Round &R, Tiles Now) {
  uint64_t Bytes = 0;
  for (auto [S, T] : zip(R.OfTile, Now))
    Bytes += S ? getDataBytes(*S, *T) : 0;
  return Bytes;
}

uint64_t Snapshots::getBytes(Tiles Now) const {
  uint64_t Bytes = Rounds.empty() ? 0 : getDataNotIn(Rounds.back(), Now);
  for (const Round &R : Rounds)
    Bytes += R.Bytes;
  return Bytes;
}

void Snapshots::measure(size_t Index) {
  Round &R = Rounds[Index];
  R.Bytes = R.OfTile.size() * sizeof(Snapshot);
  for (auto [Number, S] : enumerate(R.OfTile)) {
    const Tile *Next = Index + 1 == Rounds.size()
                           ? nullptr
                           : Rounds[Index + 1].OfTile[Number].get();
    if (S && S.get() != Next)
      R.Bytes += Next ? getBytesNotIn(*S, *Next) : getStateBytes(*S);
  }
}

uint64_t Snapshots::add(Tiles Now, double Time) {
  std::vector<Snapshot> OfTile(Now.size());
  uint64_t Before = 0;
  if (!Rounds.empty()) {
    OfTile = Rounds.back().OfTile;
    Before = Rounds.back().Bytes;
  }
  for (auto [T, S] : zip(Now, OfTile))
    if (T && T->History.Log && getPosition(S) < T->getPosition())
      S = takeSnapshot(*T);
  Rounds.push_back({Time, std::move(OfTile)});

  uint64_t After = 0;
  for (size_t Index = Rounds.size() - std::min<size_t>(Rounds.size(), 2);
       Index != Rounds.size(); ++Index) {
    measure(Index);
    After += Rounds[Index].Bytes;
  }
  return After - std::min(Before, After);
}

void Snapshots::restart(Tiles Now, double Time) {
  std::vector<Snapshot> OfTile(Now.size());
  for (auto [T, S] : zip(Now, OfTile))
    if (T && getPosition(nullptr) < T->getPosition())
      S = takeSnapshot(*T);
  Rounds = {{Time, std::move(OfTile)}};
  measure(0);
}

void Snapshots::forget(unsigned Number) {
  for (Round &R : Rounds)
    R.OfTile[Number] = nullptr;
}

const Snapshot &Snapshots::find(unsigned Number,
                                function_ref<bool(Position)> IsEarly) const {
  auto Late = partition_point(drop_begin(Rounds), [&](const Round &R) {
    return IsEarly(getPosition(R.OfTile[Number]));
  });
  return std::prev(Late)->OfTile[Number];
}

void Snapshots::erase(size_t Index) {
  Rounds.erase(Rounds.begin() + Index);
  if (Index)
    measure(Index - 1);
}

// Gaps grow in proportion to their age, so that the wait for any step back is
// a small part of the way from there to the present.
void Snapshots::thin() {
  size_t Best = Rounds.size() - 1;
  double Least = 2; // No gap is longer than its age.
  for (size_t Index = 1; Index + 1 < Rounds.size(); ++Index) {
    double Gap = Rounds[Index + 1].Time - Rounds[Index - 1].Time;
    double Age = Rounds.back().Time - Rounds[Index - 1].Time;
    if (Gap < Least * Age) {
      Least = Gap / Age;
      Best = Index;
    }
  }
  erase(Best);
}

void Snapshots::dropAfter(unsigned Number, const Position &Last) {
  while (Rounds.size() > 1 && Last < getPosition(Rounds.back().OfTile[Number]))
    erase(Rounds.size() - 1);
}
