//===-- CoreDevice.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/core/CoreDevice.h"
#include "ipu/image/Image.h"
#include "ipu/support/Errors.h"
#include "ipu/support/Printable.h"
#include <set>

using namespace ipu;
using namespace ipu::core;
using namespace llvm;

/// These take 64 MiB.
static constexpr size_t MostUnpackedRecords = 256;

CoreDevice::CoreDevice(DeviceSpec Spec, Contents TheSaved)
    : Device(std::move(Spec)), Saved(std::move(TheSaved)),
      Programs(spec().tileCount()) {
  for (unsigned Tile : tiles())
    ByState[get(Tile).Status.State].insert(Tile);
}

const Contents::Tile &CoreDevice::get(unsigned Tile) const {
  static const Contents::Tile Idle;
  auto Found = Saved.Tiles.find(Tile);
  return Found == Saved.Tiles.end() ? Idle : Found->second;
}

Simulation *CoreDevice::simulation() {
  return spec().Kind == DeviceKind::Card ? nullptr : this;
}

Error CoreDevice::checkReadable(const TileSet &Tiles) const {
  if (Error E = spec().checkHas(Tiles))
    return E;
  for (unsigned Tile : Tiles) {
    const Contents::Tile &T = get(Tile);
    if (T.Status.Held)
      continue;
    return makeError("the core file has nothing of tile {0}: {1}", Tile,
                     T.Status.State == TileState::Idle ? "it had no program"
                     : T.Failure.empty()               ? "it was not attached"
                                                       : printable(T.Failure));
  }
  return Error::success();
}

Error CoreDevice::adopt(const TileSet &Tiles,
                        std::shared_ptr<const Image> Program) {
  if (Error E = checkReadable(Tiles))
    return E;
  const std::string &Digest = Program->getDigest();
  for (unsigned Tile : Tiles)
    if (const Contents::Program &Ran = *get(Tile).Ran; Ran.Digest != Digest)
      return makeError(
          "{0} is the wrong executable for this core file: its code or data "
          "do not match those of {1}, as tile {2} ran it",
          Program->getFile().getBufferIdentifier(), printable(Ran.Name), Tile);
  if (Error E = spec().checkRuns(Program->getArchitecture()))
    return E;
  std::lock_guard Lock(Mutex);
  for (unsigned Tile : Tiles)
    if (!Programs[Tile])
      Programs[Tile] = Program;
  return Error::success();
}

std::shared_ptr<const Image> CoreDevice::program(unsigned Tile) {
  std::lock_guard Lock(Mutex);
  return Tile < Programs.size() ? Programs[Tile] : nullptr;
}

TileSet CoreDevice::tilesIn(TileState State) {
  auto Found = ByState.find(State);
  return Found == ByState.end() ? TileSet() : Found->second;
}

Expected<std::vector<TileStatus>> CoreDevice::status(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  std::lock_guard Lock(Mutex);
  std::vector<TileStatus> All;
  All.reserve(Tiles.size());
  for (unsigned Tile : Tiles) {
    All.push_back(get(Tile).Status);
    // Whoever inspects a tile counts on its program.
    All.back().Held &= bool(Programs[Tile]);
  }
  return All;
}

Expected<std::vector<uint32_t>> CoreDevice::readRegister(const TileSet &Tiles,
                                                         unsigned Context,
                                                         RegisterId Reg) {
  if (Error E = spec().checkRegister(Context, Reg, /*Writing=*/false))
    return E;
  if (Error E = checkReadable(Tiles))
    return E;
  uint32_t Key = getRegisterKey(Context, Reg);
  std::vector<uint32_t> Values;
  for (unsigned Tile : Tiles) {
    const auto &Registers = get(Tile).Registers;
    auto Found = lower_bound(Registers, std::pair(Key, 0u));
    if (Found == Registers.end() || Found->first != Key)
      return makeError("the core file lacks that register of tile {0}'s {1}",
                       Tile, getContextName(Context));
    Values.push_back(Found->second);
  }
  return Values;
}

