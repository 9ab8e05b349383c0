//===-- StackGroups.h -------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_UNWIND_STACKGROUPS_H
#define IPU_ANALYSIS_UNWIND_STACKGROUPS_H

// The stacks of many tiles, with equal ones merged.

#include "ipu/analysis/unwind/Backtrace.h"

namespace llvm::json {
class Value;
} // namespace llvm::json

namespace ipu {

/// Is told of each tile before work on it. An error gives the work up.
using TileMonitor = llvm::function_ref<llvm::Error(unsigned Tile)>;

/// Tiles on which one context has the same functions and lines on its stack.
struct StackGroup {
  TileSet Tiles;
  unsigned Context = 0;
  /// Innermost first, with the addresses of the lowest tile.
  std::vector<SourceFrame> Frames;
  /// Owns the frames' locations.
  std::shared_ptr<const Unwinder> Program;
  /// Where in a Poplar graph's program the tiles are, or empty.
  std::string Position = {};
};

/// A group of `ipu backtrace --json`.
llvm::json::Value stackToJSON(const StackGroup &Group);

struct StackGroups {
  /// By context, and then by lowest tile.
  std::vector<StackGroup> Groups;
  /// Tiles that are running, idle or have exited.
  TileSet WithoutStacks;
};

/// Unwinds the live ones of \p Contexts, which is a mask.
llvm::Expected<StackGroups> groupStacks(Device &Dev, UnwinderCache &Unwinders,
                                        const TileSet &Tiles, unsigned Contexts,
                                        TileMonitor Monitor);

} // namespace ipu

#endif // IPU_ANALYSIS_UNWIND_STACKGROUPS_H
