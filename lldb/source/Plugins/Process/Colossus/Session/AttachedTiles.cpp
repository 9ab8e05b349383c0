//===-- AttachedTiles.cpp -------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AttachedTiles.h"
#include "Plugins/Process/Colossus/PluginSettings.h"
#include "Plugins/Process/Colossus/ProcessColossus.h"
#include "ipu/access/Loading.h"
#include "ipu/support/Errors.h"
#include "lldb/Breakpoint/Watchpoint.h"
#include "lldb/Core/Debugger.h"
#include "lldb/Target/Target.h"
#include <csignal>

using namespace lldb;
using namespace lldb_private;
using namespace lldb_private::colossus;
using ipu::TileSet;

AttachedTiles::AttachedTiles(DeviceConnection &connection, EventThread &events,
                             Binder bind)
    : m_connection(connection), m_events(events), m_bind(std::move(bind)),
      m_deferred(connection),
      m_executables(connection.GetDevice().spec().tileCount()) {}

TileSet AttachedTiles::GetAll() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_attached;
}

TileSet AttachedTiles::GetLive() {
  return GetAll() - m_connection.GetDevice().tilesIn(ipu::TileState::Exited);
}

TileSet AttachedTiles::GetLoadedByDebugger() {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_attached - m_were_running;
}

ExecutablePtr AttachedTiles::GetExecutable(unsigned tile) {
  std::lock_guard<std::mutex> guard(m_mutex);
  return m_executables[tile];
}

ModuleSP AttachedTiles::GetModule(unsigned tile) {
  ExecutablePtr executable = GetExecutable(tile);
  return executable ? executable->GetModule(tile) : nullptr;
}

llvm::Expected<ProcessPtr> AttachedTiles::Add(Target &origin,
                                              ExecutablePtr executable,
                                              const TileSet &tiles,
                                              const TileSet &were_running) {
  SpreadBreakpointChanges();
  llvm::Expected<TileTargets::Pattern> pattern = m_targets.MakePattern(origin);
  if (!pattern)
    return pattern.takeError();
  {
    std::lock_guard<std::mutex> guard(m_mutex);
    for (unsigned tile : tiles)
      m_executables[tile] = executable;
  }

  ProcessPtr first;
  TileSet left = tiles;
  if (!ProcessColossus::LiveOf(origin.shared_from_this())) {
    unsigned tile = m_targets.Adopt(origin, tiles);
    TileTargets::SetModule(origin, GetModule(tile));
    if (llvm::Error error =
            CreateProcess(origin, tile, were_running.contains(tile))
                .moveInto(first))
      return error;
    left.erase(tile);
  }

  TileSet deferred;
  uint64_t count = GetAll().size() + bool(first);
  for (unsigned tile : left) {
    if (++count > PluginSettings::Get().GetMaxTargets() &&
        !m_targets.Find(tile)) {
      deferred.insert(tile);
      continue;
    }
    llvm::Expected<TargetSP> target =
        m_targets.Provide(tile, **pattern, GetModule(tile));
    if (!target)
      return target.takeError();
    if (llvm::Error error =
            CreateProcess(**target, tile, were_running.contains(tile))
                .takeError())
      return error;
  }
  for (const ipu::ImageGroup &group :
       groupByImage(deferred, executable->GetProgram()))
    m_deferred.Add(group.Tiles, *pattern, executable);

  std::lock_guard<std::mutex> guard(m_mutex);
  m_attached |= tiles;
  m_were_running = (m_were_running - tiles) | were_running;
  return first;
}

llvm::Error AttachedTiles::Detach(const TileSet &tiles) {
  for (unsigned tile : tiles) {
    if (ProcessPtr process = FindProcess(tile))
      process->RemoveBreaks();
    else if (llvm::Error error = m_deferred.Remove(tile).takeError())
      return error;
  }
  EndProcesses(tiles, eStateDetached);
  std::lock_guard<std::mutex> guard(m_mutex);
  m_attached -= tiles;
  return llvm::Error::success();
}

void AttachedTiles::Forget(const TileSet &tiles) {
  m_deferred.Forget(tiles);
  std::lock_guard<std::mutex> guard(m_mutex);
  m_attached -= tiles;
  for (unsigned tile : tiles)
    m_executables[tile] = nullptr;
}

