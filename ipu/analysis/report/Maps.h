//===-- Maps.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_REPORT_MAPS_H
#define IPU_ANALYSIS_REPORT_MAPS_H

// Pictures of a device: its tiles' states, and a tile's memory.

#include "ipu/access/Device.h"
#include "ipu/analysis/values/MemoryLayout.h"
#include "llvm/Support/JSON.h"

namespace ipu {

/// A mark for each tile, laid out as the rows of the chip are.
class TileMap {
public:
  TileMap(Device &Dev, const TileSet &Tiles);

  /// It uses colour if \p OS does. Unless \p InFull, it folds the rows of a
  /// device that would not fit a screen.
  void print(llvm::raw_ostream &OS, bool InFull) const;
  llvm::json::Object toJSON() const;

private:
  struct Row {
    unsigned First;
    std::string Marks;
  };

  std::vector<Row> Rows;
  std::map<TileState, TileSet> States;
};

/// The memory of the tiles that have one program.
class MemoryMap {
public:
  /// One for each different program, in the order of their lowest tiles.
  static llvm::Expected<std::vector<MemoryMap>> survey(Device &Dev,
                                                       const TileSet &Tiles);

  const TileSet &tiles() const { return Tiles; }
  void print(llvm::raw_ostream &OS) const;
  llvm::json::Object toJSON() const;

  /// The same, with the largest variables and what each stopped tile is using.
  llvm::Expected<llvm::json::Object> toDetailedJSON(Device &Dev) const;

private:
  MemoryMap(const Architecture &Arch, const Image &Program,
            const TileSet &Tiles)
      : Arch(&Arch), Layout(Program, Tiles), Tiles(Tiles) {}

  llvm::Error measureStacks(Device &Dev);
  llvm::json::Object areaToJSON(const MemoryLayout::Area &A) const;
  TileSet getBanks(const MemoryLayout::Area &A) const;
  TileSet getRegions(const MemoryLayout::Area &A) const;

  const Architecture *Arch;
  MemoryLayout Layout;
  TileSet Tiles;
  /// The bytes that are now on each context's stack.
  using StackUse = std::array<uint32_t, NumContexts>;
  /// Of the tiles that are held.
  std::map<unsigned, StackUse> OfTiles;
  /// The most of any tile.
  StackUse InUse{};
};

} // namespace ipu

#endif // IPU_ANALYSIS_REPORT_MAPS_H
