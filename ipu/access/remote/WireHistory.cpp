//===-- WireHistory.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/access/remote/WireHistory.h"
#include "ipu/access/control/LocalDevice.h"
#include "llvm/ADT/StringExtras.h"

using namespace ipu;
using namespace llvm;
using wire::HistoryCall;
using wire::HistoryResult;

static wire::Position toWire(const Position &At) {
  wire::Position M;
  M.set_phase(At.When.Phase);
  M.set_moment(At.When.Cycle);
  M.set_offset(At.Offset);
  M.set_cycle(At.Cycle);
  M.set_quiet_since(At.QuietSince);
  return M;
}

static Position read(const wire::Position &M) {
  return {{M.phase(), M.moment()}, M.offset(), M.cycle(), M.quiet_since()};
}

static wire::HistoryEvent toWire(const HistoryEvent &Event) {
  wire::HistoryEvent M;
  M.set_kind(toWire(Event.Kind));
  *M.mutable_at() = toWire(Event.At);
  M.set_context(Event.Context);
  M.set_pc(Event.PC);
  M.set_sp(Event.SP);
  M.set_loop(Event.Loop.pack());
  M.set_watch_id(Event.WatchId);
  M.set_address(Event.Address);
  M.set_size(Event.Size);
  M.set_changed(Event.Changed);
  M.set_sender(Event.Sender);
  M.set_sent_from(Event.SentFrom);
  M.set_sent_in(Event.SentIn);
  return M;
}

static HistoryEvent read(const wire::HistoryEvent &M, WireReader &Reader) {
  return {Reader.read(M.kind()),
          read(M.at()),
          Reader.atMost(M.context(), NumContexts - 1, "context"),
          M.pc(),
          M.sp(),
          LoopPosition::unpack(M.loop()),
          M.watch_id(),
          M.address(),
          Reader.atMost(M.size(), 16, "size of access"),
          M.changed(),
          M.sender(),
          M.sent_from(),
          M.sent_in()};
}

static wire::HistorySearch toWire(const HistorySearch &Search) {
  wire::HistorySearch M;
  M.set_tile(Search.Tile);
  *M.mutable_frontier() = toWire(Search.Frontier);
  M.set_span(Search.Span);
  M.set_at_start(Search.AtStart);
  for (const HistoryEvent &Event : Search.Found)
    *M.add_found() = toWire(Event);
  return M;
}

static HistorySearch read(const wire::HistorySearch &M, WireReader &Reader) {
  HistorySearch Search{M.tile(), read(M.frontier()), M.span(), M.at_start()};
  for (const wire::HistoryEvent &Event : M.found())
    Search.Found.push_back(read(Event, Reader));
  return Search;
}

static wire::Probe toWire(const Probe &Wanted) {
  wire::Probe M;
  M.mutable_breaks()->Add(Wanted.Breaks.begin(), Wanted.Breaks.end());
  for (const Probe::Watch &W : Wanted.Watches) {
    wire::Probe::Watch &One = *M.add_watches();
    One.set_id(W.Id);
    One.set_address(W.Address);
    One.set_size(W.Size);
    One.set_loads(W.Loads);
    One.set_stores(W.Stores);
    One.set_only_changes(W.OnlyChanges);
    One.set_edits(W.Edits);
  }
  M.set_traced(Wanted.Traced);
  M.set_launched(Wanted.Launched);
  return M;
}

static Probe read(const wire::Probe &M) {
  Probe Wanted{{M.breaks().begin(), M.breaks().end()},
               {},
               M.traced() & AllContexts,
               M.launched() & AllContexts};
  for (const wire::Probe::Watch &W : M.watches())
    Wanted.Watches.push_back({W.id(), W.address(), W.size(), W.loads(),
                              W.stores(), W.only_changes(), W.edits()});
  return Wanted;
}

//===----------------------------------------------------------------------===//
// The server's side
//===----------------------------------------------------------------------===//

bool ipu::onlyLooksBack(const HistoryCall &Call) {
  return !Call.has_rewind() && !Call.has_set_budget();
}

static Error search(LocalDevice &Dev, const HistoryCall::Search &Call,
                    WireReader &Reader, HistoryResult &Result) {
  std::vector<HistorySearch> Searches;
  for (const wire::HistorySearch &Search : Call.searches())
    if (HistorySearch One = read(Search, Reader);
        Dev.shares().getOwner(One.Tile) == Dev.ranks().index())
      Searches.push_back(std::move(One));
  if (Error E = Dev.history()->search(
          Searches,
          Call.has_probe() ? std::optional(read(Call.probe())) : std::nullopt))
    return E;
  for (const HistorySearch &Search : Searches)
    *Result.add_searches() = toWire(Search);
  return Error::success();
}

