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
/// The supervisor is about to send in the directions of \p Control.
void noteSend(Tile &T, unsigned Control);
/// Shows other tiles what it has sent. No tile may be running.
void publish(Tile &T);

const SendLog *getPeerLog(const Tile &T, unsigned Peer);
/// The tile that has yet to send the next word that this one needs.
std::optional<unsigned> getAwaitedSender(const Tile &T);
/// Stores a word from the exchange, which the supervisor's watches see.
void receive(Tile &T, const Arrival &New);
void failReceive(Tile &T, Fault F, ReceiveError Code);

/// The fault of an exchange that uses \p Size bytes at \p Address while the
/// supervisor fetches from the same bank. \p What says how it uses them.
Fault findFetchClash(const Tile &T, const llvm::Twine &What, uint32_t Address,
                     uint32_t Size);

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_TRANSFERS_H
