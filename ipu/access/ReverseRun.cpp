//===-- ReverseRun.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/ReverseRun.h"
#include "llvm/Support/MathExtras.h"

using namespace ipu;
using namespace llvm;

// Hits that may join the first must be known too.
bool ReverseRun::Seeker::needsSearch() const {
  return !Search.AtStart &&
         (Hits.empty() ||
          Search.Frontier.Cycle + NumWorkers > Hits.front().At.Cycle);
}

const Position &ReverseRun::Seeker::next() const {
  return Hits.empty() ? Search.Frontier : Hits.front().At;
}

/// Workers in lock step meet a breakpoint in consecutive cycles. Before the
/// first of those, all of them are at it.
std::vector<HistoryEvent> ReverseRun::Seeker::takeHits() {
  auto Joins = [&](const HistoryEvent &Earlier, const HistoryEvent &First,
                   const HistoryEvent &Last) {
    return Earlier.At == Last.At ||
           (Earlier.Kind == HistoryEvent::Issue &&
            Last.Kind == HistoryEvent::Issue &&
            Earlier.Context != SupervisorContext &&
            First.Context != SupervisorContext &&
            Earlier.At.Cycle + NumWorkers > First.At.Cycle &&
            Earlier.Context != Last.Context);
  };
  std::vector<HistoryEvent> Taken;
  do {
    Taken.push_back(Hits.front());
    Hits.pop_front();
  } while (!Hits.empty() && Joins(Hits.front(), Taken.front(), Taken.back()));
  return Taken;
}

void ReverseRun::enqueue(unsigned Tile) {
  const Seeker &S = Seekers.at(Tile);
  if (!S.Hits.empty() || !S.Search.AtStart)
    Queue.emplace(S.next().When, Tile == Lead, -int(Tile));
}

/// Searches together all the tiles that might have the next hit.
Error ReverseRun::searchMore(InRange Wanted) {
  std::vector<HistorySearch> Searches;
  for (; !Queue.empty(); Queue.pop()) {
    const Seeker &S = Seekers.at(nextTile());
    if (!S.needsSearch())
      break;
    if (Wanted(S.Search.Tile, S.next()))
      Searches.push_back(S.Search);
  }
  if (Error E = Hist.search(Searches, std::nullopt))
    return E;
  for (HistorySearch &Search : Searches) {
    Seeker &S = Seekers.at(Search.Tile);
    append_range(S.Hits, std::exchange(Search.Found, {}));
    S.Search = Search;
    enqueue(Search.Tile);
  }
  return Error::success();
}

Expected<std::vector<HistoryEvent>> ReverseRun::findStop(InRange Wanted) {
  while (goesOn()) {
    Judged = nextTile();
    Seeker &S = Seekers.at(Judged);
    if (!Wanted(Judged, S.next())) {
      Queue.pop();
      continue;
    }
    if (S.needsSearch()) {
      if (Error E = searchMore(Wanted))
        return E;
      continue;
    }

    Queue.pop();
    std::vector<HistoryEvent> Hits = S.takeHits();
    if (Error E = Hist.rewind(Judged, Hits.back().At, Hits, /*Together=*/false))
      return E;
    Expected<std::vector<TileStatus>> Status = Dev.status(Judged);
    if (!Status)
      return Status.takeError();
    if (WantsStop(Judged, Status->front())) {
      Outcome.Causes.insert(Judged);
      return Hits;
    }
    Dismissed.insert(Judged);
    enqueue(Judged);
  }
  return std::vector<HistoryEvent>();
}

Error ReverseRun::settle(uint64_t SettleCycles) {
  TileSet Tiles;
  for (unsigned Tile : make_first_range(Seekers))
    Tiles.insert(Tile);
  Expected<std::vector<Position>> Now = Hist.positions(Tiles);
  if (!Now)
    return Now.takeError();
  std::map<unsigned, uint64_t> Earliest;
  for (auto [Tile, At] : zip(Tiles, *Now))
    Earliest[Tile] =
        std::max(At.QuietSince, At.Cycle - std::min(At.Cycle, SettleCycles));

  while (goesOn())
    if (Error E = findStop([&](unsigned Tile, const Position &At) {
                    return At.Cycle >= Earliest[Tile];
                  }).takeError())
      return E;
  return Error::success();
}

Expected<ChipRun::Result>
ReverseRun::run(const TileSet &Tiles, unsigned First,
                std::optional<HistoryEvent> Destination,
                uint64_t SettleCycles) {
  Lead = First;
  Expected<std::vector<Position>> Now = Hist.positions(Tiles);
  if (!Now)
    return Now.takeError();
  for (auto [Tile, At] : zip(Tiles, *Now)) {
    Seekers[Tile].Search = {Tile, At};
    enqueue(Tile);
  }

  // A step is not cut short by the tiles that make the same step beside it.
  auto IsOnTheWay = [&](unsigned Tile, const Position &At) {
    if (!Destination)
      return true;
    const Position &End = Destination->At;
    if (Tile == Lead)
      return !(At < End);
    return End.When < At.When &&
           (At.QuietSince > End.Cycle ||
            At.Cycle > SaturatingAdd(End.Cycle, SettleCycles));
  };
  std::vector<HistoryEvent> Hits;
  if (Error E = findStop(IsOnTheWay).moveInto(Hits))
    return E;

  unsigned Tile = Lead;
  Position Where = History::Start;
  if (!Hits.empty()) {
    Outcome.Kind = ChipRun::Result::Stopped;
    Tile = Judged;
    Where = Hits.back().At;
  } else if (!Queue.empty() &&
             IsOnTheWay(nextTile(), Seekers.at(nextTile()).next())) {
    Outcome.Kind = ChipRun::Result::Cancelled;
    Tile = nextTile();
    Where = Seekers.at(Tile).next();
  } else if (Destination) {
    Outcome.Kind = ChipRun::Result::Stopped;
    Outcome.Arrivals[Lead] = 1u << Destination->Context;
    Where = Destination->At;
    Hits = {*Destination};
    Hits.back().Kind = HistoryEvent::Step;
  } else {
    Outcome.Kind = ChipRun::Result::AtStart;
  }
  if (Error E = Hist.rewind(Tile, Where, Hits, /*Together=*/true))
    return E;
  if (!Destination && !Outcome.Causes.empty())
    if (Error E = settle(SettleCycles))
      return E;

  if (Error E = dismissStops(Dev, Dismissed - Outcome.Causes - Tile))
    return E;
  return Outcome;
}
