//===-- Races.cpp ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Races.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

template <typename Clock> static void merge(Clock &Into, const Clock &From) {
  for (auto [Mine, Theirs] : zip(Into, From))
    Mine = std::max(Mine, Theirs);
}

void RaceDetector::reset() {
  Clocks = {};
  Latest = {};
  for (auto [Context, Own] : enumerate(Clocks))
    Own[Context] = 1;
  Cells = {};
  Released = {};
}

void RaceDetector::tick(unsigned Context) {
  // Forgetting every access can hide a race, but never makes one up.
  if (!isUInt<24>(++Clocks[Context][Context]))
    reset();
}

std::optional<RaceDetector::Conflict>
RaceDetector::access(uint32_t Address, Touch New, bool IsWrite) {
  ShadowPage<Cell> &Page = Cells.edit(Address);
  Cell Word = Page.get(Address);
  if (LLVM_UNLIKELY(New.IsAtomic) && !IsWrite && Word.Write.IsAtomic)
    acquire(New.Context, Address);
  const Clock &Now = Clocks[New.Context];
  auto IsOrdered = [&](Touch Old) { return Old.Clock <= Now[Old.Context]; };
  auto Races = [&](Touch Old) {
    return LLVM_UNLIKELY(!IsOrdered(Old)) && !(Old.IsAtomic && New.IsAtomic);
  };
  New.Clock = Latest[New.Context] = Now[New.Context];

  std::optional<Conflict> Found;
  if (Races(Word.Write))
    Found = {Word.Write, true};
  if (!IsWrite) {
    Word.Reads[!IsOrdered(Word.Reads[0])] = New;
    Cells.set(Page, Address, 1, Word);
    return Found;
  }
  for (Touch Read : Word.Reads)
    if (Races(Read) && !Found)
      Found = {Read, false};
  Cells.set(Page, Address, 1, {New, {}});
  if (LLVM_UNLIKELY(New.IsAtomic))
    release(New.Context, Address);
  return Found;
}

void RaceDetector::order(unsigned From, unsigned To) {
  merge(Clocks[To], Clocks[From]);
  tick(From);
}

bool RaceDetector::followsAll(unsigned Context) const {
  return std::equal(Latest.begin(), Latest.end(), Clocks[Context].begin(),
                    std::less_equal<>());
}

void RaceDetector::acquire(unsigned Context, uint32_t Address) {
  merge(Clocks[Context], Released.get()->lookup(Address));
}

void RaceDetector::release(unsigned Context, uint32_t Address) {
  Released.edit()[Address] = Clocks[Context];
  tick(Context);
}
