//===-- ChipRun.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_CHIPRUN_H
#define IPU_ACCESS_CHIPRUN_H

#include "ipu/access/Device.h"
#include <map>

namespace ipu {

/// Takes each tile of a run to a place of its own, such as its next line.
class Goal {
public:
  virtual ~Goal() = default;

  virtual llvm::Error start(const TileSet &Tiles) = 0;
  /// How \p Tile is to go on. \p Free would let all its contexts run.
  virtual RunPlan plan(unsigned Tile, RunPlan Free) = 0;
  /// Takes the reasons that are the goal's own out of a stop's \p Status. Once
  /// the tile has arrived, returns the mask of the contexts that have.
  virtual llvm::Expected<unsigned> review(unsigned Tile,
                                          TileStatus &Status) = 0;
  /// Takes whatever the goal needed off the tiles, which are stopped.
  virtual llvm::Error finish() = 0;
};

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
      Stopped,   ///< See Causes and Arrivals.
      Stalled,   ///< Those left wait for tiles that will never come.
      Cancelled, ///< cancelled() said so.
      AtStart,   ///< A run backwards has come to the start of history.
    } Kind = Ended;
    TileSet Causes;
    /// The contexts that have reached the goal, by tile.
    std::map<unsigned, unsigned> Arrivals;
  };

  virtual ~ChipRun() = default;

  /// Resumes those of \p Tiles that are stopped, and waits for them all.
  llvm::Expected<Result> run(const TileSet &Tiles, RunPlan Plan = {},
                             uint64_t SettleCycles = DefaultSettleCycles,
                             Goal *Wanted = nullptr);

protected:
  explicit ChipRun(Device &Dev) : Dev(Dev) {}

  /// Takes the device's events, and returns the tiles that have stopped.
  virtual TileSet takeStops() = 0;

  /// Whether a tile's reason to stop counts. If not, the tile goes on.
  virtual bool wantsStop(unsigned Tile, const TileStatus &Status) {
    return true;
  }

  virtual bool cancelled() = 0;

  /// Comes before each epoch, and after every review of the one before.
  virtual void willAdvance() {}

  Device &Dev;

private:
  llvm::Error resume(const TileSet &Tiles, RunPlan Plan);
  llvm::Error runToStop(TileSet Due, RunPlan Plan, uint64_t SettleCycles);
  /// Sorts out new stops, and returns the tiles whose stop did not count.
  llvm::Expected<TileSet> reviewStops();

  Goal *Destination = nullptr;
  TileSet Running;
  Result Outcome;
};

/// Makes stopped tiles forget reasons that did not count, without moving them.
llvm::Error dismissStops(Device &Dev, const TileSet &Tiles);

} // namespace ipu

#endif // IPU_ACCESS_CHIPRUN_H
