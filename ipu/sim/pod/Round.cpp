//===-- Round.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/pod/Round.h"
#include "ipu/sim/debug/Breaks.h"
#include "ipu/sim/exchange/Transfers.h"
#include "ipu/sim/history/DeviceHistory.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

Round::Round(Device Whole, const BitVector &Runnable) : Whole(Whole) {
  SmallVector<unsigned> Exchanging;
  for (unsigned Number : Runnable.set_bits()) {
    Tile &T = *Whole.Tiles[Number];
    if (isDue(T) && isExchanging(T))
      Exchanging.push_back(Number);
    else if (isDue(T))
      Jobs.push_back({Number});
  }
  // The others go first, since they may be the senders.
  if (!Jobs.empty())
    return;
  for (unsigned Number : Exchanging) {
    unsigned Id = Number % Whole.TilesPerIPU;
    if (Jobs.empty() || Jobs.back().Number != Number - Id) {
      Jobs.push_back({Number - Id});
      Orders.emplace_back(Whole.TilesPerIPU);
    }
    Orders.back().add(Id);
  }
  if (isOfExchanges())
    HasRun.resize(Whole.Tiles.size());
}

bool Round::isDue(Tile &T) const {
  if (std::exchange(T.Epoch, Whole.Epoch) != Whole.Epoch)
    T.Budget = Whole.EpochCycles;
  return T.Budget && !T.NewExceptions;
}

void Round::runTile(Job &Owner, unsigned Number) {
  Tile &T = *Whole.Tiles[Number];
  uint64_t Before = T.Retired;
  T.History.IsReplaying ? Whole.Hist.run(Number) : T.run(isOfExchanges());
  Owner.Retired += T.Retired - Before;
  Whole.Hist.noteGrowth(Number);
}

/// Returns the sender for which the tile then waits, if that is in the job, by
/// its place there.
std::optional<unsigned> Round::runExchange(Job &Owner, unsigned Number) {
  Tile &T = *Whole.Tiles[Number];
  // A tile may be its own sender.
  while (isExchanging(T)) {
    if (T.Exchange.Stalled) {
      if (std::optional<unsigned> Sender = getAwaitedSender(T)) {
        unsigned Place = *Sender - Owner.Number;
        return Place < Whole.TilesPerIPU ? std::optional(Place) : std::nullopt;
      }
      endStall(T);
      Owner.HasEndedStall = true;
    }
    if (!T.canProgress() || !isDue(T))
      break;
    runTile(Owner, Number);
    publish(T);
    HasRun[Number] = true;
  }
  return std::nullopt;
}

void Round::run(size_t Index, function_ref<bool()> MustPause) {
  Job &Own = Jobs[Index];
  if (Own.IsDone || MustPause())
    return;
  if (!isOfExchanges())
    runTile(Own, Own.Number);
  else
    for (SenderOrder &Order = Orders[Index];
         std::optional<unsigned> Id = Order.next();) {
      Order.didRun(runExchange(Own, Own.Number + *Id));
      if (MustPause())
        return;
    }
  Own.IsDone = true;
}

bool Round::isDone() const {
  return all_of(Jobs, [](const Job &J) { return J.IsDone; });
}

std::vector<unsigned> Round::getTiles() const {
  std::vector<unsigned> Numbers;
  for (auto [Index, J] : enumerate(Jobs))
    if (!isOfExchanges())
      Numbers.push_back(J.Number);
    else
      for (unsigned Id : Orders[Index].getVisited().set_bits())
        Numbers.push_back(J.Number + Id);
  return Numbers;
}

uint64_t Round::getWork() const {
  // Reaching a tile's state costs about as much as this many instructions.
  constexpr uint64_t Overhead = 100;
  uint64_t Work = 0;
  for (const Job &J : Jobs)
    Work += J.Retired + Overhead;
  for (const SenderOrder &Order : Orders)
    Work += Order.getVisited().count() * Overhead;
  return Work;
}

bool Round::hasEndedStall() const {
  return any_of(Jobs, [](const Job &J) { return J.HasEndedStall; });
}
