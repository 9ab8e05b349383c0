//===-- AttachedTiles.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_ATTACHEDTILES_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_ATTACHEDTILES_H

#include "DeferredTiles.h"
#include "EventThread.h"
#include "Plugins/Process/Colossus/Executable.h"
#include "lldb/lldb-enumerations.h"

namespace lldb_private::colossus {

using ProcessPtr = std::shared_ptr<ProcessColossus>;
using ExecutablePtr = std::shared_ptr<Executable>;

/// The tiles that the debugger is attached to, with their executables, targets
/// and processes. Any thread may use this.
class AttachedTiles {
public:
  /// Makes a new process the view of a tile.
  using Binder =
      std::function<void(ProcessColossus &, unsigned tile, bool was_running)>;

  AttachedTiles(DeviceConnection &connection, EventThread &events, Binder bind);

  /// These include the tiles that have exited since they were attached.
  ipu::TileSet GetAll();
  ipu::TileSet GetLive();
  /// Those that had no program until the debugger loaded one.
  ipu::TileSet GetLoadedByDebugger();

  /// What \p tile was attached with, or null.
  ExecutablePtr GetExecutable(unsigned tile);
  lldb::ModuleSP GetModule(unsigned tile);

  /// Adds stopped tiles, with the common breakpoints of \p origin. Returns the
  /// new process of \p origin, or null if it had a live one.
  llvm::Expected<ProcessPtr> Add(Target &origin, ExecutablePtr executable,
                                 const ipu::TileSet &tiles,
                                 const ipu::TileSet &were_running);

  /// Takes LLDB's breakpoints off the tiles, and ends their processes.
  llvm::Error Detach(const ipu::TileSet &tiles);

  /// Forgets everything about tiles but their targets. Their programs are about
  /// to be unloaded.
  void Forget(const ipu::TileSet &tiles);

  /// Gives a tile a target if it lacks one, and selects that.
  llvm::Error Select(unsigned tile);

  /// The live process of \p tile. It is null if the tile has no target yet.
  ProcessPtr FindProcess(unsigned tile);

  /// As FindProcess, but makes the target if a breakpoint that the tile has hit
  /// needs LLDB to judge it.
  llvm::Expected<ProcessPtr> GetProcessToReview(unsigned tile);

  /// A process that the user never sees, and that can only read and write.
  ProcessPtr CreateHiddenProcess(Target &target, unsigned tile);

  /// Gives a new process to a tile that has gone back from its exit.
  void Revive(unsigned tile);

  void EndProcesses(const ipu::TileSet &tiles, lldb::StateType state);
  void ProcessDidEnd(unsigned tile);

  /// Who hears from the processes made from now on; null means the debugger.
  void SetListener(lldb::ListenerSP listener) {
    m_listener = std::move(listener);
  }

  /// Whether one of LLDB's breakpoints is at \p address on \p tile.
  bool HasBreakpointAt(unsigned tile, lldb::addr_t address);

  /// Makes every tile follow the changes to the common breakpoints of
  /// \p target, or if that is null of any target.
  void SpreadBreakpointChanges(const lldb::TargetSP &target = nullptr);

  TileTargets &GetTargets() { return m_targets; }
  DeferredTiles &GetDeferred() { return m_deferred; }

private:
  llvm::Expected<ProcessPtr> CreateProcess(Target &target, unsigned tile,
                                           bool was_running);
  /// As FindProcess, but a deferred tile gets its target.
  llvm::Expected<ProcessPtr> GetProcess(unsigned tile);

  DeviceConnection &m_connection;
  EventThread &m_events;
  const Binder m_bind;
  TileTargets m_targets;
  DeferredTiles m_deferred;
  lldb::ListenerSP m_listener;

  /// Guards the rest. Nothing else is locked while it is held.
  std::mutex m_mutex;
  ipu::TileSet m_attached;
  /// The tiles that had a program already when they were last attached.
  ipu::TileSet m_were_running;
  /// By tile. It is null until the tile has been attached.
  std::vector<ExecutablePtr> m_executables;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_ATTACHEDTILES_H
