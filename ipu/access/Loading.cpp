//===-- Loading.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/Loading.h"
#include "llvm/ADT/DenseMap.h"

using namespace ipu;
using namespace llvm;

static std::vector<ImageGroup>
groupBy(const TileSet &Tiles,
        function_ref<std::shared_ptr<const Image>(unsigned Tile)> ImageOf) {
  std::vector<ImageGroup> Groups;
  DenseMap<const Image *, size_t> Places;
  for (unsigned Tile : Tiles) {
    std::shared_ptr<const Image> Code = ImageOf(Tile);
    if (!Code)
      continue;
    auto [Place, IsNew] = Places.try_emplace(Code.get(), Groups.size());
    if (IsNew)
      Groups.push_back({Code, {}});
    Groups[Place->second].Tiles.insert(Tile);
  }
  return Groups;
}

std::vector<ImageGroup> ipu::groupByImage(const TileSet &Tiles, Device &Dev) {
  return groupBy(Tiles, [&](unsigned Tile) { return Dev.program(Tile); });
}

std::vector<ImageGroup> ipu::groupByImage(const TileSet &Tiles,
                                          const Program &P) {
  return groupBy(Tiles, [&](unsigned Tile) { return P.getImage(Tile); });
}

TileSet ipu::getTilesWithImages(const Program &P, const TileSet &Tiles) {
  TileSet Found;
  for (unsigned Tile : Tiles)
    if (P.getImage(Tile))
      Found.insert(Tile);
  return Found;
}

Error ipu::loadProgram(Device &Dev, const TileSet &Tiles, const Program &P,
                       const std::vector<std::string> &Arguments,
                       function_ref<Error(unsigned Tile)> Monitor) {
  // These take about a tenth of a second.
  constexpr unsigned MostAtOnce = 2048;
  for (auto &[Code, Left] : groupByImage(Tiles, P))
    while (!Left.empty()) {
      unsigned First = Left.front();
      TileSet Some = Left & TileSet::range(First, First + MostAtOnce);
      if (Error E = Monitor ? Monitor(First) : Error::success())
        return E;
      if (Error E = Dev.load(Some, Code, Arguments))
        return E;
      Left -= Some;
    }
  return Error::success();
}

Error ipu::adoptProgram(Device &Dev, const TileSet &Tiles, const Program &P) {
  for (const ImageGroup &Group : groupByImage(Tiles, P))
    if (Error E = Dev.adopt(Group.Tiles, Group.Code))
      return E;
  return Error::success();
}