Expected<StringRef> CoreDevice::getPage(uint32_t Number) {
  size_t Index = Number / PagesPerRecord;
  if (!Unpacked.count(Index)) {
    Expected<std::string> Bytes = Saved.Pages[Index].unpack();
    if (!Bytes)
      return Bytes.takeError();
    if (Unpacked.size() == MostUnpackedRecords)
      Unpacked.clear();
    Unpacked[Index] = std::move(*Bytes);
  }
  return StringRef(Unpacked[Index])
      .substr(size_t(Number % PagesPerRecord) * DumpPageSize, DumpPageSize);
}

Expected<std::vector<uint8_t>>
CoreDevice::readMemory(const TileSet &Tiles, uint64_t Address, uint64_t Size) {
  if (Error E = spec().checkMemory(Address, Size))
    return E;
  if (Error E = checkReadable(Tiles))
    return E;
  std::lock_guard Lock(Mutex);
  std::vector<uint8_t> Bytes;
  Bytes.reserve(Tiles.size() * Size);
  uint64_t Begin = Address - spec().Arch->MemoryBase, End = Begin + Size;
  for (unsigned Tile : Tiles) {
    for (uint64_t Offset = Begin; Offset != End;) {
      Expected<StringRef> Page =
          getPage(get(Tile).Pages[Offset / DumpPageSize]);
      if (!Page)
        return Page.takeError();
      StringRef Part = Page->substr(Offset % DumpPageSize, End - Offset);
      Bytes.insert(Bytes.end(), Part.bytes_begin(), Part.bytes_end());
      Offset += Part.size();
    }
  }
  return Bytes;
}

Expected<uint32_t> CoreDevice::readConfiguration(unsigned Ipu,
                                                 uint32_t Offset) {
  auto Found = Saved.Configuration.find({Ipu, Offset});
  if (Found == Saved.Configuration.end())
    return makeError("the core file lacks the configuration register at {0:x} "
                     "of IPU {1}",
                     Offset, Ipu);
  return Found->second;
}

Expected<Dump> CoreDevice::dump(const TileSet &) {
  return makeError("{0} is a core file already: copy it", spec().Core);
}

Simulation::Counts CoreDevice::counts(const TileSet &Tiles) {
  Counts Total;
  for (unsigned Tile : Tiles &tiles()) {
    Total.Instructions += get(Tile).Counts.Instructions;
    Total.Cycles = std::max(Total.Cycles, get(Tile).Counts.Cycles);
  }
  return Total;
}

std::vector<Simulation::Barrier> CoreDevice::barriers(const TileSet &Tiles) {
  std::vector<Barrier> Found;
  for (const Barrier &B : Saved.Barriers)
    if (TileSet Waiting = B.Waiting & Tiles; !Waiting.empty())
      Found.push_back({B.Zone, Waiting, B.Missing});
  sort(Found, [](const Barrier &A, const Barrier &B) {
    return A.Waiting.front() < B.Waiting.front();
  });
  return Found;
}

Expected<std::vector<TileProfile>>
CoreDevice::profiles(const TileSet &Tiles, ProfileRequest Request) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  if (Request.WithSpans)
    return makeError("a core file holds no trace");
  std::vector<TileProfile> All;
  for (unsigned Tile : Tiles)
    All.push_back(get(Tile).Profile);
  return All;
}

Expected<std::vector<std::vector<BranchOutcome>>>
CoreDevice::divergences(const TileSet &Tiles, const TileSet &Others) {
  if (Error E = spec().checkHas(Tiles | Others))
    return E;
  std::map<const Contents::Program *, std::set<BranchOutcome>> Usual;
  for (unsigned Tile : Others)
    Usual[get(Tile).Ran.get()].insert(get(Tile).Branches.begin(),
                                      get(Tile).Branches.end());
  std::vector<std::vector<BranchOutcome>> All;
  for (unsigned Tile : Tiles) {
    const std::set<BranchOutcome> &Known = Usual[get(Tile).Ran.get()];
    copy_if(get(Tile).Branches, std::back_inserter(All.emplace_back()),
            [&](BranchOutcome B) { return !Known.count(B); });
  }
  return All;
}

Expected<std::vector<TileChecks>> CoreDevice::checks(const TileSet &Tiles) {
  if (Error E = spec().checkHas(Tiles))
    return E;
  std::vector<TileChecks> All;
  for (unsigned Tile : Tiles)
    All.push_back(get(Tile).Checks);
  return All;
}
