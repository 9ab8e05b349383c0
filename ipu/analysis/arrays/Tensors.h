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

/// Consecutive elements of a variable, such as `m[2]` or `now[8:12]`.
struct TensorPart {
  unsigned Variable;
  uint64_t Begin, Count;
  std::vector<uint64_t> Shape;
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
  /// A name or `#N`, and subscripts of which the last may be a range.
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
