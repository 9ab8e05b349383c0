//===-- SenderOrder.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_SENDERORDER_H
#define IPU_SIM_EXCHANGE_SENDERORDER_H

#include "llvm/ADT/BitVector.h"
#include <optional>
#include <vector>

namespace ipu::sim {

/// Chooses which of an IPU's tiles runs next in an exchange. A sender goes
/// before the tiles that wait for it, so that they can take long runs of words.
///
/// Tiles that wait for each other in a loop run in the direction of their data,
/// and each gets further than the one before. A long loop is soon done, and a
/// short one stays in the host's cache until it is.
class SenderOrder {
public:
  explicit SenderOrder(unsigned Tiles)
      : OnPath(Tiles), Finished(Tiles), Visited(Tiles) {}

  void add(unsigned Tile) { Starts.push_back(Tile); }

  /// Nothing once all that were added have gone as far as they can.
  std::optional<unsigned> next();
  /// That tile has run, and now waits for \p Sender, or cannot go on.
  void didRun(std::optional<unsigned> Sender);

  const llvm::BitVector &getVisited() const { return Visited; }

private:
  void push(unsigned Tile);
  void pop();

  std::vector<unsigned> Starts;
  /// Each waits for the one after it.
  std::vector<unsigned> Path;
  llvm::BitVector OnPath, Finished, Visited;
  /// Set on the way back along a loop, to the tile at which that began.
  std::optional<unsigned> LoopStart;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_SENDERORDER_H
