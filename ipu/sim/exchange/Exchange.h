//===-- Exchange.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_EXCHANGE_H
#define IPU_SIM_EXCHANGE_EXCHANGE_H

// Data between tiles, which are numbered across IPUs. A sender logs each word
// with its cycle. A receiver reads that log, and waits, counting no cycles,
// when it needs a cycle that the sender has not reached. So the schedule holds
// however the tiles are stopped, stepped or spread over threads.

#include "ipu/image/Image.h"
#include "ipu/sim/core/Context.h"
#include "ipu/sim/exchange/Pairs.h"
#include "ipu/sim/exchange/SendLog.h"
#include <optional>
#include <vector>

namespace ipu::sim {

class Tile;

/// A tile of another IPU, and the cycles in which it sends what is wanted.
struct ForeignSender {
  unsigned Number;
  uint64_t Begin, End;
};

/// The input side of a tile.
class Receiver {
public:
  /// Points the mux at \p Source, or at no tile, in \p Cycle.
  void select(const Tile &Self, std::optional<unsigned> Source, uint64_t Cycle);
  /// The same for its pair, which is how 64-bit items come.
  void selectForPair(const Tile &Self, std::optional<unsigned> Source,
                     uint64_t Cycle);
  /// Starts or stops taking 64-bit items, by a write in \p Cycle.
  void setWide(bool IsWide, uint64_t Cycle);
  /// Whether it stores 64-bit items in \p Cycle, which it has yet to pass.
  bool isWide(uint64_t Cycle) const;

  /// Whether words may yet arrive.
  bool isListening() const { return !Windows.empty() || !WideSpans.empty(); }

  /// Stores the words that arrive before \p Self's present cycle. Returns false
  /// if it must wait for a sender.
  bool catchUp(Tile &Self);
  /// The same up to \p Cycle, at which a barrier ends, so that none is sending.
  void catchUpTo(Tile &Self, uint64_t Cycle) { take(Self, Cycle, AtBarrier); }
  /// Stores words ahead of time, up to \p Cycle, while nothing could tell: none
  /// faults, is watched or lands in \p InUse. Returns the cycle that it
  /// reached.
  uint64_t takeAhead(Tile &Self, uint64_t Cycle, Image::Range InUse) {
    return take(Self, Cycle, Ahead, InUse);
  }
  /// A cycle, up to \p Limit, before which the words that arrive are known
  /// already, and would do nothing but fill memory. It must have caught up.
  uint64_t findPlainEnd(const Tile &Self, uint64_t Limit) const;
  /// Accounts for \p Count words that a replay has stored, of which the last
  /// came in \p Cycle.
  void replay(Tile &Self, uint32_t Count, uint64_t Cycle);
  /// Takes it that nothing more arrives before \p Cycle.
  void skipTo(uint64_t Cycle);
  /// The sender for which catchUp would have to wait first, if any.
  std::optional<unsigned> getAwaited(const Tile &Self) const;
  /// For the words that it has yet to store, and that arrive before \p Cycle.
  llvm::SmallVector<ForeignSender, 2> findForeignSenders(const Tile &Self,
                                                         uint64_t Cycle) const;

  PairMuxLog PairMux;

private:
  enum Manner { Behind, AtBarrier, Ahead };

  /// The cycles in which words from one tile would be stored.
  struct Window {
    uint64_t Begin, End;
    unsigned Source;
    /// From the send to the store.
    unsigned Latency;
    SendControl Direction;
    SendLog::Cursor Place = {};
  };

  /// The cycles in which it stores 64-bit items. Those before Next are done.
  struct WideSpan {
    uint64_t Begin, Next, End;
  };

  /// These return the cycle before which they have dealt with everything.
  uint64_t take(Tile &Self, uint64_t Until, Manner How,
                Image::Range InUse = {});
  uint64_t takeWords(Tile &Self, uint64_t Until, Manner How,
                     Image::Range InUse);
  uint64_t takeItems(Tile &Self, uint64_t From, uint64_t Until, Manner How);
  Window findPairWindow(const Tile &Self, uint64_t From, Manner How) const;
  static size_t store(Tile &Self, const Window &W, SendLog::Run Sent,
                      Manner How, Image::Range InUse);

  /// Oldest first, without the cycles that have been dealt with.
  std::vector<Window> Windows;
  std::vector<WideSpan> WideSpans;
  /// A replay has stopped between the two words of an item.
  bool IsInItem = false;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_EXCHANGE_H
