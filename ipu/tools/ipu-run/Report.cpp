//===-- Report.cpp --------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Report.h"
#include "ipu/analysis/Backtrace.h"
#include "ipu/analysis/TileGroups.h"
#include <map>

using namespace ipu;
using namespace llvm;

static constexpr size_t MostGroups = 10;

Error ipu::reportUnfinishedTiles(Device &Dev, raw_ostream &OS) {
  Expected<std::vector<TileGroup>> Groups =
      groupTiles(Dev, Dev.tiles() - Dev.tilesIn(TileState::Exited) -
                          Dev.tilesIn(TileState::Idle));
  if (!Groups)
    return Groups.takeError();
  moveToFront(*Groups, [](const TileGroup &G) {
    return G.State != TileState::Waiting && !G.Reason.empty();
  });

  UnwinderCache Unwinders;
  auto PrintStack = [&](unsigned Tile, unsigned Contexts, uint32_t PC) {
    if (std::shared_ptr<const Image> Program = Dev.program(Tile)) {
      DeviceContextReader Reader(Dev, Tile, countr_zero(Contexts));
      printBacktrace(getBacktrace(*Unwinders.get(Program), PC, Reader),
                     /*Indent=*/4, OS);
    }
  };

  TileSet Unlisted;
  for (auto [Index, G] : enumerate(*Groups)) {
    if (Index >= MostGroups) {
      Unlisted |= G.Tiles;
      continue;
    }
    unsigned Tile = G.Tiles.front();
    if (!G.Reason.empty()) {
      OS << formatv("  {0}, {1}: {2}\n", G.Tiles.describe(),
                    describeContexts(G.Contexts), G.Reason);
      if (G.Contexts)
        PrintStack(Tile, G.Contexts, G.PC);
      continue;
    }
    // Any of an interrupted tile's contexts may be the one that never ends.
    Expected<std::vector<TileStatus>> Status = Dev.status(Tile);
    if (!Status)
      return Status.takeError();
    OS << formatv("  {0}: still running\n", G.Tiles.describe());
    std::map<uint32_t, unsigned> ContextsAt;
    for (auto [C, Context] : enumerate(Status->front().Contexts))
      if (Context.Live)
        ContextsAt[Context.PC] |= 1u << C;
    for (auto [PC, Contexts] : ContextsAt) {
      OS << formatv("  tile {0}, {1}:\n", Tile, describeContexts(Contexts));
      PrintStack(Tile, Contexts, PC);
    }
  }
  if (!Unlisted.empty())
    OS << formatv("  and {0} more tiles, which lldb can show\n",
                  Unlisted.size());
  return Error::success();
}
