//===-- ReadCache.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/ReadCache.h"
#include "ipu/arch/Machine.h"
#include "ipu/arch/Registers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

/// A few stack frames. Tile memory starts and ends on such a boundary.
static constexpr uint32_t LineSize = 1024;
/// Three blocks of registers for each context, and a dozen lines.
static constexpr size_t MostRecent = 3 * NumContexts + 12;
/// A full chip takes four fetches.
static constexpr size_t Growth = 16;
static constexpr size_t MostBytesInFetch = 8 << 20;
static constexpr size_t MostHeldBytes = 256 << 20;

static bool isSmall(const Block &B) { return B.End - B.Begin <= 2 * LineSize; }

Block Block::around(uint32_t Address, uint32_t Size) {
  return {std::nullopt, 0, uint32_t(alignDown(Address, LineSize)),
          uint32_t(alignTo(Address + Size, LineSize))};
}

Block Block::around(const Architecture &Arch, unsigned Context,
                    RegisterId Reg) {
  if (Reg.In == RegisterId::Loop)
    return {Reg.In, Context, 0, RegisterId::NumLoopIndices};
  if (Reg.In == RegisterId::Accumulator)
    return {Reg.In, Context, 0, Arch.NumAccumulators};
  if (Reg.In == RegisterId::Weight)
    return {Reg.In, Context, 0, 2 * Arch.NumWeights};
  if (Reg.In != RegisterId::Control)
    return {Reg.In, Context, 0, RegistersPerFile};
  // The PC is read at every stop, and the others seldom.
  static_assert(scsr::PC == 0);
  if (Reg.Index == scsr::PC)
    return {Reg.In, Context, 0, 1};
  return {Reg.In, Context, 1, 2 * UpperRegisterBase};
}

std::vector<uint32_t> Block::registers(const Architecture &Arch) const {
  std::vector<uint32_t> Indices;
  if (File != RegisterId::Control) {
    append_range(Indices, seq(Begin, End));
    return Indices;
  }
  for (const ControlRegister &R : getControlRegisters(
           Arch, Context == SupervisorContext ? RegisterSpace::Supervisor
                                              : RegisterSpace::Worker))
    if (R.Index >= Begin && R.Index < End)
      Indices.push_back(R.Index);
  return Indices;
}

const std::string *ReadCache::find(unsigned Tile, const Block &B) {
  Focus = Tile;
  if (isSmall(B)) {
    erase(Recent, B);
    Recent.push_front(B);
    if (Recent.size() > MostRecent)
      Recent.pop_back();
  }
  auto Found = Entries.find(B);
  if (Found == Entries.end())
    return nullptr;
  auto Bytes = Found->second.Tiles.find(Tile);
  return Bytes == Found->second.Tiles.end() ? nullptr : Bytes->second.get();
}

void ReadCache::insert(const TileSet &Tiles, const Block &B,
                       std::string Bytes) {
  HeldBytes += Bytes.size();
  Entry &E = Entries[B];
  E.HeldBytes += Bytes.size();
  auto Shared = std::make_shared<const std::string>(std::move(Bytes));
  for (unsigned Tile : Tiles)
    E.Tiles[Tile] = Shared;
}

TileSet ReadCache::widen(unsigned Tile, const Block &B,
                         const TileSet &Readable) {
  if (HeldBytes > MostHeldBytes)
    forgetAll();
  Entry &E = Entries[B];
  // An array is read from one tile after another, and seldom twice.
  if (!isSmall(B) && E.HeldBytes > MostBytesInFetch / 2) {
    HeldBytes -= std::exchange(E.HeldBytes, 0);
    E.Tiles.clear();
  }
  E.Reach =
      E.Reach && Tile != E.LastMiss
          ? std::min(E.Reach * Growth,
                     MostBytesInFetch / std::max(LineSize, B.End - B.Begin))
          : 1;
  E.LastMiss = Tile;
  TileSet Tiles = Tile;
  size_t Count = 1;
  for (unsigned Next : Readable - TileSet::range(0, Tile + 1)) {
    if (Count++ >= E.Reach)
      break;
    Tiles.insert(Next);
  }
  return Tiles;
}

void ReadCache::forget(const TileSet &Tiles) {
  for (auto &[B, E] : Entries)
    for (unsigned Tile : Tiles)
      E.Tiles.erase(Tile);
}

void ReadCache::forgetAll() {
  Entries.clear();
  HeldBytes = 0;
}
