//===-- TileGroups.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef IPU_ANALYSIS_TILES_TILEGROUPS_H
#define IPU_ANALYSIS_TILES_TILEGROUPS_H

#include "ipu/access/Device.h"

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace ipu {

/// Tiles that are in the same state, for the same reason, at the same place.
struct TileGroup {
  TileSet Tiles;
  /// Empty unless someone has asked for them.
  TileSet PoplarNumbers;
  TileState State = TileState::Idle;
  /// Set for tiles that exited, unless they were killed.
  std::optional<int> ExitStatus;
  /// Such as `breakpoint` or `status 3`; it may be empty.
  std::string Reason;
  /// For tiles that wait, the reason as it follows the name of their state,
  /// such as `at a barrier`. It may be empty.
  std::string Wait;
  /// A bit for each context that has that reason, or else is busy at one place.
  /// It is 0 unless the tiles are stopped.
  unsigned Contexts = 0;
  /// Where those contexts are.
  uint32_t PC = 0;
  /// Their iteration, inside a `rpt` loop.
  LoopPosition Loop;
};

/// The groups are in the order of their lowest tiles. \p Amend may correct the
/// reasons that the device gives.
llvm::Expected<std::vector<TileGroup>> groupTiles(
    Device &Dev, const TileSet &Tiles,
    llvm::function_ref<void(unsigned Tile, TileStatus &)> Amend = nullptr);

/// Puts the groups that \p Matter first, keeping the order otherwise.
void moveToFront(std::vector<TileGroup> &Groups,
                 llvm::function_ref<bool(const TileGroup &)> Matter);

/// All of it but the source's name for its place.
llvm::json::Object groupToJSON(const TileGroup &Group);

/// Such as `supervisor` or `workers 0-2,5`.
std::string describeContexts(unsigned Mask);

} // namespace ipu

#endif // IPU_ANALYSIS_TILES_TILEGROUPS_H
