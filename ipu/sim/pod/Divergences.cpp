//===-- Divergences.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/exchange/Meeting.pb.h"
#include "ipu/sim/pod/SimulatorImpl.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// By a hash of the program, which names it on every rank.
using UsualWays = std::map<uint64_t, BranchLog>;

/// Adds what the other ranks know of the programs \p Wanted.
static void learnWays(Ranks &Team, const meeting::Branches &Wanted,
                      UsualWays &Usual) {
  std::vector<meeting::Branches> Asked =
      Team.trade(std::vector(Team.count(), Wanted));
  for (meeting::Branches &Theirs : Asked)
    for (auto &[Program, Ways] : *Theirs.mutable_programs())
      if (auto Known = Usual.find(Program); Known != Usual.end())
        for (auto [PC, Taken] : Known->second.outcomes())
          Ways.add_outcomes(PC + Taken);
  for (const meeting::Branches &Theirs : Team.trade(std::move(Asked)))
    for (const auto &[Program, Ways] : Theirs.programs())
      for (uint32_t Outcome : Ways.outcomes())
        Usual.at(Program).cover({Outcome & ~1u, bool(Outcome & 1)});
}

std::vector<std::vector<BranchOutcome>>
Simulator::getDivergences(ArrayRef<unsigned> Tiles,
                          ArrayRef<unsigned> Others) const {
  UsualWays Usual;
  DenseMap<const Image *, UsualWays::value_type *> ByImage;
  auto Find = [&](unsigned N) -> UsualWays::value_type & {
    const Image *Code = Self->view(N).Mem.getShared().getImage();
    auto *&Entry = ByImage[Code];
    if (!Entry) {
      uint64_t Hash =
          Code ? xxh3_64bits(Code->getFile().getBuffer()) ^
                     xxh3_64bits(Code->getFile().getBufferIdentifier())
               : 0;
      Entry = &*Usual.try_emplace(Hash, Self->Arch.MemoryBase).first;
    }
    return *Entry;
  };
  for (unsigned N : Others) {
    BranchLog &Known = Find(N).second;
    for (BranchOutcome B : Self->view(N).Branches.outcomes())
      Known.cover(B);
  }
  meeting::Branches Wanted;
  for (unsigned N : Tiles)
    (*Wanted.mutable_programs())[Find(N).first];
  learnWays(Self->Team, Wanted, Usual);

  std::vector<std::vector<BranchOutcome>> All;
  for (unsigned N : Tiles) {
    const BranchLog &Known = Find(N).second;
    copy_if(Self->view(N).Branches.outcomes(),
            std::back_inserter(All.emplace_back()),
            [&](BranchOutcome B) { return !Known.contains(B); });
  }
  return All;
}
