//===-- Round.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_POD_ROUND_H
#define IPU_SIM_POD_ROUND_H

#include "ipu/sim/exchange/SenderOrder.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include <memory>

namespace ipu::sim {

class DeviceHistory;
class Tile;

/// The work between two visits to the barriers, as jobs that share nothing. It
/// can pause and go on with no effect on its result.
///
/// In most rounds a job is a tile. Tiles in an exchange run only some tens of
/// cycles ahead of their senders, so they have rounds of their own. There a job
/// is an IPU, whose tiles run one by one and publish at once.
class Round {
public:
  struct Device {
    llvm::ArrayRef<std::unique_ptr<Tile>> Tiles;
    unsigned TilesPerIPU;
    DeviceHistory &Hist;
    uint64_t Epoch, EpochCycles;
  };

  /// Takes those of \p Runnable that have budget left in the epoch.
  Round(Device Whole, const llvm::BitVector &Runnable);

  size_t countJobs() const { return Jobs.size(); }
  bool isOfExchanges() const { return !Orders.empty(); }
  /// Does what is left of a job, unless \p MustPause says otherwise.
  void run(size_t Index, llvm::function_ref<bool()> MustPause);
  bool isDone() const;

  /// The tiles that may have changed, in rising order.
  std::vector<unsigned> getTiles() const;
  /// Whether one of those has been given any time.
  bool hasRun(unsigned Number) const {
    return !isOfExchanges() || HasRun[Number];
  }
  /// Roughly what it has cost, in instructions.
  uint64_t getWork() const;
  bool hasEndedStall() const;

private:
  struct Job {
    /// The tile, or the first of the IPU.
    unsigned Number;
    bool IsDone = false, HasEndedStall = false;
    uint64_t Retired = 0;
  };

  bool isDue(Tile &T) const;
  void runTile(Job &Owner, unsigned Number);
  std::optional<unsigned> runExchange(Job &Owner, unsigned Number);

  const Device Whole;

  std::vector<Job> Jobs;
  /// One for each job, or none.
  std::vector<SenderOrder> Orders;
  /// By tile, if there are orders.
  std::vector<char> HasRun;
};

} // namespace ipu::sim

#endif // IPU_SIM_POD_ROUND_H
