//===-- EventThread.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EventThread.h"
#include "ExitCore.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ProgressLine.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Host/ThreadLauncher.h"

using namespace lldb_private;
using namespace lldb_private::colossus;

/// How long a line waits for other tiles to write the same, if they are quick.
static constexpr unsigned g_epochs_to_fold = 64;

llvm::Error EventThread::Start() {
  m_stops->FollowConsole(m_connection.GetDebugger());
  // A server's device may be in the middle of a program.
  m_has_work = !m_device.tilesIn(ipu::TileState::Running).empty();
  auto run = [this] {
    Run();
    return lldb::thread_result_t();
  };
  return ThreadLauncher::LaunchThread("ipu-events", run).moveInto(m_thread);
}

void EventThread::Stop() {
  if (!m_stopping)
    m_stops->WaitUntilHandled();
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    m_stopping = true;
  }
  m_stops->Shutdown();
  m_wake.notify_one();
  if (m_thread.IsJoinable())
    m_thread.Join(nullptr);
}

void EventThread::Wake() {
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    m_has_work = true;
  }
  m_wake.notify_one();
}

void EventThread::Run() {
  while (true) {
    {
      std::unique_lock<std::mutex> lock(m_mutex);
      m_wake.wait(lock, [&] {
        return m_stopping ||
               (m_has_work && (m_group.empty() || !m_resumed.empty()));
      });
      if (m_stopping)
        return;
      m_has_work = false;
    }
    llvm::Expected<bool> more = m_device.advanceAhead();
    if (!more)
      Debugger::ReportError(llvm::toString(more.takeError()),
                            m_connection.GetDebugger().GetID());
    StopQueue::Turn turn(*m_stops, StopQueue::eEventThread);
    if (m_stopping)
      return;
    CollectEvents();
    RecheckConditions();
    DeliverStops(turn);
    if ((more && *more) || !m_stops->IsEmpty())
      Wake();
    else if (!m_folding)
      PrintLines(/*end_lines=*/false);
  }
}

void EventThread::RecheckConditions() {
  for (unsigned tile : GetResumedTiles())
    if (std::shared_ptr<ProcessColossus> process = FindProcess(tile))
      process->RecheckConditions();
}

void EventThread::DeliverStops(StopQueue::Turn &turn) {
  for (unsigned tile : turn.TakeStops()) {
    {
      std::lock_guard<std::mutex> guard(m_mutex);
      m_resumed.erase(tile);
    }
    if (std::shared_ptr<ProcessColossus> process = FindProcess(tile))
      process->DidStop();
  }
}

void EventThread::Register(unsigned tile,
                           std::weak_ptr<ProcessColossus> process) {
  std::lock_guard<std::mutex> guard(m_mutex);
  m_processes[tile] = std::move(process);
}

void EventThread::Forget(unsigned tile) {
  m_stops->Forget(tile);
  std::lock_guard<std::mutex> guard(m_mutex);
  m_processes.erase(tile);
  m_resumed.erase(tile);
}

std::shared_ptr<ProcessColossus> EventThread::FindProcess(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  auto found = m_processes.find(tile);
  return found == m_processes.end() ? nullptr : found->second.lock();
}

llvm::Error EventThread::Resume(unsigned tile, const ipu::RunPlan &plan,
                                bool awaited) {
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    m_resumed.insert(tile);
  }
  if (awaited)
    m_stops->Await(tile);
  if (llvm::Error error = m_device.resume(tile, plan)) {
    m_stops->Forget(tile);
    std::lock_guard<std::mutex> guard(m_mutex);
    m_resumed.erase(tile);
    return error;
  }
  Wake();
  return llvm::Error::success();
}

llvm::Error EventThread::Interrupt(unsigned tile, bool awaited) {
  if (awaited)
    m_stops->Await(tile);
  llvm::Error error = m_device.interrupt(tile);
  Wake();
  return error;
}

