//===-- TileLoader.h --------------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILELOADER_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILELOADER_H

#include "ProgramInputs.h"
#include "RunControl.h"

namespace lldb_private::colossus {

/// Launches programs, attaches to tiles and detaches from them. A request is
/// checked in full before it touches a tile.
class TileLoader {
public:
  /// What is placed on a tile, or is known of it, while it is attached.
  struct Parts {
    DeviceConnection &connection;
    EventThread &events;
    AttachedTiles &tiles;
    Inspector &inspector;
    ChipBreakpoints &breakpoints;
    StopReasons &reasons;
    ProgramInputs &inputs;
    RunControl &runs;
  };

  explicit TileLoader(Parts parts)
      : m_parts(parts), m_device(parts.connection.GetDevice()) {}

  /// The tiles for which the executable of \p origin has an image.
  llvm::Expected<ipu::TileSet> GetTilesFor(Target &origin);

  /// Attaches with the executable and common breakpoints of \p origin, loading
  /// any tile that has no program, and selects the lowest tile. Returns the
  /// process of \p origin if that had none, or else that of the lowest tile.
  llvm::Expected<ProcessPtr> Attach(Target &origin, const ipu::TileSet &tiles);

  /// The same for a core file, where nothing is loaded.
  llvm::Error AttachToCore(Target &origin, const ipu::TileSet &tiles);

  /// Starts afresh on every tile, stopped at the entry. For the graph of a
  /// \p host, a user's stop there is at the start of its first run.
  llvm::Expected<ProcessPtr> Launch(Target &origin,
                                    std::vector<std::string> arguments,
                                    bool stop_at_entry,
                                    std::shared_ptr<HostedProgram> host);

  llvm::Error Detach(const ipu::TileSet &tiles, bool resume);

private:
  /// What attaching with \p origin would put on this device.
  llvm::Expected<ExecutablePtr> OpenExecutable(Target &origin);
  llvm::Error Unload(const ipu::TileSet &tiles);
  llvm::Error Load(const ipu::TileSet &tiles, Executable &executable,
                   const std::vector<std::string> &arguments);
  llvm::Expected<ProcessPtr> FinishAttach(Target &origin,
                                          ExecutablePtr executable,
                                          const ipu::TileSet &tiles,
                                          const ipu::TileSet &were_running);
  llvm::Error WarnOfOtherCode(const ipu::TileSet &tiles,
                              Executable &executable);

  const Parts m_parts;
  ipu::Device &m_device;
  std::mutex m_mutex;
  ExecutablePtr m_last_opened;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_TILELOADER_H