llvm::Error AttachedTiles::Select(unsigned tile) {
  if (!GetAll().contains(tile))
    return ipu::makeError("tile {0} is not attached", tile);
  m_events.GetStops().WaitUntilHandled();
  TargetList &list = m_connection.GetDebugger().GetTargetList();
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

ProcessPtr AttachedTiles::FindProcess(unsigned tile) {
  return ProcessColossus::LiveOf(m_targets.Find(tile));
}

llvm::Expected<ProcessPtr> AttachedTiles::GetProcess(unsigned tile) {
  llvm::Expected<TileTargets::Pattern> pattern = m_deferred.Remove(tile);
  if (!pattern)
    return pattern.takeError();
  if (!*pattern)
    return FindProcess(tile);

  TargetList &list = m_connection.GetDebugger().GetTargetList();
  TargetSP selected = list.GetSelectedTarget();
  llvm::Expected<TargetSP> target =
      m_targets.Provide(tile, **pattern, GetModule(tile));
  list.SetSelectedTarget(selected);
  if (!target)
    return target.takeError();
  llvm::Expected<ProcessPtr> process = CreateProcess(**target, tile, false);
  if (process)
    (*process)->Refresh();
  return process;
}

llvm::Expected<ProcessPtr> AttachedTiles::GetProcessToReview(unsigned tile) {
  return m_deferred.NeedsReview(tile) ? GetProcess(tile) : FindProcess(tile);
}

llvm::Expected<ProcessPtr>
AttachedTiles::CreateProcess(Target &target, unsigned tile, bool was_running) {
  // LLDB makes the first process of a core file itself.
  ProcessPtr process = ProcessColossus::From(target.GetProcessSP());
  if (!process || process->GetState() != eStateUnloaded)
    process = ProcessColossus::From(
        target.CreateProcess(m_listener, ProcessColossus::GetPluginNameStatic(),
                             nullptr, /*can_connect=*/false));
  if (!process)
    return ipu::makeError("cannot create a process for tile {0}", tile);
  m_bind(*process, tile, was_running);
  m_events.Register(tile, process);
  return process;
}

ProcessPtr AttachedTiles::CreateHiddenProcess(Target &target, unsigned tile) {
  ProcessPtr process = ProcessColossus::From(target.CreateProcess(
      nullptr, ProcessColossus::GetPluginNameStatic(), nullptr, false));
  process->Hide();
  m_bind(*process, tile, /*was_running=*/false);
  return process;
}

void AttachedTiles::Revive(unsigned tile) {
  TargetSP target = m_targets.Find(tile);
  ProcessPtr ended = ProcessColossus::Of(target);
  if (!ended || ended->IsAlive())
    return;
  // LLDB disables these when it lets go of a process.
  std::vector<watch_id_t> watches;
  for (WatchpointSP watch : target->GetWatchpointList().Watchpoints())
    if (watch->IsEnabled())
      watches.push_back(watch->GetID());
  ended->RemoveLeftBreaks();
  std::unique_lock<std::mutex> lock(m_mutex);
  bool was_running = m_were_running.contains(tile);
  lock.unlock();
  if (llvm::Error error = CreateProcess(*target, tile, was_running).takeError())
    return m_connection.Warn(llvm::toString(std::move(error)));
  for (watch_id_t id : watches)
    target->EnableWatchpointByID(id);
}

void AttachedTiles::EndProcesses(const TileSet &tiles, StateType state) {
  for (unsigned tile : tiles) {
    if (ProcessPtr process = FindProcess(tile)) {
      process->EndQuietly(state, SIGKILL, "killed");
      process->Park();
    }
  }
}

void AttachedTiles::ProcessDidEnd(unsigned tile) {
  m_events.Forget(tile);
  m_targets.ProcessDidEnd(tile);
}

bool AttachedTiles::HasBreakpointAt(unsigned tile, addr_t address) {
  if (ProcessPtr process = FindProcess(tile))
    return process->GetBreakpointSiteList().FindByAddress(address) != nullptr;
  return m_deferred.HasBreakAt(tile, address);
}

void AttachedTiles::SpreadBreakpointChanges(const TargetSP &target) {
  bool has_changed = m_targets.SpreadBreakpointChanges(target.get());
  // A vertex may be on any tile. `ipu each` names the tiles itself.
  if (m_connection.GetHost() && ProcessColossus::LiveOf(target))
    has_changed |= m_targets.ShareNewBreakpoints(
        *target, m_deferred.GetPatterns(), !m_events.IsFolding());
  if (has_changed)
    m_deferred.UpdateBreaks();
}
