//===-- GroupReverse.cpp --------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The half of GroupRun that goes back in time.

#include "GroupRun.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/access/ReverseRun.h"

using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

llvm::Expected<ipu::ChipRun::Result>
GroupRun::RunBack(const TileSet &heeded, unsigned lead,
                  const std::optional<ipu::HistoryEvent> &destination) {
  m_is_going_back = true;
  UpdateConditions();
  m_parts.reasons.ClearNotes(m_tiles);
  auto judge = [&](unsigned tile, const ipu::TileStatus &status) {
    m_parts.tiles.Revive(tile);
    return wantsStop(tile, status);
  };
  m_progress.emplace(m_parts.connection.GetDebugger(), "Going back");
  auto is_cancelled = [&](uint64_t cycle) {
    m_progress->Update([&] { return llvm::formatv("cycle {0:N}", cycle); });
    return cancelled();
  };
  llvm::Expected<Result> result =
      ipu::ReverseRun(Dev, judge, is_cancelled)
          .run(heeded, lead, destination,
               PluginSettings::Get().GetSettleCycles());
  m_progress.reset();

  for (unsigned tile : m_parts.tiles.GetLive() - m_reviewed) {
    m_parts.tiles.Revive(tile);
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      process->RereadWatchedValues();
  }
  if (!result || result->Kind != Result::AtStart)
    return result;
  llvm::Expected<std::vector<ipu::TileStatus>> statuses = Dev.status(m_tiles);
  if (!statuses)
    return statuses.takeError();
  for (auto [tile, status] : llvm::zip(m_tiles, *statuses))
    m_parts.reasons.SetNote(tile, status.focus(),
                            {ipu::CauseKind::Arrival, "start of history"});
  result->Arrivals[lead] = 0;
  return result;
}

llvm::Expected<GroupStop> GroupRun::Reverse(const TileSet &heeded,
                                            unsigned lead, FindDestination find,
                                            llvm::StringRef arrival) {
  if (llvm::Error error = Begin())
    return error;

  // Tiles that are not attached go back too, and then run on from there.
  TileSet free =
      (Dev.tilesIn(TileState::Running) | Dev.tilesIn(TileState::Waiting) |
       Dev.tilesIn(TileState::Exited)) -
      m_tiles;
  auto go_back = [&]() -> llvm::Expected<Result> {
    if (llvm::Error error = Dev.interrupt(free))
      return error;
    llvm::Expected<std::optional<ipu::HistoryEvent>> destination = find();
    if (!destination)
      return destination.takeError();
    return RunBack(heeded, lead, *destination);
  };
  llvm::Expected<Result> result = go_back();
  if (llvm::Error error = Dev.resume(free - Dev.tilesIn(TileState::Exited) -
                                     Dev.tilesIn(TileState::Faulted)))
    result = llvm::joinErrors(result.takeError(), std::move(error));
  if (!result && !m_is_going_back) {
    m_parts.events.EndGroup();
    return result.takeError();
  }
  return Finish(std::move(result), arrival);
}
