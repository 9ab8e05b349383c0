//===-- GroupRun.cpp ------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GroupRun.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/StopActions.h"
#include "Session.h"
#include "StopReport.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/Host.h"
#include "lldb/Host/ThreadLauncher.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// A breakpoint's condition is compiled on the thread that runs the group.
static constexpr size_t g_stack_size = 8 << 20;

GroupRun::GroupRun(Session &session, ipu::TileSet tiles)
    : ChipRun(session.GetDevice()), m_session(session),
      m_tiles(std::move(tiles)) {}

ipu::TileSet GroupRun::takeStops() {
  if (m_lead) {
    Gate &gate = m_session.GetEvents().GetStandstill().run_gate;
    gate.unlock();
    gate.lock();
  }
  // Not sooner, since a goal looks at the reasons of the last stop.
  if (!std::exchange(m_has_moved, true))
    m_session.ClearNotes(m_tiles);
  return m_session.GetEvents().TakeGroupStops();
}

bool GroupRun::cancelled() {
  return m_cancelled || m_session.GetDebugger().InterruptRequested();
}

bool GroupRun::wantsStop(unsigned tile, const ipu::TileStatus &status) {
  bool stops = m_session.JudgeChipBreakpoints(tile, status, m_is_going_back);
  bool needs_process = false;
  for (const ipu::ContextStatus &context : status.Contexts) {
    needs_process |= m_session.IsLLDBsHit(tile, context);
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
  llvm::Expected<Session::ProcessPtr> process =
      m_session.GetProcessToReview(tile);
  if (!process) {
    Debugger::ReportError(llvm::toString(process.takeError()),
                          m_session.GetDebugger().GetID());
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
  m_session.SpreadBreakpointChanges((*process)->CalculateTarget());
  if (*process == m_lead)
    m_lead->SetRunningQuietly(true);
  else
    (*process)->Park();
  return stops;
}

/// The lowest tile that caused the stop, or else one that has not succeeded.
static unsigned ChooseTile(const GroupStop &stop) {
  if (!stop.result.Causes.empty())
    return stop.result.Causes.front();
  if (!stop.result.Arrivals.empty())
    return stop.result.Arrivals.begin()->first;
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
  ipu::RunPlan plan;
  plan.StopAtSystemCalls = PluginSettings::Get().GetStopAtSystemCalls(Dev);
  if (llvm::Error error = m_session.ApplyHistoryBudget())
    return Finish(std::move(error), arrival);
  return Finish(
      run(m_tiles, plan, PluginSettings::Get().GetSettleCycles(), goal),
      arrival);
}

llvm::Expected<GroupStop> GroupRun::Finish(llvm::Expected<Result> result,
                                           llvm::StringRef arrival) {
  if (result)
    for (auto [tile, contexts] : result->Arrivals)
      for (unsigned context = 0; context != ipu::NumContexts; ++context)
        if (contexts >> context & 1)
          m_session.SetNote(tile, context, arrival.str());

  if (m_lead) {
    m_lead->SetRunningQuietly(false);
    m_lead->Park();
  }
  // The others were refreshed when they were judged, and keep that judgement.
  for (unsigned tile : m_tiles - m_reviewed)
    if (Session::ProcessPtr process = m_session.FindProcess(tile))
      process->Refresh();
  m_session.GetEvents().EndGroup();
  if (!result)
    return result.takeError();

  GroupStop stop{*result, {}, 0};
  if (llvm::Error error = m_session.GroupTiles(m_tiles).moveInto(stop.groups))
    return error;
  stop.selected = ChooseTile(stop);
  // The user may have deleted its target, or is doing so.
  if (llvm::errorToBool(m_session.Select(stop.selected)))
    for (unsigned tile : m_tiles)
      if (!llvm::errorToBool(m_session.Select(stop.selected = tile)))
        break;
  if (Session::ProcessPtr process = m_session.FindProcess(stop.selected)) {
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
  m_session.SpreadBreakpointChanges();
  return m_session.GetEvents().BeginGroup(m_tiles);
}

llvm::Expected<GroupStop> GroupRun::Execute(ipu::Goal *goal,
                                            llvm::StringRef arrival) {
  if (llvm::Error error = Begin())
    return error;
  return RunBegunGroup(goal, arrival);
}

void GroupRun::RunInBackground() {
  std::lock_guard<Gate> turn(m_session.GetEvents().GetStandstill().run_gate);
  Debugger &debugger = m_session.GetDebugger();
  if (llvm::Expected<GroupStop> stop = RunBegunGroup())
    PrintGroupStop(m_session, *stop, *debugger.GetAsyncOutputStream());
  else
    Debugger::ReportError(llvm::toString(stop.takeError()), debugger.GetID());

  // Whoever launched waits to hear from the lead, and may then launch again.
  Session::ProcessPtr lead = std::move(m_lead);
  Session::ProcessPtr selected =
      ProcessColossus::Of(debugger.GetSelectedTarget());
  lead->Announce();
  if (selected && selected != lead)
    selected->Announce();
}

llvm::Error GroupRun::Start(std::shared_ptr<ProcessColossus> lead) {
  if (llvm::Error error = m_session.GetEvents().BeginGroup(m_tiles))
    return error;
  m_lead = std::move(lead);
  Standstill &standstill = m_session.GetEvents().GetStandstill();
  standstill.DidResume(m_lead);
  standstill.End();
  m_lead->SetRunningQuietly(true);
  m_lead->Announce();
  auto body = [this] {
    RunInBackground();
    return lldb::thread_result_t();
  };
  std::lock_guard<std::mutex> guard(m_thread_mutex);
  llvm::Error error =
      ThreadLauncher::LaunchThread("ipu-run", body, g_stack_size)
          .moveInto(m_thread);
  if (error) {
    m_lead->SetRunningQuietly(false);
    m_session.GetEvents().EndGroup();
  }
  return error;
}

void GroupRun::CancelAndWait() {
  Cancel();
  // A breakpoint's commands run on that thread, and may end the run themselves.
  if (m_thread.EqualsThread(Host::GetCurrentThread()))
    return;
  std::lock_guard<std::mutex> guard(m_thread_mutex);
  if (m_thread.IsJoinable())
    m_thread.Join(nullptr);
}
