//===-- TileArrays.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/TileArrays.h"
#include "ipu/analysis/NumPyFile.h"
#include "ipu/analysis/VariableIndex.h"
#include "ipu/arch/Errors.h"
#include "ipu/image/DebugInfo.h"
#include "ipu/image/Files.h"
#include "ipu/image/Image.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

namespace {
struct Global : TileArray::VariableLayout {
  uint32_t Address = 0;
};
} // namespace

static Expected<Global> findGlobal(const Image &Program, StringRef Name) {
  VariableIndex Index(Program);
  StringRef File = Program.getFile().getBufferIdentifier();
  std::vector<Image::Range> Found = Index.findSymbols(Name);
  if (std::string Why = explainMissing(DebugDetail::Symbols, Program);
      !Why.empty())
    return makeError("cannot find '{0}' in {1}: {2}", Name, File, Why);
  if (Found.size() != 1)
    return makeError("{0} has {1} variable named '{2}'", File,
                     Found.empty() ? "no global" : "more than one", Name);
  Global V;
  V.Address = Found.front().Begin;
  V.Size = Found.front().End - V.Address;
  if (!V.Size || !Program.getArchitecture().contains(V.Address, V.Size))
    return makeError("'{0}' has no size in {1}: give it a .size directive",
                     Name, File);

  if (DebugType Type = Index.findTypeAt(V.Address); Type.getSize() == V.Size)
    V.Type = Type.flatten(V.Shape).getNumberType();
  return V;
}

bool TileArray::isNumPy() const {
  return StringRef(Path).ends_with_insensitive(".npy");
}

/// Why the global \p Name is not known to be an array of numbers.
static std::string explainUntyped(const Image &Program, StringRef Name) {
  VariableIndex Index(Program);
  if (Index.findTypeAt(Index.findSymbols(Name).front().Begin).getDie())
    return "it is not a number, or an array of numbers";
  if (!Index.explainMissing().empty())
    return Index.explainMissing();
  return "the file that defines it is assembly, or was built without -g";
}

Expected<TileArray> TileArray::find(Device &Dev, const TileSet &Tiles,
                                    StringRef Name, StringRef Path) {
  TileArray Array(Dev, Name, Path);
  std::map<const Image *, uint32_t> Addresses;
  for (unsigned Tile : Tiles) {
    std::shared_ptr<const Image> Program = Dev.program(Tile);
    if (!Program)
      return makeError("tile {0} has no program", Tile);
    auto [Address, IsNew] = Addresses.try_emplace(Program.get());
    if (IsNew) {
      Expected<Global> V = findGlobal(*Program, Name);
      if (!V)
        return V.takeError();
      VariableLayout &First = Array.Layout;
      if (Array.Places.empty())
        First = *V;
      if (V->Size != First.Size ||
          (Array.isNumPy() && !(V->Type == First.Type)))
        return makeError("'{0}' differs in type or size between tiles {1} and "
                         "{2}",
                         Name, Tiles.front(), Tile);
      Address->second = V->Address;
    }
    Array.Places.emplace_back(Tile, Address->second);
  }
  if (Array.isNumPy() && !Array.Layout.Type)
    return makeError("cannot use a .npy file for '{0}': {1}; to do without a "
                     "type, use a raw file",
                     Name, explainUntyped(*Dev.program(Tiles.front()), Name));
  return Array;
}

std::vector<uint64_t> TileArray::getFileShape() const {
  std::vector<uint64_t> Shape = {Places.size()};
  append_range(Shape, Layout.Shape);
  return Shape;
}

Expected<std::vector<uint8_t>> TileArray::getRows(StringRef File) const {
  uint64_t Total = Places.size() * Layout.Size;
  if (!isNumPy()) {
    if (File.size() != Total && File.size() != Layout.Size)
      return makeError(
          "has {0} bytes, and '{1}' takes {2} on a tile, or {3} on "
          "all {4}",
          File.size(), Name, Layout.Size, Total, Places.size());
    return arrayRefFromStringRef(File).vec();
  }

  Expected<NumPyArray> Array = NumPyArray::parse(File);
  if (!Array)
    return Array.takeError();
  if (!(Array->Type == *Layout.Type))
    return makeError("the wrong type: it holds {0}, and '{1}' holds {2}",
                     Array->Type.getName(), Name, Layout.Type->getName());
  // A row may also be flat, and a lone tile needs no index.
  std::vector<uint64_t> Flat = {Places.size(), Layout.Size / Layout.Type->Size};
  if (Array->Shape != getFileShape() && Array->Shape != Flat &&
      (Places.size() != 1 || Array->Shape != Layout.Shape))
    return makeError("the wrong shape: it is {0}, and a row of '{1}' for each "
                     "tile is {2}",
                     describeShape(Array->Shape), Name,
                     describeShape(getFileShape()));
  return std::move(Array->Data);
}

Error TileArray::load() const {
  // Leave room to say what is wrong with a file of a wider type.
  uint64_t MaxSize = 8 * Places.size() * Layout.Size + (64 << 20);
  Expected<std::unique_ptr<MemoryBuffer>> File = readFile(Path, MaxSize);
  if (!File)
    return File.takeError();
  Expected<std::vector<uint8_t>> Rows = getRows((*File)->getBuffer());
  if (!Rows)
    return createFileError(Path, Rows.takeError());
  for (auto [Row, Place] : enumerate(Places))
    if (Error E =
            Dev.writeMemory(Place.first, Place.second,
                            ArrayRef(*Rows).slice(
                                Row * Layout.Size % Rows->size(), Layout.Size)))
      return E;
  return Error::success();
}

Error TileArray::save() const {
  NumPyArray Array{Layout.Type.value_or(NumberType()), getFileShape(), {}};
  for (auto At = Places.begin(); At != Places.end();) {
    // Tiles in a row with one address are read in one call.
    TileSet Tiles;
    uint32_t Address = At->second;
    for (; At != Places.end() && At->second == Address; ++At)
      Tiles.insert(At->first);
    Expected<std::vector<uint8_t>> Bytes =
        Dev.readMemory(Tiles, Address, Layout.Size);
    if (!Bytes)
      return Bytes.takeError();
    append_range(Array.Data, *Bytes);
  }
  return replaceFile(Path, [&](raw_ostream &OS) {
    if (isNumPy())
      Array.write(OS);
    else
      OS << toStringRef(Array.Data);
    return Error::success();
  });
}
