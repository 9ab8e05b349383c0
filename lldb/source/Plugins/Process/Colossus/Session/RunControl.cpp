//===-- RunControl.cpp ----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RunControl.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include <csignal>

using namespace lldb_private;
using namespace lldb_private::colossus;

llvm::Error colossus::MakeRunningError(unsigned tile) {
  return ipu::makeError("tile {0} is running: use 'ipu app interrupt'", tile);
}

llvm::Error RunControl::StartLaunchedRun(ProcessPtr lead,
                                         GroupRun::Reporter report) {
  FinishLaunchedRun();
  std::shared_ptr<GroupRun> run = MakeRun(m_parts.tiles.GetAll());
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    m_launched_run = run;
  }
  // Ctrl-C found nothing to stop while the tiles were being loaded.
  if (m_parts.connection.GetDebugger().InterruptRequested())
    run->Cancel();
  return run->Start(std::move(lead), std::move(report));
}

std::shared_ptr<GroupRun> RunControl::GetLaunchedRun() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_launched_run;
}

void RunControl::CancelLaunchedRun() {
  if (std::shared_ptr<GroupRun> run = GetLaunchedRun())
    run->Cancel();
}

void RunControl::FinishLaunchedRun() {
  if (std::shared_ptr<GroupRun> run = GetLaunchedRun())
    run->CancelAndWait();
}

llvm::Error RunControl::CheckCanResume(unsigned tile) {
  ipu::Device &device = m_parts.connection.GetDevice();
  if (llvm::Error error = device.spec().checkResumes())
    return error;
  llvm::consumeError(m_parts.connection.ApplyHistoryBudget());
  llvm::Expected<std::vector<ipu::TileStatus>> status = device.status(tile);
  // A device that is lost fails the resume too, which ends the process. In the
  // middle of a step, LLDB would wait for ever after a refusal.
  if (llvm::errorToBool(status.takeError()))
    return llvm::Error::success();
  if (!status->front().Held)
    return MakeRunningError(tile);
  return status->front().checkCanResume(tile);
}

llvm::Error RunControl::Halt(unsigned tile, bool awaited) {
  EventThread &events = m_parts.events;
  if (events.GetResumedTiles().contains(tile))
    return events.Interrupt(tile, awaited);
  CancelLaunchedRun();
  if (awaited)
    events.GetStops().SetRunAwaited(true);
  return llvm::Error::success();
}

llvm::Error RunControl::Interrupt(const ipu::TileSet &tiles) {
  EventThread &events = m_parts.events;
  if (llvm::any_of(tiles, [&](unsigned t) { return events.IsInGroup(t); }))
    FinishLaunchedRun();
  events.GetStops().WaitUntilHandled();
  for (unsigned tile : tiles &events.GetResumedTiles()) {
    if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
      if (Status error = process->Halt(); error.Fail() && process->IsRunning())
        return error.ToError();
    events.GetStops().WaitUntilHandled();
  }
  return llvm::Error::success();
}

llvm::Error RunControl::Kill(unsigned tile) {
  if (m_parts.events.IsInGroup(tile))
    FinishLaunchedRun();
  m_parts.events.GetStops().WaitUntilHandled();
  if (ProcessPtr process = m_parts.tiles.FindProcess(tile))
    process->EndQuietly(lldb::eStateExited, SIGKILL, "killed");
  return m_parts.connection.GetDevice().kill(tile);
}