Error ipu::performHistoryCall(LocalDevice &Dev, const TileSet &Tiles,
                              const HistoryCall &Call, WireReader &Reader,
                              HistoryResult &Result) {
  History *Hist = Dev.history();
  bool IsForOne =
      Call.has_registers_of() || Call.has_read_memory() || Call.has_rewind();
  if (!Reader.check(Hist, "call for a card") ||
      !Reader.check(!IsForOne || Tiles.size() == 1, "set of tiles"))
    return Error::success();

  const TileSet Own = Tiles & Dev.ownTiles();
  if (IsForOne && !Call.has_rewind() && Own.empty())
    return Error::success();

  switch (Call.action_case()) {
  case HistoryCall::kSetBudget:
    return Hist->setHistoryBudget(Call.set_budget());
  case HistoryCall::kPositions: {
    Expected<std::vector<Position>> All = Hist->positions(Own);
    if (All)
      for (const Position &At : *All)
        *Result.add_positions() = ::toWire(At);
    return All.takeError();
  }
  case HistoryCall::kSearch:
    return search(Dev, Call.search(), Reader, Result);
  case HistoryCall::kRegistersOf: {
    Expected<History::Registers> Values = Hist->readRegistersAt(
        Tiles.front(), read(Call.at()), Call.registers_of());
    if (Values)
      Result.mutable_registers()->Add(Values->begin(), Values->end());
    return Values.takeError();
  }
  case HistoryCall::kReadMemory: {
    Expected<std::vector<uint8_t>> Bytes = Hist->readMemoryAt(
        Tiles.front(), read(Call.at()), Call.read_memory().address(),
        Call.read_memory().size());
    if (Bytes)
      Result.set_data(Bytes->data(), Bytes->size());
    return Bytes.takeError();
  }
  case HistoryCall::kRewind: {
    std::vector<HistoryEvent> Hits;
    for (const wire::HistoryEvent &Hit : Call.rewind().hits())
      Hits.push_back(read(Hit, Reader));
    return Hist->rewind(Tiles.front(), read(Call.at()), Hits,
                        Call.rewind().together());
  }
  case HistoryCall::ACTION_NOT_SET:
    break;
  }
  Reader.check(false, "call");
  return Error::success();
}

//===----------------------------------------------------------------------===//
// The client's side
//===----------------------------------------------------------------------===//

Error RemoteHistory::setHistoryBudget(uint64_t Bytes) {
  HistoryCall Call;
  Call.set_set_budget(Bytes);
  return Ask({}, Call).takeError();
}

Expected<std::vector<Position>> RemoteHistory::positions(const TileSet &Tiles) {
  HistoryCall Call;
  Call.mutable_positions();
  Expected<HistoryResult> Result = Ask(Tiles, Call);
  if (!Result)
    return Result.takeError();
  std::vector<Position> All;
  for (const wire::Position &At : Result->positions())
    All.push_back(read(At));
  WireReader Reader(TileCount);
  if (!Reader.check(All.size() == Tiles.size(), "number of positions"))
    return Reader.takeError();
  return All;
}

Error RemoteHistory::search(MutableArrayRef<HistorySearch> Searches,
                            const std::optional<Probe> &Wanted) {
  HistoryCall Call;
  HistoryCall::Search &Request = *Call.mutable_search();
  for (HistorySearch &Search : Searches) {
    Search.Found.clear();
    *Request.add_searches() = ::toWire(Search);
  }
  if (Wanted)
    *Request.mutable_probe() = ::toWire(*Wanted);
  Expected<HistoryResult> Result = Ask({}, Call);
  if (!Result)
    return Result.takeError();
  WireReader Reader(TileCount);
  Reader.check(Result->searches_size() == Request.searches_size(),
               "number of searches");
  for (auto [Search, Answer] : zip(Searches, Result->searches()))
    if (Reader.check(Answer.tile() == Search.Tile, "tile"))
      Search = read(Answer, Reader);
  return Reader.takeError();
}

Expected<History::Registers>
RemoteHistory::readRegistersAt(unsigned Tile, const Position &When,
                               unsigned Context) {
  HistoryCall Call;
  *Call.mutable_at() = ::toWire(When);
  Call.set_registers_of(Context);
  Expected<HistoryResult> Result = Ask(Tile, Call);
  if (!Result)
    return Result.takeError();
  Registers Values;
  WireReader Reader(TileCount);
  if (!Reader.check(Result->registers_size() == int(Values.size()),
                    "number of registers"))
    return Reader.takeError();
  copy(Result->registers(), Values.begin());
  return Values;
}

Expected<std::vector<uint8_t>> RemoteHistory::readMemoryAt(unsigned Tile,
                                                           const Position &When,
                                                           uint64_t Address,
                                                           uint64_t Size) {
  HistoryCall Call;
  *Call.mutable_at() = ::toWire(When);
  Call.mutable_read_memory()->set_address(Address);
  Call.mutable_read_memory()->set_size(Size);
  Expected<HistoryResult> Result = Ask(Tile, Call);
  if (!Result)
    return Result.takeError();
  WireReader Reader(TileCount);
  if (!Reader.check(Result->data().size() == Size, "size of row"))
    return Reader.takeError();
  return arrayRefFromStringRef(Result->data()).vec();
}

Error RemoteHistory::rewind(unsigned Tile, const Position &Where,
                            ArrayRef<HistoryEvent> Hits, bool Together) {
  HistoryCall Call;
  *Call.mutable_at() = ::toWire(Where);
  Call.mutable_rewind()->set_together(Together);
  for (const HistoryEvent &Hit : Hits)
    *Call.mutable_rewind()->add_hits() = ::toWire(Hit);
  return Ask(Tile, Call).takeError();
}
