//===-- FrameCosts.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/page/FrameCosts.h"
#include "ipu/arch/Instructions.h"
#include "ipu/image/CodeStructure.h"

using namespace ipu;
using namespace llvm;

static constexpr size_t MostAmounts = 250'000;

int FrameCosts::descend(int Caller, ArrayRef<SourceLocation> Frames) {
  for (const SourceLocation &L : reverse(Frames)) {
    auto [Entry, IsNew] = Known.try_emplace({Caller, &L});
    if (IsNew) {
      Entry->second =
          Indices
              .try_emplace({Caller, L.Line, L.Function, L.File}, Lines.size())
              .first->second;
      if (Indices.size() != Lines.size())
        Lines.push_back({Caller, L});
    }
    Caller = Entry->second;
  }
  return Caller;
}

void FrameCosts::add(unsigned Tile, const Image &Program,
                     const Symbolizer &Symbols, const TileProfile &Profile) {
  std::map<int, uint64_t> Ticks;
  for (auto [PC, Cycles] : Profile.Samples)
    Ticks[descend(-1, Symbols.lookUp(PC))] +=
        std::llround(Cycles * TileProfile::TicksPerCycle);

  std::vector<int> Callers;
  for (const TileProfile::Stack &S : Profile.Stacks)
    Callers.push_back(
        S.Caller ? descend(Callers[S.Caller], Symbols.lookUp(S.Site)) : -1);
  for (const TileProfile::Run &R : Profile.Runs) {
    int Caller = Callers[R.Stack];
    auto [Entry, IsNew] = Runs.try_emplace({&Program, Caller, R.Begin, R.End});
    Amounts &Issues = Entry->second;
    for (uint32_t PC = R.Begin; IsNew && PC < R.End;
         PC += getIssueSize(getCodeWord(Program, PC))) {
      int Index = descend(Caller, Symbols.lookUp(PC));
      if (Issues.empty() || Issues.back().first != Index)
        Issues.emplace_back(Index, 0);
      ++Issues.back().second;
    }
    for (auto [Index, Count] : Issues)
      Ticks[Index] += Count * R.Ticks;
  }
  Groups[{Ticks.begin(), Ticks.end()}].insert(Tile);
}

json::Object FrameCosts::toJSON(ArrayRef<unsigned> First) const {
  json::Array Frames, AllGroups;
  AllGroups.reserve(Groups.size());
  for (const Line &L : Lines) {
    json::Object Entry{{"caller", L.Caller}, {"users", isUsersCode(L.Place)}};
    addPlace(L.Place, Entry);
    Frames.push_back(std::move(Entry));
  }
  auto AddGroup = [&](const TileSet &Tiles, const auto &Ticks, bool AreAlike) {
    json::Array Numbers;
    for (auto [Index, Amount] : Ticks) {
      Numbers.push_back(Index);
      Numbers.push_back(Amount);
    }
    AllGroups.push_back(json::Object{{"tiles", Tiles.str()},
                                     {"ticks", std::move(Numbers)},
                                     {"alike", AreAlike}});
  };

  TileSet Early;
  for (unsigned Tile : First)
    Early.insert(Tile);
  auto Ordered = to_vector(make_pointer_range(Groups));
  sort(Ordered, [&](const auto *A, const auto *B) {
    return std::pair((A->second & Early).empty(), A->second.front()) <
           std::pair((B->second & Early).empty(), B->second.front());
  });
  size_t Written = 0;
  TileSet Rest;
  std::map<int, uint64_t> RestTicks;
  for (const auto &[Ticks, Tiles] : make_pointee_range(Ordered)) {
    Written += Ticks.size();
    if (Written <= MostAmounts) {
      AddGroup(Tiles, Ticks, /*AreAlike=*/true);
      continue;
    }
    Rest |= Tiles;
    for (auto [Index, Amount] : Ticks)
      RestTicks[Index] += Amount * Tiles.size();
  }
  if (!Rest.empty())
    AddGroup(Rest, RestTicks, /*AreAlike=*/false);
  return json::Object{{"ticks_per_cycle", TileProfile::TicksPerCycle},
                      {"frames", std::move(Frames)},
                      {"groups", std::move(AllGroups)}};
}

void FrameCosts::addSources(SourceFiles &To) const {
  for (const Line &L : Lines)
    To.add(L.Place);
}
