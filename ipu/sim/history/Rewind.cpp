//===-- Rewind.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The half of DeviceHistory that looks into the past, and takes tiles there and
// back.

#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/debug/Watches.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/history/DeviceHistory.h"
#include "ipu/sim/history/Replay.h"
#include <deque>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Position DeviceHistory::getPosition(unsigned Number) {
  prepare();
  seal(Number);
  return Tiles[Number]->getPosition();
}

Position DeviceHistory::getStart(unsigned Number) {
  prepare();
  return sim::getPosition(Rounds.getFirst(Number));
}

bool DeviceHistory::isInHistory(unsigned Number) const {
  return Tiles[Number]->History.IsReplaying;
}

bool DeviceHistory::isAnyInHistory() const {
  return any_of(Tiles, [](auto &T) { return T && T->History.IsReplaying; });
}

LoopPosition DeviceHistory::getLoop(unsigned Number, unsigned Context) const {
  return Tiles[Number]->Contexts[Context].getLoop();
}

//===----------------------------------------------------------------------===//
// Replaying copies
//===----------------------------------------------------------------------===//

const Snapshot &
DeviceHistory::findSnapshot(unsigned Number,
                            function_ref<bool(Position)> IsEarly) {
  SmallVectorImpl<Snapshot> &Near = Tracks[Number]->Near;
  while (!Near.empty() && !IsEarly(Near.back()->getPosition()))
    Near.pop_back();
  const Snapshot &Far = Rounds.find(Number, IsEarly);
  return Near.empty() || Near.back()->getPosition() < sim::getPosition(Far)
             ? Far
             : Near.back();
}

std::unique_ptr<Tile> DeviceHistory::restore(unsigned Number,
                                             const Snapshot &From) {
  auto T = From ? std::make_unique<Tile>(*From) : Device.makeFresh(Number);
  for (auto [Address, Old] : std::exchange(T->History.Patched, {}))
    if (T->Mem.readWord(Address) == Old.Word)
      T->Mem.writeWord(Address, Old.Original);
  T->History.Log = nullptr;
  T->History.IsReplaying = true;
  T->History.IsFollowing = T->History.AwaitsBarrier = false;
  T->Exchange.Stalled = T->Exchange.HasAddressedWords = false;
  T->Exchange.Senders.clear();
  T->NewExceptions = 0;
  T->Debug.PassAt = {};
  setWatches(*T, {});
  return T;
}

/// \p T has been replayed from \p Base.
void DeviceHistory::keepNear(unsigned Number, Tile &T, const Snapshot &Base) {
  Track &Own = *Tracks[Number];
  uint64_t Bytes = getBytesNotIn(T, Base ? *Base : *Tiles[Number]);
  Own.NearBytes = (Own.Near.empty() ? 0 : Own.NearBytes) + Bytes;
  Growth += Bytes;
  Own.Near.push_back(takeSnapshot(T));
}

/// \p Sharers is the number of tiles that are doing this at once.
std::unique_ptr<Tile>
DeviceHistory::seek(unsigned Number, const Position &Bound, size_t Sharers) {
  // Replaying this many cycles takes no longer than a snapshot or two. But a
  // tile by itself is often asked about many places that are close together.
  const uint64_t CloseEnough = Sharers == 1 ? 1024 : 16384;
  auto IsWithin = [&](Position P) { return P.isWithin(Bound); };
  Snapshot Base = findSnapshot(Number, IsWithin);
  std::unique_ptr<Tile> T = restore(Number, Base);
  if (!IsWithin(T->getPosition()))
    return T;

  Track &Own = *Tracks[Number];
  size_t MostNear =
      std::min<size_t>(Budget / 4 / Snapshots::TypicalBytes / Sharers, 8);
  uint64_t Goal =
      std::min({Bound.Cycle, Bound.When.Cycle, Tiles[Number]->Cycle});
  while (MostNear && T->Cycle + CloseEnough < Goal) {
    Position Halt = Bound;
    Halt.Cycle = Goal - (Goal - T->Cycle) / 8;
    Replay(*T, Own.Log).runTo(Halt);
    if (T->Cycle < Halt.Cycle)
      break;
    if (Own.Near.size() >= MostNear)
      Own.Near.erase(Own.Near.begin());
    keepNear(Number, *T, Base);
    Base = Own.Near.back();
  }
  Replay(*T, Own.Log).runTo(Bound);
  return T;
}

