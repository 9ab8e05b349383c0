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
    size_t Size = File.Data.size();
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

Error TileArray::load(const TileSet &Rows,
                      function_ref<Error(unsigned)> Monitor) const {
  if (!Layout.WhyFolded.empty())
    return makeError("cannot load '{0}': it is {1}, so the compiler may have "
                     "built its value into the code; declare it without const "
                     "and static, or as volatile",
                     Name, Layout.WhyFolded);
  Expected<NumPyArray> File =
      readArray(Path, Name, uint64_t(Rows.size()) * Layout.Size);
  if (!File)
    return File.takeError();
  if (Error E = checkFits(*File, Rows.size()))
    return createFileError(Path, std::move(E));

  ArrayRef<uint8_t> Data = File->Data;
  for (auto [Row, Tile] : enumerate(Rows)) {
    auto Place = Places.find(Tile);
    if (Place == Places.end())
      continue;
    if (Error E = Monitor(Tile))
      return E;
    if (Error E = Dev.writeMemory(
            Tile, Place->second,
            Data.slice(Row * Layout.Size % Data.size(), Layout.Size)))
      return E;
  }
  return Error::success();
}

Error TileArray::save() const {
  NumPyArray Array{
      Layout.Type.value_or(NumberType()), getFileShape(Places.size()), {}};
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
  return writeArray(Path, Name, Array);
}
