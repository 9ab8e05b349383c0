//===-- ProgramInputs.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H

#include "AttachedTiles.h"
#include "ipu/analysis/arrays/TileArrays.h"
#include "lldb/Utility/FileSpec.h"
#include <list>
#include <mutex>

namespace lldb_private::colossus {

/// The arrays that were loaded at a program's start, which every later start
/// gets too. What exists only once constructors have run is loaded at a hidden
/// breakpoint on `main`.
class ProgramInputs {
public:
  ProgramInputs(DeviceConnection &connection, AttachedTiles &tiles)
      : m_connection(connection), m_tiles(tiles) {}

  /// Keeps a load that has been made, if the tiles have not yet gone past the
  /// start of `main`. Returns whether that is so.
  llvm::Expected<bool> Remember(ipu::TileArray &array,
                                const ipu::TileSet &tiles);

  /// Forgets those of \p symbol, or all if it is empty, and counts them.
  size_t Forget(llvm::StringRef symbol);

  /// Reads the files again, for tiles that have just been given \p program.
  llvm::Error Load(const FileSpec &program, const ipu::TileSet &tiles);

  /// Loads what waits for \p tile, if that has stopped at `main`.
  void ServeStop(unsigned tile, const ipu::TileStatus &status);
  /// Gives up what waits for \p tiles.
  llvm::Error Lift(const ipu::TileSet &tiles);

private:
  struct Input {
    FileSpec program;
    std::string symbol, path;
    /// The file has a row for each.
    ipu::TileSet tiles;
  };

  struct LateLoad {
    ipu::TileArray array;
    ipu::TileSet rows, waiting;
  };

  llvm::Error LoadAtMain(const Input &input, const ipu::TileSet &tiles);
  llvm::Error LoadAgain(const Input &input, const ipu::TileSet &tiles);
  llvm::Error StopWaiting(const ipu::TileSet &tiles);

  DeviceConnection &m_connection;
  AttachedTiles &m_tiles;
  std::mutex m_mutex;
  /// In the order in which they were loaded.
  std::vector<Input> m_inputs;
  std::list<LateLoad> m_late;
  /// The hidden breakpoint of each tile that has one.
  std::map<unsigned, uint32_t> m_mains;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H
