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

void NumberSummarizer::sample(double Value) {
  if (Seen == Chosen)
    Samples.push_back(Value);
  if (++Seen != Stride)
    return;
  if (Samples.size() > MostSamples) {
    for (size_t Pair = 0; Pair != Samples.size() / 2; ++Pair)
      Samples[Pair] = Samples[2 * Pair + Random() % 2];
    Samples.resize(Samples.size() / 2);
    Stride *= 2;
  }
  Seen = 0;
  Chosen = Random() % Stride;
}

void NumberSummarizer::add(unsigned Tile, llvm::ArrayRef<Number> Numbers) {
  if (OfTiles.empty() || OfTiles.back().Least.Tile != Tile)
    OfTiles.push_back({{INFINITY, Tile, 0}, {-INFINITY, Tile, 0}, 0});
  Extremes Own = OfTiles.back();
  size_t NaNs = 0, Infinities = 0;
  for (const Number &N : Numbers) {
    double Value = N.toDouble();
    size_t Index = Own.Count++;
    if (!std::isfinite(Value)) {
      ++(std::isnan(Value) ? NaNs : Infinities);
      continue;
    }
    if (Value < Own.Least.Value)
      Own.Least = {Value, Tile, Index};
    if (Value > Own.Greatest.Value)
      Own.Greatest = {Value, Tile, Index};
    sample(Value);
  }
  OfTiles.back() = Own;
  Summary.Count += Numbers.size();
  Summary.NaNCount += NaNs;
  Summary.InfinityCount += Infinities;
  if (NaNs)
    Summary.NaNTiles.insert(Tile);
  if (Infinities)
    Summary.InfinityTiles.insert(Tile);
}

NumberSummary NumberSummarizer::finish() && {
  if (Samples.empty())
    return Summary;
  llvm::erase_if(OfTiles,
                 [](const Extremes &E) { return std::isinf(E.Least.Value); });
  Summary.Min = Summary.Max = Samples.front();
  for (const Extremes &Own : OfTiles) {
    Summary.Min = std::min(Summary.Min, Own.Least.Value);
    Summary.Max = std::max(Summary.Max, Own.Greatest.Value);
  }

  size_t Last = Samples.size() - 1, Tail = (Last + 19) / 20;
  if (2 * Tail >= Last)
    return Summary;
  double Low = getQuantile(Samples, Tail),
         High = getQuantile(Samples, Last - Tail);
  using Outlier = NumberSummary::Outlier;
  auto Distance = [&](const Outlier &O) {
    return std::max(Low - O.Value, O.Value - High);
  };
  auto IsFarther = [&](const Outlier &A, const Outlier &B) {
    return std::tuple(-Distance(A), A.Tile, A.Index) <
           std::tuple(-Distance(B), B.Tile, B.Index);
  };
  for (const Extremes &Own : OfTiles)
    if (const Outlier &Farthest = std::min(Own.Least, Own.Greatest, IsFarther);
        Distance(Farthest) > 3 * (High - Low))
      Summary.Outliers.push_back(Farthest);
  llvm::sort(Summary.Outliers, IsFarther);
  return Summary;
}
