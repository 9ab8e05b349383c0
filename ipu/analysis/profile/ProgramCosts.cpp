//===-- ProgramCosts.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/profile/ProgramCosts.h"
#include "ipu/image/CodeStructure.h"

using namespace ipu;
using namespace llvm;

void ProgramCosts::add(unsigned Tile, const TileProfile &P, unsigned Contexts) {
  Tiles.insert(Tile);
  for (auto [PC, Sampled] : P.Samples) {
    Instructions[PC].Cycles += Sampled;
    Cycles += Sampled;
  }
  if (!P.isCounted())
    return;
  std::vector<uint32_t> Merged = {0};
  for (const TileProfile::Stack &S : drop_begin(P.Stacks)) {
    auto [Entry, IsNew] = StackIndices.try_emplace(
        {Merged[S.Caller], S.Site, S.Entry}, Stacks.size());
    if (IsNew)
      Stacks.push_back({Merged[S.Caller], S.Site, S.Entry});
    Merged.push_back(Entry->second);
  }
  for (const TileProfile::Run &R : P.Runs) {
    uint32_t Context = P.Stacks[R.Stack].Context;
    if (!(Contexts >> Context & 1))
      continue;
    auto &[Issues, Ticks] = Runs[{Merged[R.Stack], Context, R.Begin, R.End}];
    Issues += R.Issues;
    Ticks += R.Ticks;
  }
}

void ProgramCosts::finish() {
  std::vector<double> WithCallees(Stacks.size());
  for (const auto &[Key, Counts] : std::exchange(Runs, {})) {
    auto [Index, Context, Begin, End] = Key;
    double Each = double(Counts.second) / TileProfile::TicksPerCycle;
    for (uint32_t PC = Begin; PC < End;
         PC += getIssueSize(getCodeWord(*Program, PC))) {
      InstructionCost &Cost = Instructions[PC];
      Cost.Issues += Counts.first;
      Cost.Cycles += Each;
      Cost.ByContext[Context] += Each;
      Stacks[Index].Cycles[PC] += Each;
      WithCallees[Index] += Each;
      Cycles += Each;
    }
  }
  for (size_t Index = Stacks.size(); --Index;) {
    const Stack &S = Stacks[Index];
    WithCallees[S.Caller] += WithCallees[Index];
    if (!S.Caller || !WithCallees[Index])
      continue;
    InstructionCost &Call = Instructions[S.Site];
    Call.Called += WithCallees[Index];
    Call.Callees[S.Entry] += WithCallees[Index];
  }
}

Image::Range ProgramCosts::findFunction(uint32_t Address) const {
  StringRef Name = lookUp(Address).back().Function;
  auto IsWithin = [&](uint32_t Other) {
    return holdsCode(*Program, Other) && lookUp(Other).back().Function == Name;
  };
  Image::Range Found = {Address, Address + 4};
  while (IsWithin(Found.Begin - 4))
    Found.Begin -= 4;
  while (IsWithin(Found.End))
    Found.End += 4;
  return Found;
}
