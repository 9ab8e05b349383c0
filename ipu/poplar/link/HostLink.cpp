//===-- HostLink.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/poplar/link/HostLink.h"
#include "ipu/poplar/link/Link.pb.h"
#include "ipu/support/Errors.h"

using namespace ipu;
using namespace llvm;
using namespace std::chrono_literals;

static constexpr std::chrono::milliseconds LongestBlock = 50ms;
/// Tiles that only send do not stall, and are heard after this long, or this
/// many bytes.
static constexpr std::chrono::milliseconds LongestHold = 100ms;
static constexpr size_t MostHeldBytes = 64 << 20;

DeviceSpec
HostGraph::chooseDevice(const std::optional<DeviceSpec> &Like) const {
  std::string Name = DeviceSpec::simulatorType(*Arch, Like && Like->IsModel) +
                     (IPUs > 1 ? ":ipus=" + utostr(IPUs) + "," : ":") +
                     "tiles=" + utostr(TilesPerIPU);
  if (Like && Like->Jit != JitMode::On)
    Name += Like->Jit == JitMode::Off ? ",jit=off" : ",jit=eager";
  return cantFail(DeviceSpec::parse(Name));
}

template <typename Pipes>
static void takePipes(Pipes &From, std::vector<HostMessage> &To) {
  for (link::Pipe &Pipe : From)
    To.push_back({Pipe.tile(), std::move(*Pipe.mutable_data())});
}

Expected<std::optional<HostGraph>>
HostLink::awaitGraph(function_ref<bool()> Cancelled) {
  link::Request Request;
  Request.ParseFromString(std::exchange(EarlyLoad, {}));
  // Anything else was for a graph that has failed meanwhile.
  while (Request.kind() != link::Request::LOAD) {
    if (IsGone || Cancelled())
      return std::nullopt;
    IsGone = Link.poll(LongestBlock) && !Link.receive(Request);
  }
  link::Load &Load = *Request.mutable_load();
  HostGraph Graph{std::move(*Load.mutable_container()),
                  Architecture::fromName(Load.architecture()), Load.ipus(),
                  Load.tiles_per_ipu()};
  if (!Graph.Arch || Graph.IPUs - 1 >= MaxIPUs ||
      Graph.TilesPerIPU - 1 >= Graph.Arch->TilesPerIPU)
    return makeError("the host program asks for a device that cannot be");
  Now = {};
  Now.IsOpen = true;
  Now.Timeout = Load.timeout();
  Now.Since = Clock::now();
  takePipes(*Load.mutable_farewell(), Now.Farewell);
  return Graph;
}

void HostLink::endGraph(StringRef Failure, bool IsDiagnosis) {
  link::Reply Last;
  Last.set_is_last(true);
  Last.set_failure(Failure.str());
  Last.set_has_diagnosis(IsDiagnosis);
  if (std::exchange(Now.IsOpen, false) && EarlyLoad.empty())
    Link.send(Last);
  Now.Dev = nullptr;
}

bool HostLink::hasTimedOut() const {
  return Now.IsOpen && Now.IsWaiting && Now.Timeout > 0 &&
         Clock::now() - Now.Since > std::chrono::duration<double>(Now.Timeout);
}

void HostLink::leave() {
  Now.IsLeft = true;
  if (Now.IsAtRest)
    Now.ToTiles = std::move(Now.Farewell);
}

Error HostLink::sendProfile() {
  Simulation &Sim = *Now.Dev->simulation();
  const TileSet Tiles = Now.Dev->tiles() - Now.Dev->tilesIn(TileState::Idle);
  link::Reply Answer;
  Simulation::Counts Counts = Sim.counts(Tiles);
  Answer.set_cycles(Counts.Cycles);
  Answer.set_instructions(Counts.Instructions);
  Expected<std::vector<TileProfile>> Profiles = Sim.profiles(Tiles, {});
  if (!Profiles)
    return Profiles.takeError();
  std::map<uint32_t, Activity> Sums;
  for (const TileProfile &One : *Profiles)
    for (const auto &[Number, Spent] : One.Phases)
      Sums[Number].add(Spent);
  for (const auto &[Number, Sum] : Sums) {
    link::Phase &Phase = *Answer.add_phases();
    Phase.set_number(Number);
    Phase.set_compute(Sum.computeCycles());
    Phase.set_exchange(Sum.ExchangeCycles);
    Phase.set_sync(Sum.SyncCycles);
  }
  Link.send(Answer);
  return Error::success();
}

