//===-- ReverseRun.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ACCESS_REVERSERUN_H
#define IPU_ACCESS_REVERSERUN_H

#include "ipu/access/ChipRun.h"
#include "ipu/access/History.h"
#include <deque>
#include <queue>

namespace ipu {

/// Takes a device back to the latest hit that counts, as ChipRun takes it
/// forward to the first.
class ReverseRun {
public:
  /// Whether the reasons of a tile that has been taken to a hit count.
  using Judge = llvm::function_ref<bool(unsigned Tile, const TileStatus &)>;
  /// Hears how far back the search has come, and returns whether to give up.
  using Monitor = llvm::function_ref<bool(uint64_t Cycle)>;

  ReverseRun(Device &Dev, Judge WantsStop, Monitor Cancelled)
      : Dev(Dev), Hist(*Dev.history()), WantsStop(WantsStop),
        Cancelled(Cancelled) {}

  /// Heeds the breaks of \p Tiles, and goes no further than \p Destination on
  /// the tile \p Lead, or than the start of history.
  ///
  /// Once one tile has stopped, each of the others goes on to a hit of its own,
  /// if it has one within \p SettleCycles and since its last barrier.
  llvm::Expected<ChipRun::Result> run(const TileSet &Tiles, unsigned Lead,
                                      std::optional<HistoryEvent> Destination,
                                      uint64_t SettleCycles);

private:
  struct Seeker {
    HistorySearch Search;
    /// Latest first.
    std::deque<HistoryEvent> Hits = {};

    bool needsSearch() const;
    /// No hit that has yet to be judged is later.
    const Position &next() const;
    std::vector<HistoryEvent> takeHits();
  };
  using InRange = llvm::function_ref<bool(unsigned Tile, const Position &)>;

  void enqueue(unsigned Tile);
  unsigned nextTile() const { return -std::get<int>(Queue.top()); }
  bool goesOn() const {
    return !Queue.empty() && !Cancelled(std::get<Moment>(Queue.top()).Cycle);
  }
  llvm::Error searchMore(InRange Wanted);
  /// Judges hits until one counts, and returns them with its tile at the first.
  llvm::Expected<std::vector<HistoryEvent>> findStop(InRange Wanted);
  llvm::Error settle(uint64_t SettleCycles);

  Device &Dev;
  History &Hist;
  const Judge WantsStop;
  const Monitor Cancelled;

  std::map<unsigned, Seeker> Seekers;
  /// The lead comes before other tiles of the same moment, and then the lowest.
  std::priority_queue<std::tuple<Moment, bool, int>> Queue;
  unsigned Lead = 0, Judged = 0;
  TileSet Dismissed;
  ChipRun::Result Outcome;
};

} // namespace ipu

#endif // IPU_ACCESS_REVERSERUN_H
