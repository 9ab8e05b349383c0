//===-- TileArrays.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_ARRAYS_TILEARRAYS_H
#define IPU_ANALYSIS_ARRAYS_TILEARRAYS_H

// Moves a variable of many tiles to and from a file. One of NumPy's has a
// row for each tile, and any other holds their raw bytes.

#include "ipu/access/Device.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/analysis/arrays/TileValue.h"
#include "ipu/analysis/values/GlobalVariable.h"
#include <map>

namespace ipu {

/// A global variable, a path from one such as `grid.rows[2]`, or the elements
/// of a container, as a set of tiles holds it.
class TileArray {
public:
  /// Hears of each tile before it is worked on, and may cancel with an error.
  using Monitor = llvm::function_ref<llvm::Error(unsigned Tile)>;
  /// Evaluates a name that takes more than the globals, such as a local's.
  using Evaluator =
      llvm::function_ref<llvm::Expected<TileValue>(unsigned Tile)>;

  /// It has no tile yet.
  TileArray(Device &Dev, llvm::StringRef Name, llvm::StringRef Path)
      : Dev(Dev), Name(Name), Path(Path) {}

  /// Fails unless every tile has \p Name, with one type and size, and that can
  /// be kept in \p Path.
  static llvm::Expected<TileArray> find(Device &Dev, const TileSet &Tiles,
                                        llvm::StringRef Name,
                                        llvm::StringRef Path,
                                        Evaluator Evaluate = nullptr);
  /// The same for one more tile, as that is now.
  llvm::Error add(unsigned Tile, Evaluator Evaluate = nullptr);
  bool has(unsigned Tile) const { return Places.count(Tile); }
  /// Whether it is a whole global that holds its own data, in the program of
  /// \p Tile. Anything else exists only between constructors and destructors.
  /// Fails if it cannot be found without an Evaluator, at any time.
  llvm::Expected<bool> isPlainGlobal(unsigned Tile);
  /// Whether its initialiser may overwrite what was loaded at the start, in any
  /// program in which it has been looked up.
  bool isConstructed() const;

  /// The file has a row for each of \p Rows, which include the array's tiles. A
  /// raw file may also hold one row, which every tile then gets. If the file
  /// has a checksum, \p Progress hears of each tile twice.
  llvm::Error load(const TileSet &Rows, Monitor Progress) const;
  llvm::Error save(Monitor Progress) const;

  /// These are for tiles that come to the right moment one by one, and so hold
  /// the whole file in memory. The first adds \p Tile and loads it. The second
  /// adds it, and keeps its data for save().
  /// @{
  llvm::Error loadNow(unsigned Tile, const TileSet &Rows);
  llvm::Error keepNow(unsigned Tile);
  /// @}

  llvm::StringRef getName() const { return Name; }
  llvm::StringRef getPath() const { return Path; }
  uint32_t getBytesPerTile() const { return Layout.Size; }

private:
  /// What one program says of the name.
  struct Lookup {
    /// Set for a plain global, and otherwise the index is.
    std::optional<TileValue> Plain;
    std::unique_ptr<VariableIndex> Index;
    /// Set for a container that is a whole global.
    std::optional<GlobalVariable> Whole;
    /// Set for a path that names only globals.
    std::optional<QuickExpression> Path;
    llvm::StringRef WhyFolded;
    bool IsConstructed = false;
    /// Why it is none of those.
    std::string Failure;
  };

  Lookup lookUp(const Image &Program) const;
  llvm::Expected<Lookup &> getLookup(unsigned Tile);
  llvm::Expected<TileValue> findValue(unsigned Tile, Evaluator Evaluate);
  llvm::Error checkCanLoad() const;
  std::vector<uint64_t> getFileShape(uint64_t Rows) const;
  llvm::Error checkFits(const NumPyArray &File, uint64_t Rows) const;
  llvm::Error readRows(
      const TileSet &Rows,
      llvm::function_ref<llvm::Error(unsigned Tile, llvm::ArrayRef<uint8_t>)>
          Use) const;

  Device &Dev;
  std::string Name, Path;
  /// As the first tile has it, but folded if any tile's may be.
  TileValue Layout;
  std::map<const Image *, Lookup> Lookups;
  /// The variable's address on each tile.
  std::map<unsigned, uint32_t> Places;
  /// The rows that are not to be read from tiles.
  std::map<unsigned, std::vector<uint8_t>> Kept;
  /// The rows that loadNow has yet to load.
  std::map<unsigned, std::vector<uint8_t>> Pending;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_TILEARRAYS_H