Error HostLink::handle(link::Request &Request) {
  takePipes(*Request.mutable_to_tiles(), Now.ToTiles);
  Now.IsAtRest &= Now.ToTiles.empty();
  for (const link::Mark &Mark : Request.marks()) {
    uint64_t Cycle = Now.Dev->simulation()->counts(Now.Dev->tiles()).Cycles;
    if (Mark.begins()) {
      Now.OpenSpans.push_back(Now.Spans.size());
      Now.Spans.push_back({Mark.name(), Cycle, UINT64_MAX});
      continue;
    }
    auto Open = find_if(reverse(Now.OpenSpans), [&](size_t Index) {
      return Now.Spans[Index].Name == Mark.name();
    });
    if (Open != Now.OpenSpans.rend()) {
      Now.Spans[*Open].End = Cycle;
      Now.OpenSpans.erase(std::next(Open).base());
    }
  }
  switch (Request.kind()) {
  case link::Request::WAIT:
    Now.IsWaiting = true;
    Now.Since = Clock::now();
    break;
  case link::Request::REST:
    Now.IsAtRest = true;
    break;
  case link::Request::PROFILE:
    return sendProfile();
  case link::Request::LOAD:
    EarlyLoad = Request.SerializeAsString();
    [[fallthrough]];
  case link::Request::UNLOAD:
    leave();
    break;
  default:
    break;
  }
  return Error::success();
}

void HostLink::sendPipes() {
  link::Reply Answer;
  size_t Count = 0;
  for (size_t Bytes = 0; Count != Now.FromTiles.size() && Bytes < MostHeldBytes;
       ++Count) {
    HostMessage &Message = Now.FromTiles[Count];
    Bytes += Message.Bytes.size();
    Now.HeldBytes -= Message.Bytes.size();
    link::Pipe &Pipe = *Answer.add_from_tiles();
    Pipe.set_tile(Message.Tile);
    Pipe.set_data(std::move(Message.Bytes));
  }
  Now.FromTiles.erase(Now.FromTiles.begin(), Now.FromTiles.begin() + Count);
  Link.send(Answer);
  Now.IsWaiting = false;
  Now.Since = Clock::now();
}

Expected<Host::Reply> HostLink::serve(std::vector<HostMessage> FromTiles,
                                      bool Stalled) {
  // What the tiles printed on their way comes out before the host hears of it.
  const bool HasNews = !FromTiles.empty();
  for (HostMessage &Message : FromTiles) {
    Now.HeldBytes += Message.Bytes.size();
    Now.FromTiles.push_back(std::move(Message));
  }
  if (!Now.IsOpen)
    return Reply();
  if (Stalled ? HasNews
              : Now.HeldBytes < MostHeldBytes &&
                    Clock::now() - Now.Since < LongestHold)
    return Reply{{}, /*HasMore=*/true};

  const Clock::time_point Deadline = Clock::now() + LongestBlock;
  while (!Now.IsLeft) {
    if (Now.IsWaiting && !Now.FromTiles.empty())
      sendPipes();
    // One that waits sends nothing more, but may go.
    bool Blocks = !Now.IsWaiting && (Stalled || Now.HeldBytes >= MostHeldBytes);
    if (Clock::now() > Deadline || !Link.poll(Blocks ? LongestBlock : 0ms))
      break;
    link::Request Request;
    if ((IsGone = !Link.receive(Request)))
      leave();
    else if (Error E = handle(Request))
      return E;
  }
  bool IsHostsTurn = !Now.IsLeft && (!Now.IsWaiting || !Now.FromTiles.empty());
  if (!Stalled || IsHostsTurn)
    return Reply{{}, /*HasMore=*/IsHostsTurn};
  return Reply{std::exchange(Now.ToTiles, {}), /*HasMore=*/false};
}
