//===-- Breaks.h ------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_SIM_DEBUG_BREAKS_H
#define IPU_SIM_DEBUG_BREAKS_H

// What stops a tile for a debugger: the chip's own breaks, and the simulator's,
// which change neither the code nor its timing.

#include "ipu/sim/core/Tile.h"

namespace ipu::sim {

inline bool isChannelOn(const Tile &T, unsigned Channel) {
  return (T.Csr[scsr::DBG_CTL] >> Channel & 1) && !T.History.IsReplaying;
}
bool matchesInstructionBreak(const Tile &T, const Context &C);

void setBreaks(Tile &T, llvm::ArrayRef<uint32_t> Addresses);
bool isAtBreak(const Tile &T, const Context &C);
/// Whether the next instruction of \p C ignores breaks.
inline bool isPassing(const Tile &T, const Context &C) {
  return T.Debug.PassAt[C.Id] == C.PC;
}
/// \p C has tried that instruction.
void endPass(Tile &T, const Context &C);

/// Stops \p C where it is, so that it can go on even in a `rpt` body.
void hold(Tile &T, Context &C, Exception Type);
/// The same, with the exception of the break that it is at.
void holdHere(Tile &T, Context &C);
/// Holds those of \p Mask that could issue.
void holdReady(Tile &T, unsigned Mask);
void holdAll(Tile &T);
/// The sender that the supervisor waited for has caught up.
void endStall(Tile &T);

} // namespace ipu::sim

#endif // IPU_SIM_DEBUG_BREAKS_H
