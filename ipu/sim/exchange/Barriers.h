//===-- Barriers.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_BARRIERS_H
#define IPU_SIM_EXCHANGE_BARRIERS_H

#include "ipu/access/Ranks.h"
#include "ipu/arch/Machine.h"
#include "llvm/ADT/BitVector.h"
#include <array>
#include <memory>
#include <optional>
#include <vector>

namespace ipu::sim {

class Tile;

/// Knows when a barrier is complete, by counting the tiles in each stance.
/// INTERNAL spans one IPU; the higher zones span the device.
class Barriers {
public:
  /// What the tiles of one IPU, or of several, bring to a barrier.
  struct Standing {
    /// The median is then that of the samples, so that IPUs need not send each
    /// other every tile's cycle.
    static Standing combine(llvm::ArrayRef<Standing> OfIPUs);

    bool endsInternalBarrier() const;
    bool endsDeviceBarrier() const;

    /// A bit for each that some tile has. If one is busy, the rest is not set.
    unsigned Stances = 0;
    unsigned Members = 0;
    /// The cycles in which the last of them came, and the median one.
    uint64_t Last = 0, Median = 0;
    bool Consensus = true;
    /// The cycles of some that are evenly spread, in the order of arrival.
    llvm::SmallVector<uint64_t, 0> Sample = {};
  };

  Barriers(llvm::ArrayRef<std::unique_ptr<Tile>> Tiles, unsigned TilesPerIPU);

  /// Must follow any change to the tile.
  void update(unsigned Number);

  /// The IPUs whose barrier is complete, and is no other IPU's concern.
  const llvm::BitVector &getComplete() const { return Complete; }
  const Standing &getStanding(unsigned IPU);
  /// The tiles that have programs.
  std::vector<unsigned> getMembers(unsigned IPU) const;

  /// Learns where the tiles of the other ranks stand, for getMissing.
  void shareStances(Ranks &Team);
  /// The tiles that hold up the barrier of \p Zone for the tile \p Number.
  std::vector<unsigned> getMissing(unsigned Number, SyncZone Zone) const;

private:
  /// A tile that has joined a barrier has the number of its zone, 3 to 7.
  enum Stance : uint8_t {
    Busy,
    /// Answers barriers by `sans`.
    Answering,
    /// The same, and is blocked until some have passed.
    AnsweringAndWaiting,
    NoProgram = 8,
  };

  struct Tally {
    std::array<unsigned, NoProgram + 1> Counts = {};
    unsigned Stances = 0;
    /// Empty if a tile has changed since it was worked out.
    std::optional<Standing> Known;
  };

  static constexpr Stance getJoined(SyncZone Zone) {
    return Stance(unsigned(Zone) % 8);
  }
  static Stance getStance(const Tile *T);

  const llvm::ArrayRef<std::unique_ptr<Tile>> Tiles;
  const unsigned TilesPerIPU;
  std::vector<Stance> Stances;
  std::vector<Tally> InIPU;
  llvm::BitVector Complete;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_BARRIERS_H
