//===-- Session.cpp -------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The life of a session, and its control of tiles that are attached.

#include "Session.h"
#include "ChipBreakpoints.h"
#include "GroupRun.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ProgramInputs.h"
#include "StopReport.h"
#include "ipu/access/History.h"
#include "ipu/analysis/report/CheckReport.h"
#include "ipu/image/CodeStructure.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Target/Target.h"
#include "llvm/ADT/ScopeExit.h"
#include <csignal>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

llvm::Error colossus::MakeRunningError(unsigned tile) {
  return ipu::makeError("tile {0} is running: use 'ipu app interrupt'", tile);
}

Session::Session(std::shared_ptr<ipu::Device> device)
    : m_device(std::move(device)),
      m_inspector(std::make_unique<Inspector>(*this)),
      m_breakpoints(std::make_unique<ChipBreakpoints>(*this)),
      m_inputs(std::make_unique<ProgramInputs>(*this)),
      m_executables(m_device->spec().tileCount()),
      m_deferred(m_device->spec().tileCount()) {}

Session::~Session() { StopThreads(); }

llvm::Error Session::BelongTo(Debugger &debugger) {
  if (m_events)
    return llvm::Error::success();
  if (llvm::Error error =
          EventThread::Create(m_device, debugger).moveInto(m_events))
    return error;
  m_debugger = &debugger;
  ApplyLogLevel();
  if (llvm::Error error = ApplyHistoryBudget())
    return error;
  unsigned checks = PluginSettings::Get().early_checks.exchange(0);
  if (!checks)
    return llvm::Error::success();
  if (llvm::Error error = checkHasCheckers(*m_device)) {
    Warn(llvm::toString(std::move(error)));
    return llvm::Error::success();
  }
  return m_device->simulation()->changeChecks(m_device->tiles(), {checks});
}

llvm::Error Session::ApplyHistoryBudget() {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  uint64_t bytes = PluginSettings::Get().GetHistoryBudget();
  if (!m_device->history() || std::exchange(m_history_budget, bytes) == bytes)
    return llvm::Error::success();
  return m_device->history()->setHistoryBudget(bytes);
}

void Session::ApplyLogLevel() {
  m_device->setLog(ipu::Log(PluginSettings::Get().log_level,
                            [debugger = m_debugger](llvm::StringRef line) {
                              debugger->GetAsyncErrorStream()->PutCString(line);
                            }));
}

void Session::Warn(const llvm::Twine &message) {
  *m_debugger->GetAsyncErrorStream() << ("warning: " + message + "\n").str();
}

void Session::StopThreads() {
  if (!m_events)
    return;
  FinishLaunchedRun();
  m_events->Stop();
  m_device->setLog({});
  // LLDB would wait for these to stop, and nobody is left to say that they did.
  EndProcesses(m_events->GetResumedTiles(), eStateExited);
  m_inspector->Clear();
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  m_deferred.assign(m_deferred.size(), nullptr);
}

void Session::Close() {
  if (!m_events)
    return;
  StopThreads();
  EndProcesses(GetAttached(), eStateDetached);
  m_targets.DeleteCopies(*m_debugger);
  m_device->close();
}

void Session::Quit() {
  StopThreads();
  llvm::consumeError(m_device->kill(GetAttached() - m_were_running));
  EndProcesses(GetAttached(), eStateDetached);
  m_device->close();
}

TileSet Session::GetAttached() {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  return m_attached;
}

TileSet Session::GetLive() {
  return GetAttached() - m_device->tilesIn(TileState::Exited);
}

Session::ProcessPtr Session::FindProcess(unsigned tile) {
  ProcessPtr process = ProcessColossus::Of(m_targets.Find(tile));
  return process && process->IsAlive() ? process : nullptr;
}

void Session::EndProcesses(const TileSet &tiles, StateType state) {
  for (unsigned tile : tiles) {
    if (ProcessPtr process = FindProcess(tile)) {
      process->EndQuietly(state, SIGKILL, "killed");
      process->Park();
    }
  }
}

void Session::ProcessDidEnd(ProcessColossus &process) {
  m_events->Forget(process.GetTile());
  m_targets.ProcessDidEnd(process.GetTile());
}

/// The cycles that the tiles' workers need to finish their `rpt` loops.
static uint64_t CountCyclesInLoops(ipu::Device &device, const TileSet &tiles) {
  auto statuses = llvm::expectedToStdOptional(device.status(tiles));
  if (!statuses)
    return 0;
  uint64_t most = 0;
  for (auto [tile, status] : llvm::zip(tiles, *statuses))
    for (const ipu::ContextStatus &context : status.Contexts)
      if (auto loop = context.Loop ? ipu::findLoopAround(*device.program(tile),
                                                         context.PC)
                                   : std::nullopt)
        most = std::max<uint64_t>(most, context.Loop.left() * loop->size());
  return most * ipu::NumWorkers;
}

