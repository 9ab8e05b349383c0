//===-- TileTables.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// What the host sends a tile as it starts.

#ifndef IPU_POPLAR_LOWER_TILETABLES_H
#define IPU_POPLAR_LOWER_TILETABLES_H

#include "ipu/poplar/lower/Plan.h"

namespace poplar::core {

/// Adds the buffer for the tile's slots and actions, and returns it.
unsigned addActionBuffer(Plan &P, unsigned Tile);

/// The pieces of memory that start with a value, each after its address and
/// size. \p Symbols are those of the tile's image.
std::string writeTables(const Plan &P, unsigned Tile, unsigned ActionBuffer,
                        const llvm::StringMap<uint32_t> &Symbols);

/// The symbol of the room for exchange code.
constexpr llvm::StringLiteral ExchangeCodeName = "__poplar_exchange_code";

} // namespace poplar::core

#endif // IPU_POPLAR_LOWER_TILETABLES_H
