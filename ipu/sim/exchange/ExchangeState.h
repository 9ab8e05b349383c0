//===-- ExchangeState.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_EXCHANGESTATE_H
#define IPU_SIM_EXCHANGE_EXCHANGESTATE_H

#include "ipu/sim/exchange/Exchange.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::sim {

class ForeignLogs;

/// The parts of $INCOMING_MUX: a tile, and how many IPUs further on it is.
constexpr BitField MuxTile{0, 16}, MuxDistance{16, 16};

/// A supervisor instruction that lasts several cycles.
struct Transfer {
  uint32_t Cycles = 0;
  /// The instruction's size in bytes.
  uint8_t Size = 4;
  /// Whether each cycle sends an item, as $EXCHANGE_CTL says.
  bool Sends = false;
  /// The index and value of a register to write in the last cycle.
  std::optional<std::pair<unsigned, uint32_t>> FinalWrite;
};

/// A tile's dealings with the others: its barriers, and the words that it sends
/// and receives.
struct ExchangeState {
  /// The tiles of the device, null where never used.
  llvm::ArrayRef<std::unique_ptr<Tile>> Peers;
  /// Those of its own IPU are the TilesPerIPU from FirstOfIPU on.
  unsigned FirstOfIPU = 0, TilesPerIPU = 0;
  /// All that it may know of the others.
  const ForeignLogs *Foreign = nullptr;
  /// Whether it may take short cuts, which tests compare with the long way.
  bool MovesRuns = true;
  SendLog Sent;
  /// What other IPUs see instead, once this one has passed a barrier of its own
  /// since the device's last. Their tiles may be far behind.
  std::optional<SendLog> SentAbroad;
  /// The second word of each 64-bit item. The first is in Sent.
  SendLog SentUpper;
  Receiver Input;
  /// What its partner sees of Input.PairMux.
  PairMuxLog ShownPairMux;
  Transfer Moving;
  /// Waits for a sender. Whoever owns the tile clears this.
  bool Stalled = false;
  /// The supervisor has faulted or asked to exit, and so will send no more.
  bool HasEnded = false;

  /// Whether its latest barrier was one for traffic with the outside.
  bool SyncedExternally = false;
  /// The cycle of the latest `sync`, or start of a worker.
  uint64_t WaitBegan = 0;
  /// The first cycle after the latest exit of a worker.
  uint64_t WorkersEnd = 0;
  /// The cycle of the latest `sans` or answered barrier, and LC at the `sans`.
  uint64_t AnswerCycle = 0;
  bool Answer = false;

  /// Since its owner last looked: whether it has sent words that must be meant
  /// for someone, and the tiles from which it has received any.
  bool HasAddressedWords = false;
  llvm::SmallVector<unsigned, 0> Senders;
};

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_EXCHANGESTATE_H
