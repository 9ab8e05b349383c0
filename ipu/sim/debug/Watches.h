//===-- Watches.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_DEBUG_WATCHES_H
#define IPU_SIM_DEBUG_WATCHES_H

// The simulator's watches and the chip's data break. Their pages are kept from
// Memory's quick paths, so that no other access pays for them.

#include "ipu/sim/core/Tile.h"

namespace ipu::sim {

void setWatches(Tile &T, std::vector<Simulator::Watch> List);
/// Must follow a change to the data break.
void updateWatchedPages(Tile &T);

std::optional<unsigned> findWatch(const Tile &T, uint32_t Address,
                                  unsigned Size, bool IsStore);
/// Notes the first watch on these bytes. Returns false if that ends a burst.
bool passWatches(Tile &T, uint32_t Address, unsigned Size, bool IsStore);
bool matchesDataBreak(const Tile &T, const Context &C, uint32_t Address,
                      unsigned Size);

} // namespace ipu::sim

#endif // IPU_SIM_DEBUG_WATCHES_H