llvm::Error Session::Detach(const TileSet &tiles, bool resume) {
  if (llvm::Error error = Interrupt(tiles))
    return error;
  if (llvm::Error error = m_breakpoints->Lift(tiles))
    return error;
  ClearNotes(tiles);
  for (unsigned tile : tiles) {
    if (ProcessPtr process = FindProcess(tile))
      process->RemoveBreaks();
    else if (llvm::Error error = Undefer(tile).takeError())
      return error;
  }
  EndProcesses(tiles, eStateDetached);
  {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    m_attached -= tiles;
  }
  if (!resume || llvm::errorToBool(m_device->spec().checkResumes()))
    return llvm::Error::success();
  // A card's program has a host of its own to serve it.
  if (m_device->spec().Kind == ipu::DeviceKind::Card)
    return m_device->unload(tiles);
  // Nobody would hear of a finding, and it would hold the tile for ever.
  if (ipu::Simulation *simulation = m_device->simulation())
    if (llvm::Error error = simulation->changeChecks(
            tiles, {/*Enable=*/0, /*Disable=*/ipu::AllChecks}))
      return error;
  return m_events->Release(
      tiles - m_device->tilesIn(TileState::Exited) -
          m_device->tilesIn(TileState::Faulted),
      llvm::SaturatingAdd(PluginSettings::Get().GetSettleCycles(),
                          CountCyclesInLoops(*m_device, tiles)));
}

llvm::Error Session::Kill(unsigned tile) {
  if (m_events->IsInGroup(tile))
    FinishLaunchedRun();
  m_events->GetStandstill().Reach();
  if (ProcessPtr process = FindProcess(tile))
    process->EndQuietly(eStateExited, SIGKILL, "killed");
  return m_device->kill(tile);
}

llvm::Error Session::Select(unsigned tile) {
  if (!GetAttached().contains(tile))
    return ipu::makeError("tile {0} is not attached", tile);
  m_events->GetStandstill().Reach();
  TargetList &list = m_debugger->GetTargetList();
  TargetSP before = list.GetSelectedTarget();
  if (before)
    SpreadBreakpointChanges(before);
  if (llvm::Error error = GetProcess(tile).takeError())
    return error;
  TargetSP target = m_targets.Find(tile);
  if (!target)
    return ipu::makeError("the target of tile {0} has been deleted", tile);
  list.SetSelectedTarget(target);
  if (before != target)
    if (ProcessPtr left = ProcessColossus::Of(before))
      left->Park();
  return llvm::Error::success();
}

void Session::FinishLaunchedRun() {
  std::shared_ptr<GroupRun> run;
  {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    run = m_launched_run;
  }
  if (!run)
    return;
  run->Cancel();
  m_events->GetStandstill().End();
  run->CancelAndWait();
}

llvm::Error Session::Interrupt(const TileSet &tiles) {
  if (llvm::any_of(tiles, [&](unsigned t) { return m_events->IsInGroup(t); }))
    FinishLaunchedRun();
  m_events->GetStandstill().Reach();
  for (unsigned tile : tiles & m_events->GetResumedTiles()) {
    if (ProcessPtr process = FindProcess(tile))
      if (Status error = process->Halt(); error.Fail() && process->IsRunning())
        return error.ToError();
    m_events->GetStandstill().Reach();
  }
  return llvm::Error::success();
}

llvm::Error Session::StartLaunched(ProcessColossus &lead, bool synchronous,
                                   Stream *stream) {
  auto run = std::make_shared<GroupRun>(*this, GetAttached());
  if (!synchronous) {
    {
      std::lock_guard<std::recursive_mutex> guard(m_mutex);
      m_launched_run = run;
    }
    // Ctrl-C found nothing to stop while the tiles were being loaded.
    if (m_debugger->InterruptRequested())
      run->Cancel();
    return run->Start(ProcessColossus::From(lead.shared_from_this()));
  }
  llvm::Expected<GroupStop> stop = run->Execute();
  if (!stop)
    return stop.takeError();
  if (stream) {
    PrintGroupStop(*this, *stop, *stream);
    PrintSelectedProcess(*m_debugger, *stream);
  }
  return llvm::Error::success();
}

llvm::Error Session::CheckCanResume(unsigned tile) {
  if (llvm::Error error = m_device->spec().checkResumes())
    return error;
  llvm::consumeError(ApplyHistoryBudget());
  llvm::Expected<std::vector<ipu::TileStatus>> status = m_device->status(tile);
  // A device that is lost fails the resume too, which ends the process. In the
  // middle of a step, LLDB would wait for ever after a refusal.
  if (llvm::errorToBool(status.takeError()))
    return llvm::Error::success();
  if (!status->front().Held)
    return MakeRunningError(tile);
  return status->front().checkCanResume(tile);
}

llvm::Error Session::Halt(unsigned tile) {
  auto end = llvm::make_scope_exit([&] { m_events->GetStandstill().End(); });
  if (m_events->GetResumedTiles().contains(tile))
    return m_events->Interrupt(tile);
  CancelLaunchedRun();
  return llvm::Error::success();
}

void Session::CancelLaunchedRun() {
  std::lock_guard<std::recursive_mutex> guard(m_mutex);
  if (m_launched_run)
    m_launched_run->Cancel();
}

addr_t Session::PlaceBreakpoint(unsigned tile, addr_t address) {
  std::shared_ptr<const ipu::Image> program = m_device->program(tile);
  return program ? ipu::findBreakPlace(*program, address) : address;
}
