//===-- TileSelection.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/TileSelection.h"
#include "ipu/arch/Errors.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;

static constexpr TileState States[] = {TileState::Running, TileState::Stopped,
                                       TileState::Waiting, TileState::Faulted,
                                       TileState::Exited,  TileState::Idle};

ArrayRef<StringRef> ipu::tileSetWords() {
  static const SmallVector<StringRef, 8> Words = [] {
    SmallVector<StringRef, 8> All = {"all"};
    append_range(All, map_range(States, tileStateName));
    return All;
  }();
  return Words;
}

Expected<TileSet> ipu::selectTiles(Device &Dev, StringRef Text,
                                   const TileSet &Scope) {
  Text = Text.trim();
  if (Text.equals_insensitive("all"))
    return Scope;
  for (TileState State : States)
    if (Text.equals_insensitive(tileStateName(State)))
      return Scope & Dev.tilesIn(State);
  if (Text.starts_with_insensitive("poplar:"))
    return makeError("Poplar's tile numbers are not built yet: give the "
                     "hardware's");
  if (Text.empty() || !isDigit(Text.front()))
    return makeError("'{0}' is not a set of tiles: give numbers, such as 7 or "
                     "0-3,7, or one of: {1}",
                     Text, join(tileSetWords(), ", "));
  return TileSet::parse(Text, Dev.spec().tileCount());
}
