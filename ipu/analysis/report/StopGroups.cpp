//===-- StopGroups.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/report/StopGroups.h"
#include "ipu/analysis/unwind/FrameKeys.h"
#include "llvm/ADT/StringMap.h"

using namespace ipu;
using namespace llvm;

Expected<std::vector<TileGroup>>
ipu::groupStops(Device &Dev, UnwinderCache &Unwinders, const TileSet &Tiles,
                function_ref<void(unsigned, TileStatus &)> Amend) {
  // While the tiles are grouped, each place has a number for an address.
  StringMap<uint32_t> Numbers;
  DenseMap<std::pair<const Image *, uint32_t>, uint32_t> Known;
  auto GetNumber = [&](unsigned Tile, uint32_t Site) {
    std::shared_ptr<const Image> Program = Dev.program(Tile);
    auto [Entry, IsNew] = Known.try_emplace({Program.get(), Site}, Site);
    if (IsNew && Program) {
      const Symbolizer &Symbols = Unwinders.get(Program)->getSymbolizer();
      ArrayRef<SourceLocation> Inlined = Symbols.lookUp(Site);
      const SourceLocation *Where = find_if(Inlined, isUsersCode);
      if (Where == Inlined.end())
        Where = Inlined.begin();
      std::string Key = getFrameKey(Symbols, {Site, Where, false});
      Entry->second = Numbers.try_emplace(Key, Numbers.size()).first->second;
    }
    return Entry->second;
  };

  DenseMap<unsigned, uint32_t> Sites;
  Expected<std::vector<TileGroup>> Groups =
      groupTiles(Dev, Tiles, [&](unsigned Tile, TileStatus &Status) {
        if (Amend)
          Amend(Tile, Status);
        if (Status.State == TileState::Exited)
          return;
        // Every barrier is at one address in the runtime, so the user's call
        // counts.
        uint32_t PC = Status.Contexts[Status.focus()].PC;
        for (auto [C, Context] : enumerate(Status.Contexts)) {
          bool IsFocus = C == Status.focus();
          if (!IsFocus && (!Context.Live || Context.PC != PC))
            continue;
          uint32_t Site =
              Context.Live ? findUsersSite(Dev, Unwinders, Tile, C, PC) : PC;
          if (IsFocus)
            Sites[Tile] = Site;
          Context.PC = GetNumber(Tile, Site);
        }
      });
  if (Groups)
    for (TileGroup &Group : *Groups)
      Group.PC = Sites.lookup(Group.Tiles.front());
  return Groups;
}
