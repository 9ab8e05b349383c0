//===-- ProgramInputs.h -----------------------------------------*- C++ -*-===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H
#define LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H

#include "AttachedTiles.h"
#include "lldb/Utility/FileSpec.h"
#include <mutex>

namespace lldb_private::colossus {

/// The arrays that were loaded at a program's start, which every later start
/// gets too.
class ProgramInputs {
public:
  ProgramInputs(DeviceConnection &connection, AttachedTiles &tiles)
      : m_connection(connection), m_tiles(tiles) {}

  /// Keeps a load that has been made, if the tiles have not yet gone past the
  /// start of `main`. Returns whether that is so.
  bool Remember(llvm::StringRef symbol, llvm::StringRef path,
                const ipu::TileSet &tiles);

  /// Forgets those of \p symbol, or all if it is empty, and counts them.
  size_t Forget(llvm::StringRef symbol);

  /// Reads the files again, for tiles that have just been given \p program.
  llvm::Error Load(const FileSpec &program, const ipu::TileSet &tiles);

private:
  struct Input {
    FileSpec program;
    std::string symbol, path;
    /// The file has a row for each.
    ipu::TileSet tiles;
  };

  DeviceConnection &m_connection;
  AttachedTiles &m_tiles;
  std::mutex m_mutex;
  /// In the order in which they were loaded.
  std::vector<Input> m_inputs;
};

} // namespace lldb_private::colossus

#endif // LLDB_SOURCE_PLUGINS_PROCESS_COLOSSUS_SESSION_PROGRAMINPUTS_H
