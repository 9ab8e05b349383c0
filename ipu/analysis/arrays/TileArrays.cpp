//===-- TileArrays.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/arrays/TileArrays.h"
#include "ipu/analysis/arrays/ArrayFiles.h"
#include "ipu/analysis/values/VariableIndex.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;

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
      Expected<GlobalVariable> V = GlobalVariable::find(*Program, Name);
      if (!V)
        return V.takeError();
      GlobalVariable &First = Array.Layout;
      if (Array.Places.empty())
        First = *V;
      if (V->Size != First.Size ||
          (isNumPyFile(Path) && !(V->Type == First.Type)))
        return makeError("'{0}' differs in type or size between tiles {1} and "
                         "{2}",
                         Name, Tiles.front(), Tile);
      if (First.WhyFolded.empty())
        First.WhyFolded = V->WhyFolded;
      Address->second = V->Address;
    }
    Array.Places[Tile] = Address->second;
  }
  if (isNumPyFile(Path) && !Array.Layout.Type)
    return makeError("cannot use a .npy file for '{0}': {1}; to do without a "
                     "type, use a raw file",
                     Name, explainUntyped(*Dev.program(Tiles.front()), Name));
  return Array;
}

std::vector<uint64_t> TileArray::getFileShape(uint64_t Rows) const {
  std::vector<uint64_t> Shape = {Rows};
  append_range(Shape, Layout.Shape);
  return Shape;
}

Error TileArray::checkFits(const NumPyArray &File, uint64_t Rows) const {
  if (!isNumPyFile(Path)) {
    uint64_t Size = File.Data.size();
    if (Size == Rows * Layout.Size || Size == Layout.Size)
      return Error::success();
    return makeError("has {0} bytes, and '{1}' takes {2} on a tile, or {3} on "
                     "all {4}",
                     Size, Name, Layout.Size, Rows * Layout.Size, Rows);
  }

  if (!(File.Type == *Layout.Type))
    return makeError("the wrong type: it holds {0}, and '{1}' holds {2}",
                     File.Type.getName(), Name, Layout.Type->getName());
  // A row may also be flat, and a lone tile needs no index.
  std::vector<uint64_t> Flat = {Rows, Layout.Size / Layout.Type->Size};
  if (File.Shape != getFileShape(Rows) && File.Shape != Flat &&
      (Rows != 1 || File.Shape != Layout.Shape))
    return makeError("the wrong shape: it is {0}, and a row of '{1}' for each "
                     "tile is {2}",
                     describeShape(File.Shape), Name,
                     describeShape(getFileShape(Rows)));
  return Error::success();
}

Error TileArray::readRows(
    const TileSet &Rows, Monitor Progress,
    function_ref<Error(unsigned, ArrayRef<uint8_t>)> Use) const {
  Expected<NumPyArray> File =
      openArray(Path, Name, uint64_t(Rows.size()) * Layout.Size);
  if (!File)
    return File.takeError();
  if (Error E = checkFits(*File, Rows.size()))
    return createFileError(Path, std::move(E));

  ByteStream::Bytes Row;
  for (unsigned Tile : Rows) {
    if (File->Data.size())
      if (Error E = File->Data.read(Layout.Size).moveInto(Row))
        return E;
    if (!Places.count(Tile))
      continue;
    if (Error E = Progress(Tile))
      return E;
    if (Error E = Use(Tile, Row))
      return E;
  }
  return Error::success();
}

Error TileArray::load(const TileSet &Rows, Monitor Progress) const {
  if (!Layout.WhyFolded.empty())
    return makeError("cannot load '{0}': it is {1}, so the compiler may have "
                     "built its value into the code; declare it without const "
                     "and static, or as volatile",
                     Name, Layout.WhyFolded);
  // A damaged file must change no tile.
  if (hasChecksum(Path))
    if (Error E = readRows(Rows, Progress, [](auto, auto) -> Error {
          return Error::success();
        }))
      return E;
  return readRows(Rows, Progress, [&](unsigned Tile, ArrayRef<uint8_t> Row) {
    return Dev.writeMemory(Tile, Places.at(Tile), Row);
  });
}

Error TileArray::save(Monitor Progress) const {
  // Enough to make a server's round trips few.
  constexpr uint64_t BytesInCall = 4 << 20;
  auto At = Places.begin();
  auto ReadSome = [&]() -> Expected<ByteStream::Bytes> {
    // Tiles in a row with one address are read in one call.
    TileSet Tiles;
    uint32_t Address = At->second;
    for (uint64_t Bytes = 0;
         At != Places.end() && At->second == Address && Bytes < BytesInCall;
         ++At, Bytes += Layout.Size) {
      if (Error E = Progress(At->first))
        return E;
      Tiles.insert(At->first);
    }
    return Dev.readMemory(Tiles, Address, Layout.Size);
  };
  return writeArray(Path, Name,
                    {Layout.Type.value_or(NumberType()),
                     getFileShape(Places.size()),
                     {Places.size() * Layout.Size, ReadSome}});
}
