//===-- GroupRun.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GroupRun.h"
#include "HostedProgram.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/StopActions.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/Host.h"
#include "lldb/Host/ThreadLauncher.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// A breakpoint's condition is compiled on the thread that runs the group.
static constexpr size_t g_stack_size = 8 << 20;

GroupRun::GroupRun(Parts parts, ipu::TileSet tiles)
    : ChipRun(parts.connection.GetDevice()), m_parts(parts),
      m_tiles(std::move(tiles)) {}

ipu::TileSet GroupRun::takeStops() {
  if (m_turn)
    m_turn->Yield();
  // Not sooner, since a goal looks at the reasons of the last stop.
  if (!std::exchange(m_has_moved, true))
    m_parts.reasons.ClearNotes(m_tiles);
  ipu::TileSet stops = m_parts.events.TakeGroupStops();
  if (m_progress)
    m_progress->Update([&]() -> std::string {
      if (!Dev.simulation())
        return m_tiles.describeBriefly();
      return llvm::formatv("cycle {0:N}",
                           Dev.simulation()->counts(m_tiles).Cycles);
    });
  return stops;
}

void GroupRun::UpdateConditions() {
  for (unsigned tile : m_tiles) {
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile)) {
      process->UpdateConditions();
      if (process->HasConditions())
        m_conditional.insert(tile);
    }
  }
}

void GroupRun::willAdvance() {
  // A launched run has the console and its scripts beside it.
  if (!std::exchange(m_conditions_are_stale, false) && !m_turn)
    return;
  for (unsigned tile : m_conditional)
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      process->RecheckConditions();
}

bool GroupRun::cancelled() {
  return m_cancelled || m_parts.connection.GetDebugger().InterruptRequested();
}

bool GroupRun::wantsStop(unsigned tile, const ipu::TileStatus &status) {
  bool stops =
      m_parts.reasons.JudgeChipBreakpoints(tile, status, m_is_going_back);
  bool needs_process = false;
  for (const ipu::ContextStatus &context : status.Contexts) {
    needs_process |= m_parts.reasons.IsLLDBsHit(tile, context);
    stops |= context.Reason == ipu::StopReason::Fault ||
             context.Reason == ipu::StopReason::Trap ||
             context.Reason == ipu::StopReason::Finding ||
             context.Reason == ipu::StopReason::Stall;
  }
  if (needs_process && (stops |= ReviewInProcess(tile)))
    m_reviewed.insert(tile);
  return stops;
}

/// Whether a command holds the lock that the commands of a breakpoint or a stop
/// hook need. One that has cancelled the run keeps it until the run is over.
static bool IsLocked(Target &target) {
  return !std::unique_lock<std::recursive_mutex>(target.GetAPIMutex(),
                                                 std::try_to_lock);
}

bool GroupRun::ReviewInProcess(unsigned tile) {
  llvm::Expected<ProcessPtr> process = m_parts.tiles.GetProcessToReview(tile);
  if (!process) {
    Debugger::ReportError(llvm::toString(process.takeError()),
                          m_parts.connection.GetDebugger().GetID());
    return true;
  }
  if (!*process)
    return true;
  if (m_cancelled && IsLocked((*process)->GetTarget())) {
    (*process)->Refresh();
    return true;
  }
  if (*process == m_lead)
    m_lead->SetRunningQuietly(false);
  StopActions actions;
  bool stops = (*process)->ReviewStop();
  m_conditions_are_stale = true;
  m_parts.tiles.SpreadBreakpointChanges((*process)->CalculateTarget());
  if (*process == m_lead)
    m_lead->SetRunningQuietly(true);
  else
    (*process)->Park();
  return stops;
}

/// The lowest tile that caused the stop or was interrupted, or else one that
/// has not succeeded.
static unsigned ChooseTile(const GroupStop &stop) {
  if (!stop.result.Causes.empty())
    return stop.result.Causes.front();
  if (!stop.result.Arrivals.empty())
    return stop.result.Arrivals.begin()->first;
  if (stop.result.Kind == ipu::ChipRun::Result::Cancelled)
    for (const ipu::TileGroup &group : stop.groups)
      if (group.State == ipu::TileState::Stopped)
        return group.Tiles.front();
  for (const ipu::TileGroup &group : stop.groups)
    if (group.State == ipu::TileState::Faulted)
      return group.Tiles.front();
  for (const ipu::TileGroup &group : stop.groups)
    if (group.State != ipu::TileState::Exited)
      return group.Tiles.front();
  for (const ipu::TileGroup &group : stop.groups)
    if (group.ExitStatus != 0)
      return group.Tiles.front();
  return stop.groups.front().Tiles.front();
}

llvm::Expected<GroupStop> GroupRun::RunBegunGroup(ipu::Goal *goal,
                                                  llvm::StringRef arrival) {
  UpdateConditions();
  ipu::RunPlan plan;
  plan.StopAtSystemCalls = PluginSettings::Get().GetStopAtSystemCalls(Dev);
  if (llvm::Error error = m_parts.connection.ApplyHistoryBudget())
    return Finish(std::move(error), arrival);
  if (!m_lead)
    m_progress.emplace(m_parts.connection.GetDebugger(), "Running");
  llvm::Expected<Result> result =
      run(m_tiles, plan, PluginSettings::Get().GetSettleCycles(), goal);
  m_progress.reset();
  return Finish(std::move(result), arrival);
}

