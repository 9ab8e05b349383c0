//===-- GroupRun.h ----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_GROUPRUN_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_GROUPRUN_H

#include "Plugins/Process/Colossus/ProgressLine.h"
#include "StopReasons.h"
#include "ipu/access/ChipRun.h"
#include "ipu/access/HistoryEvents.h"
#include "ipu/analysis/tiles/TileGroups.h"
#include "lldb/Host/HostThread.h"
#include <atomic>
#include <mutex>

namespace lldb_private::colossus {

/// How a run of many tiles ended.
struct GroupStop {
  ipu::ChipRun::Result result;
  std::vector<ipu::TileGroup> groups;
  unsigned selected;
  /// What has become of a Poplar program whose tiles have exited.
  std::optional<int> host_status = std::nullopt;
  bool has_next_graph = false;
};

/// Runs many tiles together in the device, and not through their processes. A
/// process hears of it only to judge a breakpoint, and at the end.
class GroupRun : ipu::ChipRun {
public:
  /// The parts of a session that a run uses.
  struct Parts {
    DeviceConnection &connection;
    EventThread &events;
    AttachedTiles &tiles;
    StopReasons &reasons;
  };

  GroupRun(Parts parts, ipu::TileSet tiles);
  ~GroupRun() override { CancelAndWait(); }

  /// Runs to the next stop of the whole chip, and selects the tile to look at.
  /// Contexts that reach \p goal give \p arrival as their reason.
  llvm::Expected<GroupStop> Execute(ipu::Goal *goal = nullptr,
                                    llvm::StringRef arrival = "");

  using FindDestination =
      llvm::function_ref<llvm::Expected<std::optional<ipu::HistoryEvent>>()>;

  /// Takes the device back to the last hit on any of the \p heeded tiles, or to
  /// the place that \p find gives on \p lead, or to the start of history.
  llvm::Expected<GroupStop> Reverse(const ipu::TileSet &heeded, unsigned lead,
                                    FindDestination find,
                                    llvm::StringRef arrival);

  using Reporter = std::function<void(const GroupStop &)>;

  /// Does as Execute on a host thread, and reports the outcome. Meanwhile \p
  /// lead counts as running, so that it can be interrupted.
  llvm::Error Start(ProcessPtr lead, Reporter report);

  void Cancel() { m_cancelled = true; }
  void CancelAndWait();

private:
  llvm::Error Begin();
  ipu::TileSet takeStops() override;
  bool wantsStop(unsigned tile, const ipu::TileStatus &status) override;
  bool cancelled() override;
  void willAdvance() override;

  void UpdateConditions();
  bool ReviewInProcess(unsigned tile);
  llvm::Expected<GroupStop> RunBegunGroup(ipu::Goal *goal = nullptr,
                                          llvm::StringRef arrival = "");
  llvm::Expected<Result>
  RunBack(const ipu::TileSet &heeded, unsigned lead,
          const std::optional<ipu::HistoryEvent> &destination);
  llvm::Expected<GroupStop> Finish(llvm::Expected<Result> result,
                                   llvm::StringRef arrival);
  void RunInBackground(const Reporter &report);

  const Parts m_parts;
  const ipu::TileSet m_tiles;
  /// Those whose processes have judged that they stop.
  ipu::TileSet m_reviewed;
  /// Not for a run on its own thread, which leaves the prompt on the last line.
  std::optional<ProgressLine> m_progress;
  /// Those where the device judges conditions of LLDB's breakpoints.
  ipu::TileSet m_conditional;
  /// Whether a breakpoint's commands have had a chance to change those.
  bool m_conditions_are_stale = false;
  bool m_has_moved = false;
  bool m_is_going_back = false;
  /// These are set only in a run on its own thread.
  ProcessPtr m_lead;
  std::optional<StopQueue::Turn> m_turn;
  std::atomic<bool> m_cancelled = false;
  std::mutex m_thread_mutex;
  HostThread m_thread;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_GROUPRUN_H
