//===-- Session.h -----------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H

#include "TileLoader.h"

namespace lldb_private::colossus {

/// All that a debugger keeps for the device that it is connected to.
///
/// It only owns the parts, and ends them in order. Each part uses none but
/// those declared before it. Commands and processes reach them through here.
class Session : public std::enable_shared_from_this<Session> {
public:
  explicit Session(std::shared_ptr<ipu::Device> device);
  ~Session() { StopThreads(); }

  /// Must precede any use of tiles; a platform can connect without a debugger.
  llvm::Error BelongTo(Debugger &debugger);

  /// Stops every host thread, after which the debugger may go away.
  void StopThreads();

  /// Also ends the processes, and deletes the targets that were made for them.
  void Close();

  /// For a debugger that is going: kills the programs that it loaded, lets the
  /// others run on, and frees the device.
  void Quit();

  DeviceConnection &GetConnection() { return m_connection; }
  EventThread &GetEvents() { return m_events; }
  AttachedTiles &GetTiles() { return m_tiles; }
  Inspector &GetInspector() { return m_inspector; }
  ChipBreakpoints &GetBreakpoints() { return m_breakpoints; }
  StopReasons &GetReasons() { return m_reasons; }
  ProgramInputs &GetInputs() { return m_inputs; }
  RunControl &GetRuns() { return m_runs; }
  TileLoader &GetLoader() { return m_loader; }

  /// \name What nearly every command needs
  /// \{
  Debugger &GetDebugger() { return m_connection.GetDebugger(); }
  ipu::Device &GetDevice() { return m_connection.GetDevice(); }
  ipu::UnwinderCache &GetUnwinders() { return m_connection.GetUnwinders(); }
  ipu::TileSet GetAttached() { return m_tiles.GetAll(); }
  /// \}

private:
  DeviceConnection m_connection;
  EventThread m_events;
  AttachedTiles m_tiles;
  Inspector m_inspector;
  ChipBreakpoints m_breakpoints;
  ProgramInputs m_inputs;
  StopReasons m_reasons;
  RunControl m_runs;
  TileLoader m_loader;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_SESSION_H
