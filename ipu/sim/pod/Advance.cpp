//===-- Advance.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Tiles run in rounds. In a round each runs by itself, on any thread. Between
// rounds one thread publishes what they sent and releases barriers, in the
// order of their numbers, so the number of threads cannot change a result.

#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/exchange/Sync.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/pod/SimulatorImpl.h"
#include <atomic>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void Simulator::Impl::update(unsigned N) {
  endRound();
  if (Tile *Used = Tiles[N].get()) {
    publish(*Used);
    Notes.update(N, *Used);
  }
  const Tile &T = view(N);
  Sync.update(N);
  Runnable[N] = T.canProgress();
  Excepted[N] = T.NewExceptions;
  Stalled[N] = T.Exchange.Stalled;
  if (Deal.IPUs == 1)
    return;
  HasNews = true;
  ListensAbroad[N] = !findForeignSenders(T, UINT64_MAX).empty();
}

void Simulator::Impl::release(ArrayRef<unsigned> Members,
                              const Barriers::Standing &All) {
  Hist.flush();
  HasReleased = true;
  const bool SpansDevice = !All.endsInternalBarrier();
  // A snapshot must not have some tiles before the barrier and some after it.
  for (unsigned N : Members) {
    awaitBarrier(*Tiles[N], All.Last);
    Hist.noteGrowth(N);
    Hist.makeRoom();
  }
  for (unsigned N : Members)
    if (!Hist.passBarrier(N))
      passBarrier(*Tiles[N], All.Last, All.Consensus, All.Median, SpansDevice);
  for (unsigned N : Members) {
    // Leaving the barrier may have taken a break.
    if (Journal *Log = Tiles[N]->History.Log)
      Log->sync(*Tiles[N]);
    trimSent(*Tiles[N], All.Last, SpansDevice);
    update(N);
  }
}

void Simulator::Impl::propagate() {
  for (unsigned IPU : Sync.getComplete().set_bits())
    while (Sync.getComplete()[IPU]) {
      const Barriers::Standing All = Sync.getStanding(IPU);
      if (!findLateSenders(IPU, All.Last).empty())
        break;
      const std::vector<unsigned> Members = Sync.getMembers(IPU);
      release(Members, All);
      for (unsigned N : Members)
        Notes.checkDelivery(N);
    }
  for (unsigned N : Stalled.set_bits())
    if (!getAwaitedSender(*Tiles[N])) {
      Hist.flush();
      endStall(*Tiles[N]);
      HasReleased = true;
      update(N);
    }
}

void Simulator::Impl::shareOut(size_t Count, function_ref<void(size_t)> Work) {
  size_t Sharers = std::clamp<size_t>(Count, 1, Threads);
  size_t Batch = divideCeil(Count, 16 * Sharers);
  std::atomic<size_t> Next = 0;
  auto DoSome = [&] {
    for (size_t I; (I = Next.fetch_add(Batch)) < Count;)
      for (size_t End = std::min(I + Batch, Count); I != End; ++I)
        Work(I);
  };

  if (Sharers > 1 && !Pool)
    Pool.emplace(hardware_concurrency(Threads - 1));
  for (size_t I = 1; I < Sharers; ++I)
    Pool->async(DoSome);
  DoSome();
  if (Sharers > 1)
    Pool->wait();
}

bool Simulator::Impl::runRound(Clock::time_point Deadline) {
  // Waking a thread costs about as much as this many instructions.
  constexpr uint64_t WorthSharing = 20000;
  if (!Current)
    Current.emplace(Round::Device{Tiles, TilesPerIPU, Hist, Epoch, EpochCycles},
                    Runnable);
  const size_t Jobs = Current->countJobs();
  auto IsLate = [&] {
    return Deadline != Clock::time_point::max() && Clock::now() >= Deadline;
  };
  auto Run = [&](size_t Index) {
    Current->run(Index, [&] { return Hist.isFull() || IsLate(); });
  };
  while (!Current->isDone()) {
    if (IsLate())
      return false;
    // A round of many tiles may follow one of few.
    if (std::max(LastRoundWork, Current->getWork()) < WorthSharing)
      for_each(seq(Jobs), Run);
    else
      shareOut(Jobs, Run);
    Hist.makeRoom();
  }
  if (Jobs)
    LastRoundWork = Current->getWork();
  endRound();
  return Jobs;
}

void Simulator::Impl::endRound() {
  if (!Current)
    return;
  HasReleased |= Current->hasEndedStall();
  std::vector<unsigned> Numbers = Current->getTiles();
  for (unsigned N : Numbers)
    if (Current->hasRun(N))
      Listening[N] = view(N).Exchange.Input.isListening();
  Current.reset();
  for (unsigned N : Numbers)
    update(N);
  if (!Numbers.empty())
    propagate();
}

// A tile does not wait for the word of the cycle in which it stops. Whether it
// has that word must not depend on the order in which the tiles ran.
void Simulator::Impl::storeLateWords() {
  for (unsigned N : Listening.set_bits()) {
    Tile *T = Tiles[N].get();
    if (!T || T->Live || T->History.IsReplaying)
      continue;
    T->Exchange.Input.catchUp(*T);
    if (T->History.Log)
      T->History.Log->sync(*T);
    update(N);
  }
  Listening.reset();
  propagate();
}

void Simulator::Impl::run(Clock::time_point Deadline) {
  for (;;) {
    while (runRound(Deadline))
      ;
    meet();
    if (Latest.IsPaused || (!Latest.HasMoved && !Latest.IsListening))
      return;
    if (!Latest.HasMoved)
      storeLateWords();
  }
}
