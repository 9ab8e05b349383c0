//===-- Tensors.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The variables of a Poplar graph, as wholes, whichever tiles hold them.

#ifndef IPU_ANALYSIS_ARRAYS_TENSORS_H
#define IPU_ANALYSIS_ARRAYS_TENSORS_H

#include "ipu/access/Device.h"
#include "ipu/analysis/arrays/NumPyFile.h"
#include "ipu/image/GraphMap.h"

namespace ipu {

/// Elements of a variable, such as `m[2]`, `now[8:12]` or `m[1:3][0]`.
struct TensorPart {
  unsigned Variable;
  /// Its elements are in runs of this length, which have these first indices.
  uint64_t RunLength;
  std::vector<uint64_t> Runs;
  std::vector<uint64_t> Shape;

  uint64_t size() const { return RunLength * Runs.size(); }
  /// Where in the variable its element \p Index is.
  uint64_t getIndex(uint64_t Index) const {
    return Runs[Index / RunLength] + Index % RunLength;
  }
};

class GraphTensors {
public:
  /// Some of a part's bytes, on one tile.
  struct Piece {
    unsigned Tile;
    uint32_t Address, Size;
    /// Of its first element, in the whole variable.
    uint64_t Index;
  };

  /// Those of the replica that has \p Tile. Fails unless that runs a graph.
  static llvm::Expected<GraphTensors> open(Device &Dev, unsigned Tile);

  const GraphMap &getGraph() const { return *Graph; }
  /// Empty for a variable that no program uses.
  TileSet getTiles(unsigned Variable) const;

  /// Whether \p Text starts with the name of a variable, and has only
  /// subscripts after it.
  bool isNamed(llvm::StringRef Text) const;
  /// A name or `#N`, and an index or a range for each of its first dimensions.
  llvm::Expected<TensorPart> find(llvm::StringRef Text) const;
  /// In the order of the elements.
  llvm::Expected<std::vector<Piece>> locate(const TensorPart &Part) const;
  /// Its data comes from the device as it is read, and so needs this object.
  llvm::Expected<NumPyArray> read(const TensorPart &Part) const;

private:
  GraphTensors(Device &Dev, std::shared_ptr<const Image> Program,
               unsigned FirstTile);

  /// Those with the longest name that \p Text can start with, which is then
  /// taken off it.
  std::vector<unsigned> takeName(llvm::StringRef &Text) const;

  Device *Dev;
  std::shared_ptr<const Image> Program;
  const GraphMap *Graph;
  /// By variable, and then by index.
  std::vector<std::vector<Piece>> Pieces;
};

} // namespace ipu

#endif // IPU_ANALYSIS_ARRAYS_TENSORS_H
