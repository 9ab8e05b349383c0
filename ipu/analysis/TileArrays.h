//===-- TileArrays.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_TILEARRAYS_H
#define IPU_ANALYSIS_TILEARRAYS_H

// Moves a global variable of many tiles to and from a file. A file whose name
// ends in .npy has a row for each tile, and any other holds their raw bytes.

#include "ipu/access/Device.h"
#include "ipu/analysis/Number.h"

namespace ipu {

/// One variable, as a set of tiles holds it.
class TileArray {
public:
  /// Fails unless every tile has \p Name, with one type and size, and that can
  /// be kept in \p Path.
  static llvm::Expected<TileArray> find(Device &Dev, const TileSet &Tiles,
                                        llvm::StringRef Name,
                                        llvm::StringRef Path);

  /// A raw file may also hold one tile's bytes, which every tile then gets.
  llvm::Error load() const;
  llvm::Error save() const;

  uint32_t getBytesPerTile() const { return Layout.Size; }

  struct VariableLayout {
    uint32_t Size = 0;
    /// Unset unless debug information shows an array of numbers, or a number.
    std::optional<NumberType> Type;
    std::vector<uint64_t> Shape;
  };

private:
  TileArray(Device &Dev, llvm::StringRef Name, llvm::StringRef Path)
      : Dev(Dev), Name(Name), Path(Path) {}

  bool isNumPy() const;
  std::vector<uint64_t> getFileShape() const;
  llvm::Expected<std::vector<uint8_t>> getRows(llvm::StringRef File) const;

  Device &Dev;
  std::string Name, Path;
  VariableLayout Layout;
  /// Each tile, in order, with the variable's address there.
  std::vector<std::pair<unsigned, uint32_t>> Places;
};

} // namespace ipu

#endif // IPU_ANALYSIS_TILEARRAYS_H
