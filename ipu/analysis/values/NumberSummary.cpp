//===-- NumberSummary.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/values/NumberSummary.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace ipu;

static double getQuantile(std::vector<double> &Numbers, size_t Rank) {
  std::nth_element(Numbers.begin(), Numbers.begin() + Rank, Numbers.end());
  return Numbers[Rank];
}

NumberSummary
NumberSummary::of(const std::map<unsigned, std::vector<double>> &ByTile) {
  NumberSummary Summary;
  std::vector<double> Finite;
  for (const auto &[Tile, Numbers] : ByTile) {
    Summary.Count += Numbers.size();
    for (double Number : Numbers) {
      if (std::isfinite(Number)) {
        Finite.push_back(Number);
        continue;
      }
      ++(std::isnan(Number) ? Summary.NaNCount : Summary.InfinityCount);
      (std::isnan(Number) ? Summary.NaNTiles : Summary.InfinityTiles)
          .insert(Tile);
    }
  }
  if (Finite.empty())
    return Summary;

  size_t Last = Finite.size() - 1, Tail = (Last + 19) / 20;
  Summary.Min = getQuantile(Finite, 0);
  Summary.Max = getQuantile(Finite, Last);
  if (2 * Tail >= Last)
    return Summary;
  double Low = getQuantile(Finite, Tail),
         High = getQuantile(Finite, Last - Tail);
  auto Distance = [&](double Number) {
    return std::isfinite(Number) ? std::max(Low - Number, Number - High) : 0;
  };
  for (const auto &[Tile, Numbers] : ByTile) {
    auto Farthest = llvm::max_element(
        Numbers, [&](double A, double B) { return Distance(A) < Distance(B); });
    if (Farthest != Numbers.end() && Distance(*Farthest) > 3 * (High - Low))
      Summary.Outliers.push_back(
          {*Farthest, Tile, size_t(Farthest - Numbers.begin())});
  }
  llvm::sort(Summary.Outliers, [&](const Outlier &A, const Outlier &B) {
    return std::pair(-Distance(A.Value), A.Tile) <
           std::pair(-Distance(B.Value), B.Tile);
  });
  return Summary;
}