const Tile &DeviceHistory::peek(unsigned Number, const Position &Where) {
  prepare();
  seal(Number);
  if (!Peeked || PeekedNumber != Number || !(Peeked->getPosition() == Where))
    Peeked = seek(Number, Where, /*Sharers=*/1);
  PeekedNumber = Number;
  return *Peeked;
}

void DeviceHistory::peekRegisters(unsigned Number, const Position &Where,
                                  unsigned Context,
                                  MutableArrayRef<uint32_t> Values) {
  std::copy_n(peek(Number, Where).Contexts[Context].Regs.data(), Values.size(),
              Values.data());
}

void DeviceHistory::peekMemory(unsigned Number, const Position &Where,
                               uint32_t Address,
                               MutableArrayRef<uint8_t> Bytes) {
  peek(Number, Where).Mem.read(Address, Bytes);
}

void DeviceHistory::search(HistorySearch &S, const Probe &Wanted,
                           size_t Sharers) {
  const size_t MostEvents = std::max<size_t>(4096 / Sharers, 16);
  seal(S.Tile);
  Position End = S.Frontier, Start = sim::getPosition(Rounds.getFirst(S.Tile));
  End.Cycle = std::min(End.Cycle, Tiles[S.Tile]->Cycle);
  S.Found.clear();
  if (Wanted.empty() || !(Start < End) || !Start.isWithin(End)) {
    S.Frontier = Start;
    S.AtStart = true;
    return;
  }

  // Getting to a place takes as long as searching the way there, unless that
  // has to go one instruction at a time.
  uint64_t Begin = End.Cycle - std::min(S.Span, End.Cycle);
  Snapshot Base = findSnapshot(
      S.Tile, [&](Position P) { return P < End && P.isWithin(End); });
  uint64_t Detour = Wanted.Traced ? 0 : 3 * S.Span;
  std::unique_ptr<Tile> T =
      sim::getPosition(Base).Cycle + Detour >= Begin
          ? restore(S.Tile, Base)
          : seek(S.Tile, Position::atCycle(Begin), Sharers);
  S.Frontier = T->getPosition();
  // A supervisor issues nothing in the whole time that it waits for workers.
  uint64_t Silent = getWaitStart(*T).value_or(T->Cycle) + 1;
  bool SkipsWait = Wanted.isOfSupervisorAlone() && Silent < T->Cycle;

  std::deque<HistoryEvent> Events;
  bool IsFull = false;
  Replay(*T, Tracks[S.Tile]->Log, Wanted, [&](const HistoryEvent &Event) {
    if (Event.Kind >= HistoryEvent::Exit &&
        Event.Kind != HistoryEvent::FromHost)
      return true;
    Events.push_back(Event);
    // The events of one instruction stay together.
    if (Position Oldest = Events.front().At;
        Events.size() > MostEvents && Oldest < Event.At) {
      while (Events.front().At == Oldest)
        Events.pop_front();
      IsFull = true;
    }
    return true;
  }).runTo(End);

  S.Found.assign(Events.rbegin(), Events.rend());
  if (IsFull) {
    S.Frontier = Events.front().At;
    S.Span = End.Cycle - S.Frontier.Cycle + 1;
  } else if (SkipsWait) {
    S.Frontier =
        seek(S.Tile, Position::atCycle(Silent), Sharers)->getPosition();
    S.Span = HistorySearch().Span;
  } else if (Events.size() < MostEvents / 4) {
    S.Span = std::min(S.Span * 8, End.Cycle + 1);
  }
  S.AtStart = !(Start < S.Frontier);
}

void DeviceHistory::search(MutableArrayRef<HistorySearch> Searches,
                           ArrayRef<Probe> Probes) {
  prepare();
  // The caller asks again for the rest, unless it is interrupted.
  auto Deadline = Simulator::Clock::now() + std::chrono::milliseconds(200);
  shareOutReplays(Searches.size(), [&](size_t Index) {
    if (Index && Simulator::Clock::now() > Deadline)
      return Searches[Index].Found.clear();
    search(Searches[Index], Probes[Index], Searches.size());
    keepAboveFloor(Searches[Index]);
  });
}

