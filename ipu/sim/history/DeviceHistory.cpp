//===-- DeviceHistory.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of DeviceHistory that records.

#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/core/Tile.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// Copying a byte takes about a tenth of this, so snapshots take a tenth of a
/// run. The interval is also what a step back has to replay.
static double getInterval(uint64_t BytesOfRound) {
  return std::max(0.02, 7e-9 * BytesOfRound);
}

DeviceHistory::DeviceHistory(Owner &Device,
                             std::vector<std::unique_ptr<Tile>> &Tiles,
                             Ranks &Team)
    : Device(Device), Tiles(Tiles), Team(Team) {}

DeviceHistory::~DeviceHistory() = default;

void DeviceHistory::record(unsigned Number) {
  Tracks[Number] = std::make_unique<Track>(Phase);
  Tile &T = *Tiles[Number];
  T.History.Log = &Tracks[Number]->Log;
  T.History.Mark = {};
  T.History.Mark.Holds = T.Excepted;
}

void DeviceHistory::setBudget(uint64_t Bytes) {
  flush();
  bool WasRecording = std::exchange(Budget, Bytes);
  if (Budget && WasRecording)
    return keepBudget();
  Rounds.clear();
  Peeked = nullptr;
  Tracks.clear();
  Tracks.resize(Budget ? Tiles.size() : 0);
  for (auto [Number, T] : enumerate(Tiles)) {
    if (!T)
      continue;
    T->History.Log = nullptr;
    if (!Budget || !T->hasProgram())
      continue;
    record(Number);
    // An entry keeps it from passing for a tile that has just been loaded.
    T->History.Log->add(*T, {Entry::End});
  }
  ++WantedStarts;
  HasStartMoved = false;
}

void DeviceHistory::prepare() {
  flush();
  if (std::exchange(Starts, WantedStarts) == WantedStarts || !Budget)
    return;
  HasStartMoved = false;
  Floor.reset();
  Rounds.clear();
  Rounds.add(Tiles, Time);
  trimJournals();
  keepBudget();
  size_t Recorded = Tracks.size() - count(Tracks, nullptr);
  NextRound = Time + getInterval(Recorded * Snapshots::TypicalBytes);
}

void DeviceHistory::beginPhase() {
  prepare();
  ++Phase;
}

void DeviceHistory::addCall(unsigned Number, Tile &Before,
                            ArrayRef<Simulator::OldWord> Changed) {
  if (!Budget || !Tracks[Number])
    return;
  Tile &T = *Tiles[Number];
  T.History.Log = &Tracks[Number]->Log;
  for (Simulator::OldWord Old : Changed)
    T.History.Log->addWrite(T, Old.Address, T.Mem.readWord(Old.Address));
  Edits.addDifferences(T, Before);
  // A fault can be undone, so history has its context held just before it.
  T.History.Log->sync(T);
}

void DeviceHistory::borrow(unsigned Number, uint32_t Address, PatchedWord New) {
  Tile &T = *Tiles[Number];
  if (T.History.Log)
    T.History.Log->borrow(T, Address, New);
  T.History.Patched[Address] = New;
}

void DeviceHistory::willChange(Tile &T, unsigned Context) {
  if (T.History.Log)
    Edits.willChange(T, Context);
}

void DeviceHistory::setLoop(unsigned Number, unsigned Context,
                            LoopPosition Where, uint32_t First, uint32_t End) {
  willChange(*Tiles[Number], Context);
  sim::Context &C = Tiles[Number]->Contexts[Context];
  C.RepeatCount = Where.left();
  if (!Where)
    return;
  C.RepeatTotal = Where.Count;
  C.RepeatFirst = First;
  C.RepeatEnd = End;
}

void DeviceHistory::willReplace(unsigned Number) {
  flush();
  if (!Budget)
    return;
  Tracks[Number] = nullptr;
  Peeked = nullptr;
  // The barriers of the past had other members.
  WantedStarts = std::max(WantedStarts, StartsIfReplaced);
  Rounds.forget(Number);
}

void DeviceHistory::didLoad(unsigned Number) {
  if (Budget)
    record(Number);
}

void DeviceHistory::noteHostTraffic(unsigned Number) {
  Tile &T = *Tiles[Number];
  if (!T.History.Log)
    return;
  // A send may leave no other entry.
  T.History.Log->add(T, {Entry::End});
  Tracks[Number]->TrafficEnd = T.History.Log->end();
}

void DeviceHistory::takeSnapshots() {
  prepare();
  for (auto [OfTile, T] : zip_first(Tracks, Tiles))
    if (OfTile && T->History.Log)
      OfTile->Near.clear();
  NextRound = Time + getInterval(Rounds.add(Tiles, Time));
  keepBudget();
}

void DeviceHistory::didRun(double Seconds) {
  Time += Seconds;
  if (Budget && Time >= NextRound)
    takeSnapshots();
}
