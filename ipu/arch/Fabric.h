//===-- Fabric.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The time that a word takes from tile to tile. docs/machine.md has the
// formulas. Tiles are given by their numbers within their IPUs.

#ifndef IPU_ARCH_FABRIC_H
#define IPU_ARCH_FABRIC_H

#include <algorithm>
#include <cstdlib>

namespace ipu {

/// Where a tile lies on the chip.
struct FabricPlace {
  FabricPlace(unsigned Tile)
      : Row(Tile >> 6), Column(Tile >> 2 & 15), Place(Tile & 3),
        Half(Column >> 3), FromEdge(std::min(Column, 15 - Column)) {}
  int Row, Column, Place, Half, FromEdge;
};

/// Positive if words travel east.
inline int getFabricDistance(FabricPlace From, FabricPlace To) {
  static constexpr int Taps[2][4] = {{1, 5, 2, 4}, {5, 1, 4, 2}};
  return 6 * (To.FromEdge - From.FromEdge - (From.Half ^ From.Place % 2)) +
         Taps[To.Half][To.Place];
}

/// The cycles from a send until the mux must name the sender.
inline int getMuxDelay(FabricPlace From, FabricPlace To) {
  int Across = From.Half == To.Half
                   ? From.Column - To.Column
                   : 15 + 16 * From.Half - From.Column - To.Column;
  return Across + 4 * (From.FromEdge - To.FromEdge) + 2 * (From.Row - To.Row) +
         std::abs(getFabricDistance(From, To)) - 30;
}

/// The cycles from then until the word is stored.
inline int getStoreDelay(FabricPlace To) { return 52 + 2 * To.Row; }

} // namespace ipu

#endif // IPU_ARCH_FABRIC_H
