//===-- StopGroups.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_REPORT_STOPGROUPS_H
#define IPU_ANALYSIS_REPORT_STOPGROUPS_H

#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/analysis/unwind/Unwinder.h"

namespace ipu {

/// As groupTiles, but a tile's place is the function and line of the user's
/// code that it is in, whatever its image. A group's PC is that of its lowest
/// tile.
llvm::Expected<std::vector<TileGroup>> groupStops(
    Device &Dev, UnwinderCache &Unwinders, const TileSet &Tiles,
    llvm::function_ref<void(unsigned Tile, TileStatus &)> Amend = nullptr);

} // namespace ipu

#endif // IPU_ANALYSIS_REPORT_STOPGROUPS_H
