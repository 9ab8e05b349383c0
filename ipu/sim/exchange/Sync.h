//===-- Sync.h --------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_EXCHANGE_SYNC_H
#define IPU_SIM_EXCHANGE_SYNC_H

// One tile's side of a barrier. A `sync` is not fetched again once it has been
// issued, and the PC stays on it until it retires.

#include "ipu/sim/core/Tile.h"

namespace ipu::sim {

void beginSync(Tile &T, SyncZone Zone);
/// Retires a `sync` that needs no other tile, if it is over.
void pollSync(Tile &T);
void answerBarriers(Tile &T, uint32_t Count);

/// What the tile brings to a barrier: a cycle, and its $SSR.LC.
std::pair<uint64_t, bool> getArrival(const Tile &T);
/// Stores the words that arrive while it waits for a barrier to end in \p When.
void awaitBarrier(Tile &T, uint64_t When);
/// A barrier that it joined or answered ends in \p When. The median tile came
/// to it in the cycle \p Typical.
void passBarrier(Tile &T, uint64_t When, bool Consensus, uint64_t Typical,
                 bool SpansDevice);

/// The cycle of the supervisor's last instruction, if it waits in a `sync` or
/// has given all its slots to workers.
std::optional<uint64_t> getWaitStart(const Tile &T);

} // namespace ipu::sim

#endif // IPU_SIM_EXCHANGE_SYNC_H
