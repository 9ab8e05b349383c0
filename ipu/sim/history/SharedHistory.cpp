//===-- SharedHistory.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of DeviceHistory that keeps the histories of several ranks in step.
//
// Each rank keeps its own budget, and so moves the start of its history when it
// must. A tile that went back further than the others could not pass their
// barriers again. So the latest start of any rank is a floor for all.

#include "ipu/sim/core/Tile.h"
#include "ipu/sim/history/DeviceHistory.h"

using namespace ipu;
using namespace ipu::sim;
using namespace llvm;

void DeviceHistory::agree() {
  if (!Budget || Team.count() == 1)
    return;
  if (std::exchange(HasStartMoved, false))
    for (auto [Number, OfTile] : enumerate(Tracks))
      if (OfTile)
        Floor =
            std::max(Floor, {sim::getPosition(Rounds.getFirst(Number)).When});

  struct View {
    unsigned Starts, WantedStarts, StartsIfReplaced;
    std::optional<Moment> Lag, Floor;
  };
  for (const View &V :
       Team.gather(View{Starts, WantedStarts, StartsIfReplaced, Lag, Floor})) {
    WantedStarts = std::max(WantedStarts, V.WantedStarts);
    StartsIfReplaced = std::max(StartsIfReplaced, V.StartsIfReplaced);
    // A rank starts afresh only when it next needs its history.
    if (V.Starts == Starts)
      Floor = std::max(Floor, V.Floor);
    if (V.Lag)
      Lag = std::min(*V.Lag, Lag.value_or(*V.Lag));
  }
}

Position DeviceHistory::keepAboveFloor(unsigned Number, const Position &Where) {
  if (!Floor || *Floor < Where.When)
    return Where;
  Position Now = getPosition(Number);
  return *Floor < Now.When ? Position{*Floor} : Now;
}

void DeviceHistory::keepAboveFloor(HistorySearch &Search) const {
  if (!Floor || *Floor < Search.Frontier.When)
    return;
  erase_if(Search.Found,
           [&](const HistoryEvent &E) { return !(*Floor < E.At.When); });
  Search.AtStart = true;
}
