//===-- CoreFiles.cpp -----------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CoreFiles.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "Plugins/Process/Colossus/ThreadColossus.h"
#include "Session.h"
#include "ipu/support/Errors.h"
#include "ipu/support/FileNames.h"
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
    if (now.Reason == ipu::StopReason::None || now.Cause ||
        !now.Cause.Detail.empty())
      continue;
    now.Cause = {ipu::CauseKind::None, describeReason(now)};
    if (ThreadSP thread = process ? process->GetThreadList().FindThreadByID(
                                        ThreadColossus::ContextToID(context))
                                  : nullptr)
      if (StopInfoSP stop = thread->GetStopInfo())
        now.Cause.Detail = stop->GetDescription();
  }
}

static void NoteSelection(Debugger &debugger, ipu::CoreNotes &notes) {
  ProcessPtr process = ProcessColossus::Of(debugger.GetSelectedTarget());
  if (!process)
    return;
  notes.SelectedTile = process->GetTile();
  if (process->GetState() == eStateStopped)
    if (ThreadSP thread = process->GetThreadList().GetSelectedThread())
      notes.SelectedContext = ThreadColossus::IDToContext(thread->GetID());
}

llvm::Expected<ipu::SavedCore>
colossus::SaveSession(Session &session, llvm::StringRef path,
                      std::function<llvm::Error(unsigned)> monitor) {
  ipu::Device &device = session.GetDevice();
  AttachedTiles &attached = session.GetTiles();
  EventThread &events = session.GetEvents();
  if (llvm::none_of(device.tiles(),
                    [&](unsigned tile) { return device.program(tile); }))
    return ipu::makeError("no tile is attached: use 'process attach'");
  ipu::CoreRequest request;
  ipu::CoreNotes &notes = request.Notes;
  notes.Attached = attached.GetAll();
  if (!notes.Attached.empty())
    notes.Executable =
        attached.GetExecutable(notes.Attached.front())->GetFile().GetPath();
  // A Poplar program's graph is in a temporary folder, and the core needs it.
  if (session.GetConnection().GetHost()) {
    std::string kept = ipu::makeAbsolute(path) + ".graph";
    if (std::error_code code = llvm::sys::fs::copy_file(notes.Executable, kept))
      return llvm::createFileError(kept, code);
    notes.Executable = kept;
  }
  NoteSelection(session.GetDebugger(), notes);

  // What LLDB knows of a running tile is out of date, and another thread's.
  std::map<unsigned, ProcessPtr> stopped;
  TileSet running = device.tilesIn(TileState::Running);
  for (unsigned tile : notes.Attached) {
    if (events.IsInGroup(tile) || events.GetResumedTiles().contains(tile))
      running.insert(tile);
    else if (ProcessPtr process = attached.FindProcess(tile))
      notes.Pauses[process->GetPauseCause(session)].insert(
          stopped.emplace(tile, process).first->first);
  }
  notes.Pauses[ipu::CauseKind::RunningWhenSaved] = running;

  request.Amend = [&](unsigned tile, ipu::TileStatus &status) {
    if (notes.Attached.contains(tile) && !running.contains(tile))
      session.GetReasons().Amend(tile, status);
    AddDescriptions(stopped[tile].get(), status);
  };
  request.Monitor = std::move(monitor);
  return saveCore(device, request, path);
}

llvm::Error colossus::RestoreSession(Session &session, Target &origin,
                                     const ipu::CoreNotes &notes) {
  ipu::Device &device = session.GetDevice();
  AttachedTiles &attached = session.GetTiles();
  session.GetConnection().SetCoreNotes(notes);
  TileSet known;
  for (unsigned tile : device.tiles())
    if (device.program(tile))
      known.insert(tile);
  TileSet tiles = notes.Attached & known;
  if (TileSet others = notes.Attached - known; !others.empty())
    session.GetConnection().Warn(llvm::formatv(
        "{0} is the wrong executable for {1} of the core file, or that lacks "
        "them, so they are not attached",
        origin.GetExecutableModule()->GetFileSpec(), others.describeBriefly()));
  if (tiles.empty())
    tiles = known;
  unsigned selected =
      tiles.contains(notes.SelectedTile) ? notes.SelectedTile : tiles.front();

  // A target keeps the tile that it has.
  attached.GetTargets().Adopt(origin, selected);
  if (llvm::Error error = session.GetLoader().AttachToCore(origin, tiles))
    return error;
  if (llvm::Error error = attached.Select(selected))
    return error;
  ProcessPtr process = attached.FindProcess(selected);
  if (!process)
    return llvm::Error::success();
  ThreadList &threads = process->GetThreadList();
  std::optional<unsigned> context = notes.SelectedContext;
  if (context)
    process->Prefer(ThreadColossus::ContextToID(*context));
  process->SelectStoppedThread();
  if (context && selected == notes.SelectedTile &&
      threads.FindThreadByID(ThreadColossus::ContextToID(*context)))
    threads.SetSelectedThreadByID(ThreadColossus::ContextToID(*context));
  if (ThreadSP thread = threads.GetSelectedThread())
    thread->GetSelectedFrameIndex(SelectMostRelevantFrame);
  return llvm::Error::success();
}
