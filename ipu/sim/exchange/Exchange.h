//===-- Exchange.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_EXCHANGE_H
#define IPU_SIM_EXCHANGE_EXCHANGE_H

// Data between the tiles of one IPU. A sender logs each word with its cycle. A
// receiver reads that log, and waits, counting no cycles, when it needs a cycle
// that the sender has not reached. So the schedule holds however the tiles are
// stopped, stepped or spread over threads.

#include "ipu/sim/check/Checks.h"
#include "ipu/sim/core/Context.h"
#include <optional>
#include <vector>

namespace ipu::sim {

class Tile;

/// The bits of the last operand of a send.
enum SendControl : uint8_t { SendEast = 1, SendWest = 2, Send64 = 4 };

/// What a tile has sent. Other tiles see only what has been published, which
/// happens while no tile runs.
class SendLog {
public:
  struct Item {
    uint64_t Cycle;
    uint32_t Word;
    uint32_t Address : 24;
    uint32_t Control : 8;
    std::shared_ptr<const SentShadow> Shadow;
  };

  void add(Item Sent) {
    QuietSince = Sent.Cycle + 1;
    Unpublished.push_back(std::move(Sent));
  }
  /// Promises that nothing more will be sent before the cycle \p NewHorizon.
  /// Returns false if the log was full and has lost old items.
  bool publish(uint64_t NewHorizon);
  /// Drops what has arrived everywhere by \p Cycle.
  void trim(uint64_t Cycle);

  uint64_t getHorizon() const { return Horizon; }
  /// The cycle after that of the last item.
  uint64_t getQuietSince() const { return QuietSince; }
  bool isEmpty() const { return Items.empty(); }
  size_t getBytes() const { return Items.size() * sizeof(Item); }
  /// The first item sent in \p Cycle or later.
  const Item *findFrom(uint64_t Cycle) const;

private:
  std::vector<Item> Items, Unpublished;
  uint64_t Horizon = UINT64_MAX, QuietSince = 0;
};

/// The input side of a tile.
class Receiver {
public:
  /// Points the mux at \p Source, or at no tile, in \p Cycle.
  void select(const Tile &Self, std::optional<unsigned> Source, uint64_t Cycle);
  /// Whether words may yet arrive.
  bool isListening() const { return !Windows.empty(); }

  /// Stores the words that arrive before \p Self's present cycle. Returns false
  /// if it must wait for a sender.
  bool catchUp(Tile &Self);
  /// The same up to \p Cycle, at which a barrier ends, so that none is sending.
  void catchUpTo(Tile &Self, uint64_t Cycle) { take(Self, Cycle, true); }
  /// Accounts for a word that a replay has stored, which came in \p Cycle.
  void replay(Tile &Self, uint64_t Cycle);
  /// Takes it that nothing more arrives before \p Cycle.
  void skipTo(uint64_t Cycle);
  /// The sender for which catchUp would have to wait first, if any.
  std::optional<unsigned> getAwaited(const Tile &Self) const;

private:
  bool take(Tile &Self, uint64_t Until, bool Force);

  /// The cycles in which words from one tile would be stored.
  struct Window {
    uint64_t Begin, End;
    unsigned Source;
    /// From the send to the store.
    unsigned Latency;
    SendControl Direction;
  };

  /// Oldest first, without the cycles that have been dealt with.
  std::vector<Window> Windows;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_EXCHANGE_H
