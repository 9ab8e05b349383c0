//===-- Barriers.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Barriers.h"
#include "ipu/sim/exchange/Sync.h"
#include "llvm/ADT/Sequence.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

static constexpr unsigned LargestSample = 16;

bool Barriers::Standing::endsInternalBarrier() const {
  unsigned Free = 1 << Answering | 1 << AnsweringAndWaiting | 1 << NoProgram;
  return (Stances & ~Free) == 1u << getJoined(SyncZone::INTERNAL);
}

bool Barriers::Standing::endsDeviceBarrier() const {
  unsigned Free = 1 << Answering | 1 << AnsweringAndWaiting | 1 << NoProgram;
  unsigned Others = Stances & ~Free;
  // A barrier that all tiles answer and none joins has no zone to go by.
  if (!Others)
    return Stances >> AnsweringAndWaiting & 1;
  return has_single_bit(Others) && Others >= 1u << getJoined(SyncZone::GS1);
}

Barriers::Standing Barriers::Standing::combine(ArrayRef<Standing> OfIPUs) {
  Standing All;
  for (const Standing &One : OfIPUs) {
    All.Stances |= One.Stances;
    All.Members += One.Members;
    All.Last = std::max(All.Last, One.Last);
    All.Consensus &= One.Consensus;
  }
  if (!All.endsDeviceBarrier())
    return All;

  // Each cycle, and the number of tiles that it stands for.
  SmallVector<std::pair<uint64_t, double>> Sample;
  for (const Standing &One : OfIPUs)
    for (uint64_t Cycle : One.Sample)
      Sample.emplace_back(Cycle, double(One.Members) / One.Sample.size());
  sort(Sample);
  double Earlier = 0;
  for (auto [Cycle, Weight] : Sample) {
    All.Median = Cycle;
    if (2 * (Earlier += Weight) >= All.Members)
      break;
  }
  return All;
}

Barriers::Barriers(ArrayRef<std::unique_ptr<Tile>> Tiles, unsigned TilesPerIPU)
    : Tiles(Tiles), TilesPerIPU(TilesPerIPU), Stances(Tiles.size(), NoProgram),
      InIPU(Tiles.size() / TilesPerIPU), Complete(InIPU.size()) {
  for (Tally &Own : InIPU)
    Own.Counts[NoProgram] = TilesPerIPU;
}

Barriers::Stance Barriers::getStance(const Tile *T) {
  if (!T || !T->hasProgram())
    return NoProgram;
  if (T->Debug.BeforeCall)
    return Busy;
  SyncZone Zone = T->Syncing.value_or(SyncZone::LOCAL);
  if (T->Csr[scsr::ANS_DCOUNT])
    return Zone == SyncZone::LOCAL ? Answering : AnsweringAndWaiting;
  return isBarrier(Zone) && !T->Live ? getJoined(Zone) : Busy;
}

void Barriers::update(unsigned Number) {
  const unsigned IPU = Number / TilesPerIPU;
  Tally &Own = InIPU[IPU];
  Own.Known.reset();
  Stance New = getStance(Tiles[Number].get());
  Stance Old = std::exchange(Stances[Number], New);
  if (New == Old)
    return;
  if (!--Own.Counts[Old])
    Own.Stances &= ~(1u << Old);
  ++Own.Counts[New];
  Own.Stances |= 1u << New;
  const Standing Now = {Own.Stances};
  Complete[IPU] = Now.endsInternalBarrier() ||
                  (InIPU.size() == 1 && Now.endsDeviceBarrier());
}

std::vector<unsigned> Barriers::getMembers(unsigned IPU) const {
  std::vector<unsigned> Members;
  copy_if(seq(IPU * TilesPerIPU, (IPU + 1) * TilesPerIPU),
          std::back_inserter(Members),
          [&](unsigned N) { return Stances[N] != NoProgram; });
  return Members;
}

const Barriers::Standing &Barriers::getStanding(unsigned IPU) {
  Tally &Own = InIPU[IPU];
  if (Own.Known)
    return *Own.Known;
  Standing &Now = Own.Known.emplace(Standing{Own.Stances});
  if (Own.Counts[Busy] || Own.Counts[NoProgram] == TilesPerIPU)
    return Now;
  SmallVector<uint64_t> Arrivals;
  for (unsigned N : getMembers(IPU)) {
    auto [Cycle, Vote] = getArrival(*Tiles[N]);
    Now.Last = std::max(Now.Last, Cycle);
    Now.Consensus &= Vote;
    Arrivals.push_back(Cycle);
  }
  uint64_t *Median = &Arrivals[(Arrivals.size() - 1) / 2];
  std::nth_element(Arrivals.begin(), Median, Arrivals.end());
  Now.Median = *Median;
  Now.Members = Arrivals.size();
  if (InIPU.size() == 1 || Now.endsInternalBarrier())
    return Now;

  sort(Arrivals);
  const unsigned Size = std::min(Now.Members, LargestSample);
  for (unsigned Place : seq(Size))
    Now.Sample.push_back(Arrivals[(2 * Place + 1) * Now.Members / (2 * Size)]);
  return Now;
}

void Barriers::shareStances(Ranks &Team) {
  const Shares Deal = {Team.count(), unsigned(InIPU.size()), TilesPerIPU};
  std::string Own;
  for (unsigned N : Deal.getTiles(Team.index()))
    Own += char(Stances[N]);
  for (auto [Rank, Theirs] : enumerate(Team.gather(Own)))
    transform(Theirs, &Stances[Deal.getTiles(Rank).front()],
              [](char Byte) { return Stance(Byte); });
}

std::vector<unsigned> Barriers::getMissing(unsigned Number,
                                           SyncZone Zone) const {
  auto IsMissing = [&](unsigned N) {
    // `sync 1` waits for a barrier of any zone.
    if (Zone == SyncZone::ANS)
      return Stances[N] == Busy;
    return !is_contained(
        {getJoined(Zone), Answering, AnsweringAndWaiting, NoProgram},
        Stances[N]);
  };
  const unsigned First = Number - Number % TilesPerIPU;
  std::vector<unsigned> Missing;
  copy_if(Zone == SyncZone::INTERNAL ? seq(First, First + TilesPerIPU)
                                     : seq<unsigned>(Stances.size()),
          std::back_inserter(Missing), IsMissing);
  return Missing;
}
