//===-- TileGroups.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ipu/analysis/tiles/TileGroups.h"
#include "ipu/analysis/tiles/Barriers.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace ipu;
using namespace llvm;

std::string ipu::describeContexts(unsigned Mask) {
  TileSet Workers;
  for (unsigned Worker = 0; Worker != NumWorkers; ++Worker)
    if (Mask >> (Worker + 1) & 1)
      Workers.insert(Worker);
  std::string Text = Mask & 1 << SupervisorContext ? "supervisor" : "";
  if (!Workers.empty())
    Text += formatv("{0}worker{1} {2}", Text.empty() ? "" : " and ",
                    Workers.size() > 1 ? "s" : "", Workers.str());
  return Text;
}

static TileGroup summarise(const TileStatus &Status) {
  TileGroup Group;
  Group.State = Status.State;
  if (Status.State == TileState::Exited) {
    if (!Status.Killed)
      Group.ExitStatus = Status.ExitStatus;
    Group.Reason = Status.Killed
                       ? "killed"
                       : "status " + std::to_string(Status.ExitStatus);
  } else if (Status.Held) {
    const ContextStatus &Cause = Status.Contexts[Status.focus()];
    Group.Reason = describeReason(Cause);
    if (Status.State == TileState::Waiting &&
        Cause.hasCause(CauseKind::OtherTiles))
      Group.Wait = "for other tiles";
    Group.PC = Cause.PC;
    Group.Loop = Cause.loopAtStop();
    for (auto [C, Other] : enumerate(Status.Contexts))
      if (Other.Live && Other.PC == Cause.PC &&
          Other.loopAtStop() == Group.Loop &&
          describeReason(Other) == Group.Reason)
        Group.Contexts |= 1u << C;
  }
  if (Status.AwaitsHost && Status.State != TileState::Faulted) {
    Group.Wait = "for the host";
    Group.Reason = "waiting " + Group.Wait;
  }
  return Group;
}

Expected<std::vector<TileGroup>>
ipu::groupTiles(Device &Dev, const TileSet &Tiles,
                function_ref<void(unsigned, TileStatus &)> Amend) {
  Expected<std::vector<TileStatus>> Statuses = Dev.status(Tiles);
  if (!Statuses)
    return Statuses.takeError();
  std::vector<std::pair<TileSet, std::string>> Barriers;
  if (Simulation *Sim = Dev.simulation())
    for (const Simulation::Barrier &B : Sim->barriers(Tiles))
      Barriers.emplace_back(B.Waiting, describeWait(Dev, B));

  std::vector<TileGroup> Groups;
  std::map<std::tuple<TileState, std::string, unsigned, uint32_t, uint32_t>,
           size_t>
      Seen;
  for (auto [Tile, Status] : zip(Tiles, *Statuses)) {
    if (Amend && Status.Held)
      Amend(Tile, Status);
    TileGroup G = summarise(Status);
    for (const auto &[Waiting, Wait] : Barriers)
      if (Waiting.contains(Tile)) {
        G.Wait = Wait;
        G.Reason = "waiting " + Wait;
      }
    auto [Place, IsNew] = Seen.try_emplace(
        {G.State, G.Reason, G.Contexts, G.PC, G.Loop.pack()}, Groups.size());
    if (IsNew)
      Groups.push_back(std::move(G));
    Groups[Place->second].Tiles.insert(Tile);
  }
  return Groups;
}

void ipu::moveToFront(std::vector<TileGroup> &Groups,
                      function_ref<bool(const TileGroup &)> Matter) {
  sort(Groups, [&](const TileGroup &A, const TileGroup &B) {
    return std::pair(!Matter(A), A.Tiles.front()) <
           std::pair(!Matter(B), B.Tiles.front());
  });
}

json::Object ipu::groupToJSON(const TileGroup &Group) {
  json::Object Entry{{"tiles", Group.Tiles.str()},
                     {"count", Group.Tiles.size()},
                     {"state", tileStateName(Group.State)}};
  if (!Group.PoplarNumbers.empty())
    Entry["poplar_tiles"] = Group.PoplarNumbers.str();
  if (Group.ExitStatus)
    Entry["exit_status"] = *Group.ExitStatus;
  else if (!Group.Reason.empty())
    Entry["reason"] = Group.Reason;
  if (Group.Contexts) {
    json::Array Threads;
    for (unsigned Context = 0; Context != NumContexts; ++Context)
      if (Group.Contexts >> Context & 1)
        Threads.push_back(getContextName(Context));
    Entry["threads"] = std::move(Threads);
    Entry["pc"] = Group.PC;
  }
  if (Group.Loop) {
    Entry["iteration"] = Group.Loop.Iteration;
    Entry["iterations"] = Group.Loop.Count;
  }
  return Entry;
}
