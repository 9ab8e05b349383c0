//===-- Snapshots.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_HISTORY_SNAPSHOTS_H
#define IPU_SIM_HISTORY_SNAPSHOTS_H

#include "ipu/access/HistoryEvents.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>

namespace ipu::sim {

class Tile;

/// Null for a tile as it was loaded, which needs no copy.
using Snapshot = std::shared_ptr<const Tile>;

Snapshot takeSnapshot(Tile &T);
Position getPosition(const Snapshot &S);
/// The memory that \p Copy takes, beyond what it shares with \p Other.
uint64_t getBytesNotIn(const Tile &Copy, const Tile &Other);

/// Snapshots of all tiles at once, oldest first. History starts at the first.
class Snapshots {
public:
  using Tiles = llvm::ArrayRef<std::unique_ptr<Tile>>;

  /// A guess, for before one has been taken.
  static constexpr uint64_t TypicalBytes = 24 << 10;

  void clear() { Rounds.clear(); }
  size_t size() const { return Rounds.size(); }
  /// What they keep in memory, beyond what the tiles do.
  uint64_t getBytes(Tiles Now) const;
  /// The tiles' old data that the first would keep, were it the only one.
  uint64_t getDataOfFirst(Tiles Now) const {
    return getDataNotIn(Rounds.front(), Now);
  }

  /// \p Time says how long it took to get here. Returns the bytes that it adds.
  uint64_t add(Tiles Now, double Time);
  /// Replaces all with one of the tiles as they are, even those in the past.
  void restart(Tiles Now, double Time);
  /// Makes the tile start afresh.
  void forget(unsigned Number);

  const Snapshot &getFirst(unsigned Number) const {
    return Rounds.front().OfTile[Number];
  }
  /// The latest that \p IsEarly accepts, or else the first.
  const Snapshot &find(unsigned Number,
                       llvm::function_ref<bool(Position)> IsEarly) const;

  /// Drops the one that will be least missed, which is never the first.
  void thin();
  void dropFirst() { erase(0); }
  /// Drops those in which the tile is beyond \p Last.
  void dropAfter(unsigned Number, const Position &Last);

private:
  struct Round {
    double Time;
    std::vector<Snapshot> OfTile;
    /// Of what the next does not share. The last has its data measured afresh.
    uint64_t Bytes = 0;
  };

  static uint64_t getDataNotIn(const Round &R, Tiles Now);
  void erase(size_t Index);
  void measure(size_t Index);

  std::vector<Round> Rounds;
};

} // namespace ipu::sim

#endif // IPU_SIM_HISTORY_SNAPSHOTS_H