llvm::Expected<GroupStop> GroupRun::Finish(llvm::Expected<Result> result,
                                           llvm::StringRef arrival) {
  if (result)
    for (auto [tile, contexts] : result->Arrivals)
      for (unsigned context = 0; context != ipu::NumContexts; ++context)
        if (contexts >> context & 1)
          m_parts.reasons.SetNote(tile, context,
                                  {ipu::CauseKind::Arrival, arrival.str()});

  for (unsigned tile : m_tiles)
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      process->SetInterrupted(result && result->Kind == Result::Cancelled);
  if (m_lead) {
    m_lead->SetRunningQuietly(false);
    m_lead->Park();
  }
  // The others were refreshed when they were judged, and keep that judgement.
  for (unsigned tile : m_tiles - m_reviewed)
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      process->Refresh();
  m_parts.events.EndGroup();
  if (!result)
    return result.takeError();

  GroupStop stop{*result, {}, 0};
  if (llvm::Error error =
          m_parts.reasons.GroupTiles(m_tiles).moveInto(stop.groups))
    return error;
  if (HostedProgram *host = m_parts.connection.GetHost().get();
      host && m_parts.tiles.GetLive().empty() &&
      result->Kind == Result::Ended) {
    if (llvm::Error error = host->AwaitNext([&] { return cancelled(); }))
      return error;
    stop.host_status = host->GetExitStatus();
    stop.has_next_graph = host->HasNextGraph();
  }
  stop.selected = ChooseTile(stop);
  // The user may have deleted its target, or is doing so.
  if (llvm::errorToBool(m_parts.tiles.Select(stop.selected)))
    for (unsigned tile : m_tiles)
      if (!llvm::errorToBool(m_parts.tiles.Select(stop.selected = tile)))
        break;
  if (ProcessPtr process = m_parts.tiles.FindProcess(stop.selected)) {
    process->SelectStoppedThread();
    StopActions actions;
    if (!m_cancelled || !IsLocked(process->GetTarget()))
      process->GetTarget().RunStopHooks();
  }
  return stop;
}

llvm::Error GroupRun::Begin() {
  if (StopActions::AreRunning())
    return ipu::makeError("a breakpoint's commands and stop hooks cannot move "
                          "the whole device; 'continue' goes on from a hit");
  m_parts.tiles.SpreadBreakpointChanges();
  return m_parts.events.BeginGroup(m_tiles);
}

llvm::Expected<GroupStop> GroupRun::Execute(ipu::Goal *goal,
                                            llvm::StringRef arrival) {
  if (llvm::Error error = Begin())
    return error;
  return RunBegunGroup(goal, arrival);
}

void GroupRun::RunInBackground(const Reporter &report) {
  m_turn.emplace(m_parts.events.GetStops(), StopQueue::eLaunchedRun);
  Debugger &debugger = m_parts.connection.GetDebugger();
  if (llvm::Expected<GroupStop> stop = RunBegunGroup())
    report(*stop);
  else
    Debugger::ReportError(llvm::toString(stop.takeError()), debugger.GetID());

  // Whoever launched waits to hear from the lead, and may then launch again.
  ProcessPtr lead = std::move(m_lead);
  ProcessPtr selected = ProcessColossus::Of(debugger.GetSelectedTarget());
  lead->Announce();
  if (selected && selected != lead)
    selected->Announce();
  m_turn.reset();
}

llvm::Error GroupRun::Start(ProcessPtr lead, Reporter report) {
  if (llvm::Error error = m_parts.events.BeginGroup(m_tiles))
    return error;
  m_lead = std::move(lead);
  m_parts.events.GetStops().DidResume(m_lead);
  m_parts.events.GetStops().SetRunAwaited(false);
  m_lead->SetRunningQuietly(true);
  m_lead->Announce();
  auto body = [this, report = std::move(report)] {
    RunInBackground(report);
    return lldb::thread_result_t();
  };
  std::lock_guard<std::mutex> guard(m_thread_mutex);
  llvm::Error error =
      ThreadLauncher::LaunchThread("ipu-run", body, g_stack_size)
          .moveInto(m_thread);
  if (error) {
    m_lead->SetRunningQuietly(false);
    m_parts.events.EndGroup();
  }
  return error;
}

void GroupRun::CancelAndWait() {
  Cancel();
  // A breakpoint's commands run on that thread, and may end the run themselves.
  if (m_thread.EqualsThread(Host::GetCurrentThread()))
    return;
  std::lock_guard<std::mutex> guard(m_thread_mutex);
  if (!m_thread.IsJoinable())
    return;
  m_parts.events.GetStops().SetRunAwaited(true);
  m_thread.Join(nullptr);
}
