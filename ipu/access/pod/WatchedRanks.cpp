//===-- WatchedRanks.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/pod/WatchedRanks.h"
#include "llvm/ADT/Sequence.h"
#include <csignal>
#include <unistd.h>

using namespace ipu;
using namespace llvm;
using namespace std::chrono_literals;

enum Tag { DataTag, BeatTag };

/// A beat is one of these, or the number of a stop signal. The last is followed
/// by the number of the rank that is lost.
enum Beat : char { Alive = 0, Finished = 100, GivingUp };

static constexpr auto BeatTime = 250ms;
/// In beats.
static constexpr unsigned Patience = 60;

WatchedRanks::WatchedRanks(std::unique_ptr<Messenger> NewLink,
                           const std::atomic<int> &StopSignal,
                           LossHandler HandleLoss)
    : Ranks(NewLink->getIndex(), NewLink->getCount()), Link(std::move(NewLink)),
      StopSignal(StopSignal), HandleLoss(std::move(HandleLoss)),
      Peers(count()) {
  Peers[index()].HasFinished = true;
  Watcher = std::thread([this] { watch(); });
}

WatchedRanks::~WatchedRanks() {
  {
    std::lock_guard Lock(Mutex);
    postBeats({Finished});
    IsFinishing = true;
  }
  await(1ms, [&] {
    for (unsigned Rank : seq(count()))
      takeBeats(Rank);
    return HasFinished =
               all_of(Peers, [](const Peer &P) { return P.HasFinished; }) &&
               Link->hasSentAll(BeatTag);
  });
  Changed.notify_one();
  Watcher.join();
  // Nobody watches over MPI's own farewell.
  alarm(std::chrono::ceil<std::chrono::seconds>(Patience * BeatTime).count());
  Link.reset();
  alarm(0);
}

/// MPI's own waits keep a core busy, even those of a server that is idle.
void WatchedRanks::await(std::chrono::microseconds LongestNap,
                         function_ref<bool()> IsDone) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point Begin = Clock::now();
  for (std::unique_lock Lock(Mutex); !IsDone(); Lock.lock()) {
    Lock.unlock();
    if (Clock::duration Waited = Clock::now() - Begin; Waited < 500us)
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(
          std::min<Clock::duration>(Waited / 16, LongestNap));
  }
}

void WatchedRanks::send(unsigned To, std::string Bytes) {
  std::lock_guard Lock(Mutex);
  Link->post(To, DataTag, std::move(Bytes));
}

std::string WatchedRanks::receive(unsigned From) {
  // A long message moves only while both sides attend to it.
  await(4ms, [&] { return Link->isArriving(From, DataTag); });
  std::optional<std::string> Bytes;
  await(50us, [&] {
    Bytes = Link->take(From, DataTag);
    return Bytes.has_value();
  });
  return std::move(*Bytes);
}

void WatchedRanks::flush() {
  await(50us, [&] { return Link->hasSentAll(DataTag); });
}

void WatchedRanks::postBeats(const std::string &Beat) {
  for (unsigned Rank : seq(count()))
    if (Rank != index())
      Link->post(Rank, BeatTag, Beat);
  Link->hasSentAll(BeatTag);
}

void WatchedRanks::takeBeats(unsigned From) {
  Peer &Other = Peers[From];
  while (!Other.HasFinished) {
    std::optional<std::string> Beat = Link->take(From, BeatTag);
    if (!Beat)
      return;
    Other.Silence = 0;
    if (Beat->front() == GivingUp)
      HandleLoss(std::stoul(Beat->substr(1)), /*IsFirst=*/false);
    else if (Beat->front() == Finished)
      Other.HasFinished = true;
    else if (Beat->front() != Alive && index() == 0 && !StopSignal &&
             !std::exchange(HasPassedSignal, true))
      kill(getpid(), Beat->front());
  }
}

void WatchedRanks::lose(unsigned Rank) {
  postBeats(char(GivingUp) + std::to_string(Rank));
  HandleLoss(Rank, /*IsFirst=*/true);
}

void WatchedRanks::watch() {
  // The lowest rank that is left should be the one to tell the user.
  const unsigned Deference = 4 * std::min(index(), 2u);
  std::unique_lock Lock(Mutex);
  do {
    if (!IsFinishing)
      postBeats({char(StopSignal)});
    for (auto [Rank, Other] : enumerate(Peers)) {
      Other.Silence += !Other.HasFinished;
      takeBeats(Rank);
      if (Other.Silence > Patience + Deference)
        lose(Rank);
    }
    if (std::optional<unsigned> Rank = Link->getUnreachable())
      lose(*Rank);
  } while (!Changed.wait_for(Lock, BeatTime, [&] { return HasFinished; }));
}
