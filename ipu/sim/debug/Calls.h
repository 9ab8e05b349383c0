//===-- Calls.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_DEBUG_CALLS_H
#define IPU_SIM_DEBUG_CALLS_H

// A function that the debugger calls runs outside of the program's time.

#include "ipu/sim/core/Tile.h"

namespace ipu::sim {

/// What a call can change, but for memory.
struct CallStart {
  unsigned Caller;
  decltype(Tile::Contexts) Contexts;
  decltype(Tile::Csr) Csr;
  decltype(Tile::Weights) Weights;
  unsigned Live, Held;
};

/// Takes the caller, and any worker that it has launched, back to \p Start.
void undoCall(Tile &T, const CallStart &Start);

void beginCall(Tile &T);
/// Returns the tile as it was at beginCall.
std::shared_ptr<Tile> endCall(Tile &T);
/// Lets the debugger judge what could involve the rest of the program. A `sync`
/// is left to the chip's own break.
void checkCallStaysOnTile(Tile &T, const Context &C, const Op &I);

} // namespace ipu::sim

#endif // IPU_SIM_DEBUG_CALLS_H
