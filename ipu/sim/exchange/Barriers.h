//===-- Barriers.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_BARRIERS_H
#define IPU_SIM_EXCHANGE_BARRIERS_H

#include "ipu/arch/Machine.h"
#include "llvm/ADT/BitVector.h"
#include <array>
#include <optional>
#include <vector>

namespace ipu::sim {

class Tile;

/// Knows when a barrier is complete, by counting the tiles in each stance.
/// INTERNAL spans one IPU; the higher zones span the device.
class Barriers {
public:
  Barriers(unsigned IPUs, unsigned TilesPerIPU);

  /// Notes where \p T, the tile with this \p Number, now stands.
  void update(unsigned Number, const Tile &T);
  /// The tiles with programs in a barrier that is complete, if there is one.
  /// They must be updated before the next call.
  std::vector<unsigned> findComplete();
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
  using Counts = std::array<unsigned, NoProgram + 1>;

  static Stance getJoined(SyncZone Zone) { return Stance(unsigned(Zone) % 8); }
  static Stance getStance(const Tile &T);
  static bool isComplete(const Counts &Tiles, Stance Waiting);
  std::vector<unsigned> getMembers(unsigned Begin, unsigned End) const;

  unsigned TilesPerIPU;
  std::vector<Stance> Stances;
  llvm::BitVector HasProgram;
  std::vector<Counts> InIPU;
  Counts InDevice{};
  bool HasChanged = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_BARRIERS_H
