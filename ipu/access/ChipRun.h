//===-- ChipRun.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CHIPRUN_H
#define IPU_ACCESS_CHIPRUN_H

#include "ipu/access/Device.h"

namespace ipu {

/// Runs tiles together until the chip as a whole stops. The same program and
/// calls always give the same stop.
class ChipRun {
public:
  /// After the first stop, the cycles in which other tiles may stop, end or
  /// reach a barrier before they are interrupted.
  static constexpr uint64_t DefaultSettleCycles = 100000;

  struct Result {
    enum {
      Ended,     ///< Every tile has exited.
      Stopped,   ///< See Causes.
      Stalled,   ///< Those left wait for tiles that will never come.
      Cancelled, ///< cancelled() said so.
    } Kind = Ended;
    TileSet Causes;
  };

  virtual ~ChipRun() = default;

  /// Resumes those of \p Tiles that are stopped, and waits for them all.
  llvm::Expected<Result> run(const TileSet &Tiles, RunPlan Plan = {},
                             uint64_t SettleCycles = DefaultSettleCycles);

protected:
  explicit ChipRun(Device &Dev) : Dev(Dev) {}

  /// Takes the device's events, and returns the tiles that have stopped.
  virtual TileSet takeStops() = 0;

  /// Whether a tile's reason to stop counts. If not, the tile goes on.
  virtual bool wantsStop(unsigned Tile) { return true; }

  virtual bool cancelled() = 0;

  Device &Dev;

private:
  /// Sorts out new stops, and returns the tiles whose stop did not count.
  llvm::Expected<TileSet> reviewStops();

  TileSet Running;
  TileSet Causes;
};

} // namespace ipu

#endif // IPU_ACCESS_CHIPRUN_H