llvm::Error EventThread::Release(const ipu::TileSet &tiles, uint64_t cycles) {
  if (llvm::Error error = m_device.resume(tiles))
    return error;
  bool more = true;
  for (uint64_t done = 0; more && done < cycles &&
                          !m_connection.GetDebugger().InterruptRequested();
       done += m_device.spec().EpochCycles) {
    uint64_t epochs =
        llvm::divideCeil(cycles - done, m_device.spec().EpochCycles);
    if (llvm::Error error = m_device.advanceAhead(epochs).moveInto(more))
      return error;
    Dispatch();
  }
  PrintLines(/*end_lines=*/false);
  if (more)
    Wake();
  return llvm::Error::success();
}

ipu::TileSet EventThread::GetResumedTiles() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_resumed;
}

llvm::Error EventThread::BeginGroup(const ipu::TileSet &tiles) {
  m_stops->WaitUntilHandled();
  // A stop that is delivered only now would still be on its way through LLDB.
  ipu::TileSet resumed = GetResumedTiles();
  Dispatch();
  std::lock_guard<std::mutex> guard(m_mutex);
  if (ipu::TileSet busy = m_group | (resumed & tiles); !busy.empty())
    return ipu::makeError("{0} must stop first: use 'ipu app interrupt'",
                          busy.describe());
  m_group = tiles;
  m_group_stops = {};
  return llvm::Error::success();
}

ipu::TileSet EventThread::TakeGroupStops() {
  Dispatch();
  std::lock_guard<std::mutex> guard(m_mutex);
  return std::exchange(m_group_stops, {});
}

void EventThread::EndGroup() {
  Dispatch();
  PrintLines(/*end_lines=*/true);
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    m_group = {};
  }
  Wake();
}

bool EventThread::IsInGroup(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_group.contains(tile);
}

void EventThread::EndFolding() {
  m_folding = false;
  PrintLines(/*end_lines=*/true);
}

void EventThread::Dispatch() {
  CollectEvents();
  if (!m_stops->IsEmpty())
    Wake();
}

void EventThread::CollectEvents() {
  std::unique_lock<std::mutex> dispatching(m_dispatch_mutex);
  ipu::DeviceEvents events = m_device.takeEvents();
  ipu::TileSet resumed, group;
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    resumed = m_resumed;
    group = m_group;
    m_group_stops |= (events.Stopped & m_group) - resumed;
  }

  // A tile that runs alone writes through its process, as any program does.
  for (const ipu::TileOutput &output : events.Output) {
    std::shared_ptr<ProcessColossus> process = FindProcess(output.Tile);
    if (process && !m_folding &&
        (resumed.contains(output.Tile) || group.size() == 1))
      process->DidWrite(output);
    else
      (output.IsError ? m_stderr : m_stdout).add(output.Tile, output.Bytes);
  }
  if (!events.Stopped.empty())
    if (llvm::Error error = SaveExitCore(m_device))
      Debugger::ReportError(llvm::toString(std::move(error)),
                            m_connection.GetDebugger().GetID());
  for (unsigned tile : events.Moved - group)
    if (std::shared_ptr<ProcessColossus> process = FindProcess(tile))
      process->DidMove();
  m_stops->Push(events.Stopped & resumed);

  if ((m_stdout.heldBytes() || m_stderr.heldBytes()) &&
      ++m_epochs_with_lines >= g_epochs_to_fold) {
    dispatching.unlock();
    return PrintLines(/*end_lines=*/false);
  }
  // While folding, the other tiles have yet to be given their turns.
  for (ipu::LineMerger *lines : {&m_stdout, &m_stderr})
    if (m_folding ? lines->isFull() : lines->isOverdue())
      lines->printOlder(OpenStream(*lines)->AsRawOstream());
}

void EventThread::PrintLines(bool end_lines) {
  std::lock_guard<std::mutex> dispatching(m_dispatch_mutex);
  m_epochs_with_lines = 0;
  if (end_lines) {
    m_stdout.endLines();
    m_stderr.endLines();
  }
  for (ipu::LineMerger *lines : {&m_stdout, &m_stderr})
    if (lines->heldBytes())
      lines->print(OpenStream(*lines)->AsRawOstream());
}

lldb::StreamSP EventThread::OpenStream(const ipu::LineMerger &lines) {
  Debugger &debugger = m_connection.GetDebugger();
  ProgressLine::MakeWay(debugger, /*ends_line=*/true);
  return &lines == &m_stderr ? debugger.GetAsyncErrorStream()
                             : debugger.GetAsyncOutputStream();
}
