//===-- DebugInterface.h ----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_DEBUG_DEBUGINTERFACE_H
#define IPU_SIM_DEBUG_DEBUGINTERFACE_H

// The tile debug interface (TDI): the registers through which a host stops
// contexts and makes them execute instructions.

#include <cstdint>

namespace ipu::sim {

class Tile;

/// \p Index is that of any slot in the tile's window, used or not.
uint32_t readTDI(const Tile &T, unsigned Index);
void writeTDI(Tile &T, unsigned Index, uint32_t Value);

} // namespace ipu::sim

#endif // IPU_SIM_DEBUG_DEBUGINTERFACE_H
