//===-- NumberSummary.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H
#define IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H

#include "ipu/access/TileSet.h"
#include "ipu/support/Number.h"
#include <random>
#include <vector>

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
};

/// Makes a summary in one pass, and keeps only a sample of the numbers.
class NumberSummarizer {
public:
  /// Up to this many numbers, the middle 90% is exact.
  static constexpr size_t MostSamples = 1 << 20;

  /// A tile's numbers must come together.
  void add(unsigned Tile, llvm::ArrayRef<Number> Numbers);

  /// A number is far out when it is more than three times the width of the
  /// middle 90% beyond that.
  NumberSummary finish() &&;

private:
  /// Only these can be a tile's farthest number.
  struct Extremes {
    NumberSummary::Outlier Least, Greatest;
    size_t Count;
  };

  void sample(double Value);

  NumberSummary Summary;
  std::vector<Extremes> OfTiles;
  /// One of every Stride finite numbers. It is chosen at random, since a fixed
  /// one could fall in step with the rows of an array.
  std::vector<double> Samples;
  size_t Stride = 1, Chosen = 0, Seen = 0;
  std::mt19937 Random;
};

} // namespace ipu

#endif // IPU_ANALYSIS_VALUES_NUMBERSUMMARY_H
