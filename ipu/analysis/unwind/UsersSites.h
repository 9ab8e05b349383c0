//===-- UsersSites.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_USERSSITES_H
#define IPU_ANALYSIS_UNWIND_USERSSITES_H

#include "ipu/analysis/unwind/Backtrace.h"

namespace ipu {

/// Every barrier is at one address in the runtime, so the user's call counts.
/// Gives that as the PC of each context that is where the tile's focus is.
inline void moveToUsersSites(Device &Dev, UnwinderCache &Unwinders,
                             unsigned Tile, TileStatus &Status) {
  uint32_t PC = Status.Contexts[Status.focus()].PC;
  for (auto [Context, Now] : llvm::enumerate(Status.Contexts))
    if (Now.Live && Now.PC == PC)
      Now.PC = findUsersSite(Dev, Unwinders, Tile, Context, PC);
}

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_USERSSITES_H
