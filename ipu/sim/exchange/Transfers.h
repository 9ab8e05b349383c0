//===-- Transfers.h ---------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_TRANSFERS_H
#define IPU_SIM_EXCHANGE_TRANSFERS_H

// What a tile does in an exchange. A send or a delay is not fetched again once
// it has been issued, and the PC stays on it until it retires.

#include "ipu/sim/core/Tile.h"

namespace ipu::sim {

void beginTransfer(Tile &T, Transfer New);
/// Carries out one cycle of it.
void continueTransfer(Tile &T);
/// The cycles of it that could pass at once: all but the last, if no context
/// would issue in them.
uint32_t countQuietCycles(const Tile &T);
/// The memory that the next \p Cycles of it read, if that is one stretch.
std::optional<Image::Range> findSource(const Tile &T, uint32_t Cycles);
/// Lets quiet cycles pass, up to \p Limit. A tile that listens must have caught
/// up. Returns whether any have.
bool skipTransfer(Tile &T, uint64_t Limit);
/// Runs a tile that has caught up, for as long as its instructions could not
/// tell that words are arriving, and then stores those in runs. Returns whether
/// any cycle has passed, up to \p Limit, or the tile has taken an exception.
bool runPastArrivals(Tile &T, uint64_t Limit);
/// A checker has to see each word in its cycle.
inline bool movesRuns(const Tile &T) {
  return T.Exchange.MovesRuns && !T.Checkers;
}
/// Whether the supervisor is alone, and may soon have to wait for a sender.
inline bool isExchanging(const Tile &T) {
  return T.Exchange.Input.isListening() && !T.Live && T.Exchange.MovesRuns;
}

/// The supervisor is about to send in the directions of \p Control.
void noteSend(Tile &T, unsigned Control);
/// Whether any context is stopped at the call that receives from the host.
bool isAtHostReceive(const Tile &T);
/// Shows other tiles what it has sent. None that could see it may be running.
void publish(Tile &T);
/// Drops what no tile can still want after a barrier that ends in \p When.
void trimSent(Tile &T, uint64_t When, bool SpansDevice);

/// The value of $INCOMING_MUX for the tile \p Id, at the present distance.
inline uint32_t getMuxFor(const Tile &T, uint32_t Id) {
  return (T.Csr[scsr::INCOMING_MUX] & MuxDistance.mask()) | Id;
}
/// The tile that this value of its mux names, if any.
std::optional<unsigned> findSelected(const Tile &T, uint32_t Mux);

/// Where the next word that arrives is stored.
inline uint32_t getLandingAddress(const Tile &T) {
  return T.Csr[scsr::INCOMING_BASE] + T.Csr[scsr::INCOMING_DELTA];
}
inline bool isForeign(const Tile &T, unsigned Peer) {
  return Peer - T.Exchange.FirstOfIPU >= T.Exchange.TilesPerIPU;
}
/// What \p T can know of the words that \p Peer has sent from \p Cycle on.
const SendLog *getPeerLog(const Tile &T, unsigned Peer, uint64_t Cycle);
/// For the words that \p T has yet to store, and that arrive before \p Cycle.
llvm::SmallVector<ForeignSender, 2> findForeignSenders(const Tile &T,
                                                       uint64_t Cycle);
/// The tile that has yet to send the next word that this one needs.
std::optional<unsigned> getAwaitedSender(const Tile &T);
/// Stores words from the exchange, which the supervisor's watches see. Unless
/// each \p IsOnTime, just after its own cycle, all are stored in the tile's.
void receive(Tile &T, const Arrival &First, llvm::ArrayRef<uint32_t> Words,
             bool IsOnTime);
void failReceive(Tile &T, Fault F, ReceiveError Code);

/// Whether the supervisor fetches from a bank that has any of these bytes.
bool clashesWithFetch(const Tile &T, uint32_t Address, uint32_t Size);
/// The fault of an exchange that uses \p Size bytes at \p Address while the
/// supervisor fetches from the same bank. \p What says how it uses them.
Fault findFetchClash(const Tile &T, const llvm::Twine &What, uint32_t Address,
                     uint32_t Size);

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_TRANSFERS_H