//===----------------------------------------------------------------------===//
// Going back
//===----------------------------------------------------------------------===//

/// Makes the journal of a tile in the present say how far it has come.
void DeviceHistory::seal(unsigned Number) {
  Tile &T = *Tiles[Number];
  if (!T.History.Log)
    return;
  T.History.Log->endRun();
  if (T.History.Mark.Stamp != T.Cycle)
    T.History.Log->append(T, {Entry::End});
}

/// The debugger's breaks belong to the present, whatever the tile does.
void DeviceHistory::replace(unsigned Number, std::unique_ptr<Tile> New) {
  Tile &Old = *Tiles[Number];
  if (!Old.History.IsReplaying)
    Tracks[Number]->Checkers = Old.Checkers;
  New->Checkers.restart(*New, Old);
  New->Debug.Registers = Old.Debug.Registers;
  for (auto [Index, Value] : enumerate(Old.Csr))
    if (isDebugRegister(Index))
      New->Csr[Index] = Value;
  setBreaks(*New, Old.Debug.Breaks);
  setWatches(*New, Old.Debug.Watches);
  // Snapshots may keep what they shared with the old one.
  Growth += getBytesNotIn(Old, *New);
  Tiles[Number] = std::move(New);
}

/// When the next barrier ends, if the tile answers it without waiting. Its
/// journal then has that barrier at a cycle of its own, early or late.
std::optional<Moment> DeviceHistory::findAnsweredBarrier(const Tile &T,
                                                         unsigned Number) {
  const Journal &Log = Tracks[Number]->Log;
  for (Bookmark At = T.History.Mark;
       T.Csr[scsr::ANS_DCOUNT] && At.Offset != Log.end();) {
    Entry E = Log.read(At);
    if (E.Kind == Entry::Barrier)
      return At.getMoment(E);
    At.pass(E);
  }
  return std::nullopt;
}

Moment DeviceHistory::getMoment(unsigned Number) {
  Moment When = Tiles[Number]->getPosition().When;
  if (std::optional<Moment> End = findAnsweredBarrier(*Tiles[Number], Number))
    When = std::min(When, {End->Phase, End->Cycle - 1});
  return When;
}

void DeviceHistory::moveOwn(unsigned Number, const Position &Where) {
  Position Before = getPosition(Number);
  replace(Number, seek(Number, Where, /*Sharers=*/1));
  Position Now = Tiles[Number]->getPosition();
  if (Now.Offset == Tracks[Number]->Log.end())
    goLive(Number);
  Device.update(Number);
  if (isFull())
    keepBudget(/*MayMoveStart=*/false);
  if (Now.Cycle < Before.QuietSince || Now.QuietSince != Before.QuietSince ||
      Where.When < Now.When)
    Lag = std::min({getMoment(Number), Where.When, Lag.value_or(Now.When)});
}

void DeviceHistory::moveTo(unsigned Number, const Position &Where) {
  prepare();
  agree();
  if (Tracks[Number])
    moveOwn(Number, keepAboveFloor(Number, Where));
  Device.forgetForeignWords();
  agree();
}

std::vector<unsigned> DeviceHistory::catchUp(std::optional<unsigned> Lead) {
  if (Lead && Tracks[*Lead])
    Lag = std::min(getMoment(*Lead), Lag.value_or(Position().When));
  if (Lead)
    agree();
  if (!Lag)
    return {};
  prepare();
  Position Bound;
  Bound.When = *std::max(std::exchange(Lag, std::nullopt), Floor);
  Device.forgetForeignWords();
  std::vector<unsigned> Late;
  for (auto [Number, OfTile] : enumerate(Tracks))
    if (OfTile && Number != Lead && Bound.When < getPosition(Number).When &&
        getStart(Number) < getPosition(Number))
      Late.push_back(Number);

  shareOutReplays(Late.size(), [&](size_t Index) {
    unsigned Number = Late[Index];
    std::unique_ptr<Tile> T = seek(Number, Bound, Late.size());
    for (std::optional<Moment> End;
         (End = findAnsweredBarrier(*T, Number)) && !(Bound.When < *End);)
      Replay(*T, Tracks[Number]->Log).passBarrier();
    replace(Number, std::move(T));
  });
  for (unsigned Number : Late)
    Device.update(Number);
  return Late;
}

