//===-- Pairs.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A 64-bit item travels on the paths of two tiles, t and t xor 2, and both take
// it. Either sets the mux of the pair, and each chooses the cycles in which it
// stores such items by its own $INCOMING_FORMAT.

#ifndef IPU_SIM_EXCHANGE_PAIRS_H
#define IPU_SIM_EXCHANGE_PAIRS_H

#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace ipu::sim {

/// The bit in which the ids of a pair differ.
constexpr unsigned PartnerBit = 2;

/// One tile's writes to $INCOMING_MUXPAIR.
class PairMuxLog {
public:
  /// What a pair listens to, for the items that it stores from Begin to End.
  struct Choice {
    uint64_t Begin = 0, End = UINT64_MAX;
    std::optional<unsigned> Source = std::nullopt;
  };

  void add(uint64_t Begin, std::optional<unsigned> Source) {
    Choices.push_back({Begin, UINT64_MAX, Source});
  }
  /// Copies what \p Own has added since the last call.
  void follow(const PairMuxLog &Own);
  /// Drops what is over by \p Cycle.
  void trim(uint64_t Cycle);
  /// What holds in \p Cycle, by the writes of both tiles.
  static Choice find(const PairMuxLog &A, const PairMuxLog &B, uint64_t Cycle);

private:
  Choice find(uint64_t Cycle) const;

  std::vector<Choice> Choices;
  /// How many have been dropped from the front.
  size_t Dropped = 0;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_PAIRS_H
