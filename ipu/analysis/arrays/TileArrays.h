//===-- TileArrays.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_TILEARRAYS_H
#define IPU_ANALYSIS_ARRAYS_TILEARRAYS_H

// Moves a global variable of many tiles to and from a file. One of NumPy's has
// a row for each tile, and any other holds their raw bytes.

#include "ipu/access/Device.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/analysis/values/GlobalVariable.h"
#include <map>

namespace ipu {

/// One variable, as a set of tiles holds it.
class TileArray {
public:
  /// Hears of each tile before it is worked on, and may cancel with an error.
  using Monitor = llvm::function_ref<llvm::Error(unsigned Tile)>;

  /// Fails unless every tile has \p Name, with one type and size, and that can
  /// be kept in \p Path.
  static llvm::Expected<TileArray> find(Device &Dev, const TileSet &Tiles,
                                        llvm::StringRef Name,
                                        llvm::StringRef Path);

  /// The file has a row for each of \p Rows, which include the array's tiles. A
  /// raw file may also hold one row, which every tile then gets. If the file
  /// has a checksum, \p Progress hears of each tile twice.
  llvm::Error load(const TileSet &Rows, Monitor Progress) const;
  llvm::Error save(Monitor Progress) const;

  llvm::StringRef getName() const { return Name; }
  llvm::StringRef getPath() const { return Path; }
  uint32_t getBytesPerTile() const { return Layout.Size; }

private:
  TileArray(Device &Dev, llvm::StringRef Name, llvm::StringRef Path)
      : Dev(Dev), Name(Name), Path(Path) {}

  std::vector<uint64_t> getFileShape(uint64_t Rows) const;
  llvm::Error checkFits(const NumPyArray &File, uint64_t Rows) const;
  llvm::Error readRows(
      const TileSet &Rows, Monitor Progress,
      llvm::function_ref<llvm::Error(unsigned Tile, llvm::ArrayRef<uint8_t>)>
          Use) const;

  Device &Dev;
  std::string Name, Path;
  /// As the first tile has it, but folded if any tile's may be.
  GlobalVariable Layout;
  /// The variable's address on each tile.
  std::map<unsigned, uint32_t> Places;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_TILEARRAYS_H
