//===-- SessionCore.cpp ---------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Saving a session in a core file, and bringing it back.

#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "Session.h"
#include "ipu/access/Loading.h"
#include "ipu/access/core/Core.h"
#include "ipu/support/Errors.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Core/Module.h"
#include "lldb/Target/StopInfo.h"
#include "lldb/Target/Target.h"

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;
using ipu::TileState;

/// Gives hits and steps LLDB's words for them, such as `breakpoint 1.1`.
static void AddDescriptions(ProcessColossus *process, ipu::TileStatus &status) {
  for (auto [context, now] : llvm::enumerate(status.Contexts)) {
    if (now.Reason == ipu::StopReason::None || !now.Description.empty())
      continue;
    now.Description = describeReason(now);
    if (ThreadSP thread = process ? process->GetThreadList().FindThreadByID(
                                        ThreadColossus::ContextToID(context))
                                  : nullptr)
      if (StopInfoSP stop = thread->GetStopInfo())
        now.Description = stop->GetDescription();
  }
}

static void NoteSelection(Debugger &debugger, ipu::CoreNotes &notes) {
  Session::ProcessPtr process =
      ProcessColossus::Of(debugger.GetSelectedTarget());
  if (!process)
    return;
  notes.SelectedTile = process->GetTile();
  if (process->GetState() == eStateStopped)
    if (ThreadSP thread = process->GetThreadList().GetSelectedThread())
      notes.SelectedContext = ThreadColossus::IDToContext(thread->GetID());
}

llvm::Expected<ipu::SavedCore>
Session::SaveCore(llvm::StringRef path,
                  std::function<llvm::Error(unsigned)> monitor) {
  if (llvm::none_of(m_device->tiles(),
                    [&](unsigned tile) { return m_device->program(tile); }))
    return ipu::makeError("no tile is attached: use 'process attach'");
  ipu::CoreRequest request;
  ipu::CoreNotes &notes = request.Notes;
  notes.Attached = GetAttached();
  if (!notes.Attached.empty()) {
    std::lock_guard<std::recursive_mutex> guard(m_mutex);
    notes.Executable =
        m_executables[notes.Attached.front()]->GetFile().GetPath();
  }
  NoteSelection(*m_debugger, notes);

  // What LLDB knows of a running tile is out of date, and another thread's.
  std::map<unsigned, ProcessPtr> stopped;
  TileSet running = m_device->tilesIn(TileState::Running);
  for (unsigned tile : notes.Attached) {
    if (m_events->IsInGroup(tile) || m_events->GetResumedTiles().contains(tile))
      running.insert(tile);
    else if (ProcessPtr process = FindProcess(tile))
      notes.Pauses[process->DescribePause(*this)].insert(
          stopped.emplace(tile, process).first->first);
  }
  notes.Pauses["running when the core file was saved"] = running;

  request.Amend = [&](unsigned tile, ipu::TileStatus &status) {
    if (notes.Attached.contains(tile) && !running.contains(tile))
      Amend(tile, status);
    AddDescriptions(stopped[tile].get(), status);
  };
  request.Monitor = std::move(monitor);
  return saveCore(*m_device, request, path);
}

llvm::Error Session::AttachToCore(Target &origin, const TileSet &tiles) {
  llvm::Expected<ExecutablePtr> executable = OpenExecutable(origin);
  if (!executable)
    return executable.takeError();
  if (llvm::Error error =
          adoptProgram(*m_device, tiles, (*executable)->GetProgram()))
    return error;
  if (llvm::Error error =
          CreateProcesses(origin, *executable, tiles, {}).takeError())
    return error;
  for (unsigned tile : tiles & m_device->tilesIn(TileState::Exited))
    if (ProcessPtr process = FindProcess(tile))
      process->Refresh();
  return llvm::Error::success();
}

llvm::Error Session::LoadCore(Target &origin, ipu::CoreNotes notes) {
  m_core_notes = std::make_shared<const ipu::CoreNotes>(std::move(notes));
  TileSet known;
  for (unsigned tile : m_device->tiles())
    if (m_device->program(tile))
      known.insert(tile);
  TileSet tiles = m_core_notes->Attached & known;
  if (TileSet others = m_core_notes->Attached - known; !others.empty())
    Warn(llvm::formatv(
        "{0} is the wrong executable for {1} of the core file, or that lacks "
        "them, so they are not attached",
        origin.GetExecutableModule()->GetFileSpec(), others.describeBriefly()));
  if (tiles.empty())
    tiles = known;
  unsigned selected = tiles.contains(m_core_notes->SelectedTile)
                          ? m_core_notes->SelectedTile
                          : tiles.front();

  // A target keeps the tile that it has.
  m_targets.Adopt(origin, selected);
  if (llvm::Error error = AttachToCore(origin, tiles))
    return error;
  if (llvm::Error error = Select(selected))
    return error;
  ProcessPtr process = FindProcess(selected);
  if (!process)
    return llvm::Error::success();
  ThreadList &threads = process->GetThreadList();
  std::optional<unsigned> context = m_core_notes->SelectedContext;
  if (context)
    process->Prefer(ThreadColossus::ContextToID(*context));
  process->SelectStoppedThread();
  if (context && selected == m_core_notes->SelectedTile &&
      threads.FindThreadByID(ThreadColossus::ContextToID(*context)))
    threads.SetSelectedThreadByID(ThreadColossus::ContextToID(*context));
  if (ThreadSP thread = threads.GetSelectedThread())
    thread->GetSelectedFrameIndex(SelectMostRelevantFrame);
  return llvm::Error::success();
}
