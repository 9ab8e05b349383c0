//===-- NumberSummary.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H
#define IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H

#include "ipu/access/TileSet.h"
#include <map>

namespace ipu {

/// What stands out among numbers from many tiles.
struct NumberSummary {
  /// A value that lies far from the rest.
  struct Outlier {
    double Value;
    unsigned Tile;
    /// Which of the tile's numbers it is.
    size_t Index;
  };

  size_t Count = 0;
  /// Of the finite numbers. Min is above Max if there is none.
  double Min = 0, Max = -1;
  size_t NaNCount = 0, InfinityCount = 0;
  TileSet NaNTiles, InfinityTiles;
  /// The farthest number of each tile that has any far out, farthest first.
  std::vector<Outlier> Outliers;

  /// A number is far out when it is more than three times the width of the
  /// middle 90% beyond that.
  static NumberSummary
  of(const std::map<unsigned, std::vector<double>> &ByTile);
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H
