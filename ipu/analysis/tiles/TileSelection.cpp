//===-- TileSelection.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/tiles/TileSelection.h"
#include "ipu/image/Image.h"
#include "ipu/support/Errors.h"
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

static constexpr unsigned PoplarRows = 23;
static constexpr unsigned PoplarTiles = 64 * PoplarRows;

/// Our own Poplar library gives its graphs the hardware's numbers.
static bool runsOurGraph(Device &Dev) {
  TileSet Loaded = Dev.tiles() - Dev.tilesIn(TileState::Idle);
  auto Program = Loaded.empty() ? nullptr : Dev.program(Loaded.front());
  return Program && Program->getGraph();
}

static Error checkPoplarNumbers(const DeviceSpec &Spec) {
  if (Spec.TilesPerIPU == PoplarTiles)
    return Error::success();
  return makeError("Poplar's tile numbers are known only for a full ipu2 or "
                   "ipu21 chip");
}

/// Poplar counts pairs of tiles up one half column, and down the next.
static unsigned fromPoplarNumber(unsigned Number) {
  unsigned N = Number % PoplarTiles;
  unsigned Strip = N / 2 / PoplarRows, Row = N / 2 % PoplarRows;
  if (Strip % 2)
    Row = PoplarRows - 1 - Row;
  return Number - N + 64 * Row + 4 * (Strip / 2) + Strip % 2 + 2 * (N % 2);
}

static Expected<TileSet> fromPoplarNumbers(const DeviceSpec &Spec,
                                           StringRef Text) {
  if (Error E = checkPoplarNumbers(Spec))
    return E;
  Expected<TileSet> Numbers = TileSet::parse(Text, Spec.tileCount());
  if (!Numbers)
    return Numbers.takeError();
  TileSet Tiles;
  for (unsigned Number : *Numbers)
    Tiles.insert(fromPoplarNumber(Number));
  return Tiles;
}

Expected<TileSet> ipu::toPoplarNumbers(Device &Dev, const TileSet &Tiles) {
  if (runsOurGraph(Dev))
    return Tiles;
  if (Error E = checkPoplarNumbers(Dev.spec()))
    return E;
  TileSet Numbers;
  for (unsigned Tile : Tiles) {
    unsigned N = Tile % PoplarTiles, Row = N / 64;
    unsigned Strip = N % 64 / 4 * 2 + N % 2;
    if (Strip % 2)
      Row = PoplarRows - 1 - Row;
    Numbers.insert(Tile - N + 2 * (Strip * PoplarRows + Row) + N / 2 % 2);
  }
  return Numbers;
}

Expected<unsigned> ipu::selectContexts(StringRef Text) {
  unsigned Mask = 0;
  for (StringRef Item : split(Text, ',')) {
    if (Item.trim().equals_insensitive("all")) {
      Mask = AllContexts;
    } else if (Item.trim().equals_insensitive("supervisor")) {
      Mask |= 1u << SupervisorContext;
    } else if (auto Workers =
                   expectedToOptional(TileSet::parse(Item, NumWorkers))) {
      for (unsigned Worker : *Workers)
        Mask |= 1u << (Worker + 1);
    } else {
      return makeError(
          "'{0}' is not a set of contexts: give supervisor, workers "
          "from 0 to 5, or both, as in supervisor,0-2",
          Text);
    }
  }
  return Mask;
}

Expected<TileSet> ipu::selectTiles(Device &Dev, StringRef Text,
                                   const TileSet &Scope, bool IsToLoad) {
  Text = Text.trim();
  if (Text.equals_insensitive("all"))
    return Scope;
  for (TileState State : States)
    if (Text.equals_insensitive(tileStateName(State)))
      return Scope & Dev.tilesIn(State);
  if (Text.consume_front_insensitive("poplar:") &&
      (IsToLoad || !runsOurGraph(Dev)))
    return fromPoplarNumbers(Dev.spec(), Text);
  if (Text.empty() || !isDigit(Text.front()))
    return makeError("'{0}' is not a set of tiles: give numbers, such as 7 or "
                     "0-3,7, or one of: {1}",
                     Text, join(tileSetWords(), ", "));
  return TileSet::parse(Text, Dev.spec().tileCount());
}
