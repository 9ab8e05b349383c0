//===-- MemoryMap.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Loading.h"
#include "ipu/analysis/report/Maps.h"
#include "ipu/arch/Registers.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace ipu;
using namespace llvm;

using Area = MemoryLayout::Area;

static constexpr StringLiteral KindNames[] = {"code", "data", "heap", "stack",
                                              "free"};

Expected<std::vector<MemoryMap>> MemoryMap::survey(Device &Dev,
                                                   const TileSet &Tiles) {
  std::vector<MemoryMap> Maps;
  for (const ImageGroup &Group : groupByImage(Tiles, Dev)) {
    Maps.push_back(MemoryMap(*Dev.spec().Arch, *Group.Code, Group.Tiles));
    if (Error E = Maps.back().measureStacks(Dev))
      return E;
  }
  return Maps;
}

Error MemoryMap::measureStacks(Device &Dev) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Tiles);
  if (!Statuses)
    return Statuses.takeError();
  for (auto [Tile, Status] : zip(Tiles, *Statuses))
    if (Status.Held)
      OfTiles.try_emplace(Tile);
  for (unsigned C = 0; C != NumContexts; ++C) {
    const Area *Stack = Layout.findStack(C);
    TileSet Live;
    for (auto [Tile, Status] : zip(Tiles, *Statuses))
      if (Status.Held && Status.State != TileState::Exited &&
          Status.Contexts[C].Live)
        Live.insert(Tile);
    if (!Stack || Live.empty())
      continue;
    Expected<std::vector<uint32_t>> Pointers =
        Dev.readRegister(Live, C, {RegisterId::Main, mreg::SP});
    if (!Pointers)
      return Pointers.takeError();
    for (auto [Tile, SP] : zip(Live, *Pointers))
      if (Arch->contains(SP) && SP < Stack->End)
        InUse[C] = std::max(InUse[C], OfTiles[Tile][C] = Stack->End - SP);
  }
  return Error::success();
}

// Sets of banks and of regions are written as sets of tiles are.

TileSet MemoryMap::getBanks(const Area &A) const {
  TileSet Banks;
  // Interleaved banks take turns every 8 bytes.
  for (uint32_t Begin = A.Begin; Begin < A.End;
       Begin = alignTo(Begin + 1, BankSize)) {
    Banks.insert(Arch->bankOf(Begin));
    if (uint32_t Next = alignTo(Begin + 1, 8); Next < A.End)
      Banks.insert(Arch->bankOf(Next));
  }
  return Banks;
}

TileSet MemoryMap::getRegions(const Area &A) const {
  return TileSet::range(A.Begin >= Arch->InterleavedBase,
                        1 + (A.End > Arch->InterleavedBase));
}

void MemoryMap::print(raw_ostream &OS) const {
  OS << formatv("Memory of {0}: region 0 is {1:x}-{2:x} and can hold code;\n"
                "region 1 is {3:x}-{4:x}, and interleaves its banks in pairs "
                "from bank {5}.\n",
                Tiles.describeBriefly(), Arch->MemoryBase,
                Arch->InterleavedBase - 1, Arch->InterleavedBase,
                Arch->MemoryEnd - 1, Arch->bankOf(Arch->InterleavedBase));
  OS << "  addresses          bytes  region  banks  holds\n";
  std::array<uint32_t, std::size(KindNames)> Sums{};
  for (const Area &A : Layout.areas()) {
    Sums[A.Kind] += A.size();
    // Padding, and the scratch above each stack, would only double the rows.
    if ((A.Kind == Area::Free && A.size() < 16) || A.IsScratch)
      continue;
    OS << formatv("  {0:x}-{1:x} {2,8:N}  {3,-6}  {4,-5}  {5}", A.Begin,
                  A.End - 1, A.size(), getRegions(A).str(), getBanks(A).str(),
                  A.Name);
    if (A.Kind == Area::Stack && InUse[A.Context])
      OS << formatv(InUse[A.Context] > A.size() ? ", overflowed: {0:N} in use"
                                                : ", {0:N} in use",
                    InUse[A.Context]);
    OS << '\n';
  }
  OS << formatv("Bytes: {0:N} code, {1:N} data, {2:N} heap, {3:N} stacks, "
                "{4:N} free.\n",
                Sums[Area::Code], Sums[Area::Data], Sums[Area::Heap],
                Sums[Area::Stack], Sums[Area::Free]);
}

json::Object MemoryMap::areaToJSON(const Area &A) const {
  json::Object Entry{{"name", A.Name},
                     {"kind", KindNames[A.Kind]},
                     {"address", A.Begin},
                     {"size", A.size()},
                     {"regions", getRegions(A).str()},
                     {"banks", getBanks(A).str()}};
  if (A.Kind == Area::Stack)
    Entry["in_use"] = InUse[A.Context];
  return Entry;
}

json::Object MemoryMap::toJSON() const {
  json::Array Areas;
  for (const Area &A : Layout.areas())
    Areas.push_back(areaToJSON(A));
  return json::Object{{"tiles", Tiles.str()},
                      {"count", Tiles.size()},
                      {"areas", std::move(Areas)}};
}

Expected<json::Object> MemoryMap::toDetailedJSON(Device &Dev) const {
  constexpr size_t MostVariables = 24;
  std::vector<Area> All = Layout.listVariables();
  sort(All, [](const Area &A, const Area &B) {
    return std::pair(B.size(), A.Begin) < std::pair(A.size(), B.Begin);
  });
  json::Array Variables;
  for (const Area &A : ArrayRef(All).take_front(MostVariables))
    Variables.push_back(areaToJSON(A));

  std::optional<uint32_t> HeapEnd = Layout.findHeapEnd();
  std::map<std::pair<uint32_t, StackUse>, TileSet> Alike;
  for (const auto &[Tile, Stacks] : OfTiles) {
    std::vector<uint8_t> Word(4);
    if (HeapEnd)
      if (Error E = Dev.readMemory(Tile, *HeapEnd, 4).moveInto(Word))
        return E;
    Alike[{support::endian::read32le(Word.data()), Stacks}].insert(Tile);
  }

  json::Array Usage;
  for (const auto &[Use, Users] : Alike) {
    const auto &[End, Stacks] = Use;
    json::Object Bytes;
    for (const Area &A : Layout.areas())
      if (A.Kind == Area::Stack)
        Bytes[A.Name] = Stacks[A.Context];
      else if (A.Kind == Area::Heap)
        Bytes[A.Name] = std::clamp(End, A.Begin, A.End) - A.Begin;
    Usage.push_back(
        json::Object{{"tiles", Users.str()}, {"in_use", std::move(Bytes)}});
  }

  json::Object Map = toJSON();
  Map["variables"] = std::move(Variables);
  Map["usage"] = std::move(Usage);
  return Map;
}
