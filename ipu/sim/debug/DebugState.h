//===-- DebugState.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_DEBUG_DEBUGSTATE_H
#define IPU_SIM_DEBUG_DEBUGSTATE_H

#include "ipu/sim/pod/Simulator.h"
#include "llvm/ADT/SmallVector.h"

namespace ipu::sim {

class Tile;

/// The channels of the chip's own breaks, as $DBG_CTL numbers them.
constexpr unsigned InstructionChannel = 0, DataChannel = 1;

/// What a debugger has set up on a tile.
struct DebugState {
  /// The TDI's own registers, by index.
  std::array<uint32_t, tdi::TDI_CTL + 1> Registers{};

  /// The breakpoints, in rising order.
  llvm::SmallVector<uint32_t, 0> Breaks;
  /// By context, where its next instruction ignores breaks, or 0.
  std::array<uint32_t, NumContexts> PassAt{};
  /// The contexts whose exceptions came from hold().
  unsigned Held = 0;
  /// Whether a retirement break is taken in a `rpt` body, unlike on a chip.
  bool StopsInLoops = false;

  std::vector<Simulator::Watch> Watches;
  /// The first that the instruction in hand has triggered.
  std::optional<unsigned> PendingWatch;

  /// Whether the instruction in hand is the debugger's.
  bool IsInjecting = false;
  /// Set while the tile runs a function for the debugger.
  std::shared_ptr<Tile> BeforeCall;
};

} // namespace ipu::sim

#endif // IPU_SIM_DEBUG_DEBUGSTATE_H
