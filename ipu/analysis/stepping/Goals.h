//===-- Goals.h -------------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_STEPPING_GOALS_H
#define IPU_ANALYSIS_STEPPING_GOALS_H

// The places, short of a breakpoint, to which tiles can be run together.

#include "ipu/access/ChipRun.h"
#include "ipu/analysis/unwind/Unwinder.h"

namespace ipu {

/// Each tile stops before the \p Count th barrier from where it is. One that it
/// has already reached does not count.
std::unique_ptr<Goal> makeBarrierGoal(Device &Dev, unsigned Count);

/// The mask of the contexts that caused a stop, or else of those that can move.
unsigned getContextsToStep(const TileStatus &Status);

using ContextChooser =
    std::function<unsigned(unsigned Tile, const TileStatus &)>;

/// Whether a step from \p Line ends on coming to \p Here.
bool isAnotherLine(llvm::ArrayRef<SourceLocation> Line,
                   llvm::ArrayRef<SourceLocation> Here, bool EnterCalls);

/// Whether a `rpt` loop starts at \p PC or holds it, and a step \p Passes every
/// bundle of its body. The loop is then best run as a single step.
bool passesWholeLoop(const Image &Program, uint32_t PC,
                     llvm::function_ref<bool(uint32_t)> Passes);

/// The chosen contexts move to another source line, while the others run.
std::unique_ptr<Goal> makeLineGoal(Device &Dev, UnwinderCache &Unwinders,
                                   ContextChooser Choose, bool EnterCalls);

} // namespace ipu

#endif // IPU_ANALYSIS_STEPPING_GOALS_H
