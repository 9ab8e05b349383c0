//===-- Heap.cpp ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/sim/check/Heap.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

/// newlib keeps a word before each block, and aligns blocks to 8 bytes.
static constexpr uint32_t HeaderBytes = 4, Alignment = 8;

/// Each takes about 80 bytes, on every tile.
static constexpr size_t MostFreed = 2048;

void Heap::add(const Block &New) {
  std::map<uint32_t, Block> &All = Blocks.edit();
  auto Own = All.insert_or_assign(New.Begin, New).first;
  if (Own != All.begin() && std::prev(Own)->second.end() > New.Begin)
    All.erase(std::prev(Own));
  for (auto Next = std::next(Own);
       Next != All.end() && Next->first < New.end();)
    Next = All.erase(Next);
  if (!New.Serial)
    return;

  SerialIndex &Index = Serials.edit();
  Index.Blocks[New.Serial] = New;
  if (New.Freed)
    Index.Freed.push_back(New.Serial);
  if (Index.Freed.size() <= MostFreed)
    return;
  // realloc may have brought it back.
  if (auto Oldest = Index.Blocks.find(Index.Freed.front());
      Oldest != Index.Blocks.end() && Oldest->second.Freed)
    Index.Blocks.erase(Oldest);
  Index.Freed.pop_front();
}

const Heap::Block *Heap::find(Referent Meant) const {
  const SerialIndex *Index = Serials.get();
  if (!Index || Meant.Kind != Referent::Block)
    return nullptr;
  auto Found = Index->Blocks.find(Meant.Number);
  return Found == Index->Blocks.end() ? nullptr : &Found->second;
}

const Heap::Block *Heap::findBelow(uint32_t Address) const {
  const auto *All = Blocks.get();
  if (!All)
    return nullptr;
  auto After = All->upper_bound(Address);
  return After == All->begin() ? nullptr : &std::prev(After)->second;
}

const Heap::Block *Heap::findAbove(uint32_t Address) const {
  const auto *All = Blocks.get();
  if (!All)
    return nullptr;
  auto After = All->upper_bound(Address);
  return After == All->end() ? nullptr : &After->second;
}

const Heap::Block *Heap::findNearest(uint32_t Address) const {
  const Block *Below = findBelow(Address), *Above = findAbove(Address);
  if (!Below || !Above)
    return Below ? Below : Above;
  if (Address < Below->end())
    return Below;
  if (bool(Below->Freed) != bool(Above->Freed))
    return Below->Freed ? Above : Below;
  // More loops run off the end of their data than off its start.
  return Address - Below->end() <= 4 * (Above->Begin - Address) ? Below : Above;
}

Span Heap::findUsable(uint32_t Address) const {
  const Block *Below = findBelow(Address);
  if (Below && !Below->Freed && Address < Below->end())
    return {Below->Begin, Below->end()};
  if (!Unseen.contains(Address) ||
      (Below &&
       Address - Below->Begin < alignTo(Below->Size + HeaderBytes, Alignment)))
    return {};
  const Block *Above = findAbove(Address);
  return {Address, Above ? std::min(Above->Begin, Unseen.End) : Unseen.End};
}