//===----------------------------------------------------------------------===//
// Going forward again
//===----------------------------------------------------------------------===//

void DeviceHistory::follow(unsigned Number, Probe Wanted, Listener Hear) {
  Tracks[Number]->Wanted = std::move(Wanted);
  Tracks[Number]->Hear = std::move(Hear);
  Tile &T = *Tiles[Number];
  T.History.IsFollowing = true;
  T.History.AwaitsBarrier = false;
  Device.update(Number);
}

void DeviceHistory::pause(unsigned Number) {
  Tiles[Number]->History.IsFollowing = false;
  Device.update(Number);
}

void DeviceHistory::stopFollowing(unsigned Number) {
  Tile &T = *Tiles[Number];
  T.NewExceptions = std::exchange(T.History.IsFollowing, false);
}

void DeviceHistory::goLive(unsigned Number) {
  Tile &T = *Tiles[Number];
  stopFollowing(Number);
  T.History.IsReplaying = T.History.AwaitsBarrier = T.Exchange.Stalled = false;
  T.History.Log = &Tracks[Number]->Log;
  T.Checkers.rejoin(T, Tracks[Number]->Checkers);
  while (!T.History.Mark.Borrowed.empty())
    T.History.Log->append(
        T, {Entry::Borrow, {T.History.Mark.Borrowed[0].first, UINT32_MAX}});
  // The chip's own breaks count again.
  setBreaks(T, T.Debug.Breaks);
  setWatches(T, T.Debug.Watches);
}

void DeviceHistory::run(unsigned Number) {
  Tile &T = *Tiles[Number];
  Track &Own = *Tracks[Number];
  uint64_t Limit = T.Cycle + T.Budget;
  Replay::Outcome Outcome =
      Replay(T, Own.Log, Own.Wanted, Own.Hear).runAlong(Limit);
  T.Budget = Limit - std::min(T.Cycle, Limit);
  if (Outcome == Replay::Ended)
    goLive(Number);
  else if (Outcome == Replay::Stopped)
    stopFollowing(Number);
}

bool DeviceHistory::passBarrier(unsigned Number) {
  StartsIfReplaced = Starts + 1;
  Tile &T = *Tiles[Number];
  if (!T.History.IsReplaying)
    return false;
  Track &Own = *Tracks[Number];
  Probe Watches;
  bool IsFollowing = T.History.IsFollowing;
  if (IsFollowing)
    Watches.Watches = Own.Wanted.Watches;
  bool GoesOn = true;
  auto Hear = [&](const HistoryEvent &Event) {
    GoesOn = GoesOn && (!IsFollowing || Own.Hear(Event));
    return true;
  };
  if (Replay(T, Own.Log, Watches, Hear).passBarrier() == Replay::Ended) {
    goLive(Number);
    return false;
  }
  if (!GoesOn)
    stopFollowing(Number);
  return true;
}

std::vector<unsigned> DeviceHistory::findTrafficAhead() const {
  std::vector<unsigned> Found;
  for (auto [Number, OfTile] : enumerate(Tracks))
    if (OfTile && Tiles[Number]->History.Mark.Offset < OfTile->TrafficEnd)
      Found.push_back(Number);
  return Found;
}

std::vector<unsigned> DeviceHistory::dropFuture() {
  std::vector<unsigned> Dropped;
  Peeked = nullptr;
  for (auto [Number, OfTile] : enumerate(Tracks)) {
    if (!OfTile || !isInHistory(Number))
      continue;
    Dropped.push_back(Number);
    Tile &T = *Tiles[Number];
    Rounds.dropAfter(Number, T.getPosition());
    OfTile->Near.clear();
    T.Checkers = {};
    if (OfTile->ProfileStart && T.getPosition() < *OfTile->ProfileStart)
      OfTile->ProfileStart.reset();
    OfTile->Log.dropFrom(T.History.Mark);
    goLive(Number);
    holdReady(T, AllContexts);
    T.NewExceptions = 0;
    T.History.Log->sync(T);
    Device.update(Number);
  }
  return Dropped;
}
